"""The search for a good hard partition."""

import math
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from predib.checks import require_number, require_whole, require_within
from predib.information import LN2, Array, Indices
from predib.solvers.discrete.agglomerative import labels_after, merges
from predib.solvers.discrete.cooling import SWEEPS, annealed, cooled
from predib.solvers.discrete.line import Line
from predib.solvers.discrete.problem import Code, Problem
from predib.solvers.discrete.sequential import ROUGH, refine

# A random start is made for so many states times clusters, between these bounds, and no more than
# bring filled cells times clusters to this work. The effort multiplies the result.
CHOICES_PER_RESTART, FEWEST_RESTARTS, MOST_RESTARTS, RESTART_WORK = 18, 12, 36, 1.4e6
FEWEST_PARENTS = 4  # fewer starts cannot be bred, and are not worth their cost
MAX_EFFORT = 1_000
LARGE = 2e7  # filled cells times clusters, past which every trial counts
CHILDREN = 16  # for each start
# A child is quenched, or cooled from a little unrest, or from more.
WARMINGS = [np.linspace(0.05 + 0.025 * sweeps, 0.04, sweeps) for sweeps in (0, 4, 4, 8)]
AGREEING = 1e-4 * LN2  # of prediction, less the cost of memory
MAX_REGROUPINGS = 12
DEALS, MOST_DEALT = 24, 10  # of a line's runs; their cost grows as the cube of the clusters


class Search(NamedTuple):
    seed: int = 0
    effort: float = 1.0

    @classmethod
    def checked(cls, seed: int, effort: float) -> Search:
        require_number("effort", effort, at_least=0)
        require_within("effort", effort, MAX_EFFORT, "use less")
        return cls(require_whole("seed", seed, 0), effort)


USUAL_SEARCH = Search()


class Partitioner:
    """Finds partitions with high `I(code; future) - H(code) / beta`."""

    def __init__(self, problem: Problem, clusters: int, search: Search) -> None:
        self.problem, self.clusters = problem, min(clusters, problem.states)
        self.search, self.random = search, np.random.default_rng(search.seed)
        work, choices = problem.sparse_channel.nnz * self.clusters, problem.states * self.clusters
        self.is_large = self.clusters < problem.states and work > LARGE
        wanted = np.clip(choices / CHOICES_PER_RESTART, FEWEST_RESTARTS, MOST_RESTARTS)
        restarts = int(search.effort * min(RESTART_WORK / work, wanted))
        self.restarts = restarts if restarts >= FEWEST_PARENTS else 0
        # By beta, the objective in nats that each independent start reached.
        self.reached: dict[float, list[float]] = defaultdict(list)

    @cached_property
    def best(self) -> Indices:
        """The most informative partition found."""
        if self.clusters in (1, self.problem.states):
            return np.arange(self.problem.states) % self.clusters
        worth, splits = self.problem.worth, [self.contiguous(math.inf), *self.broken_splits]
        splits = sorted(splits, key=worth, reverse=True)[: 1 + self.restarts]
        if self.is_ordered:
            return max((self.refined(split, math.inf) for split in splits), key=worth)
        starts = [self.refined(split, math.inf, ROUGH) for split in splits] + self.population
        labels, failures = max(starts, key=worth), 0
        for _ in range(MAX_REGROUPINGS):
            trial = self.refined(self.regrouped(labels), math.inf, ROUGH)
            gain = worth(trial) - worth(labels)
            labels = trial if gain > 0 else labels
            failures = 0 if gain > 1e-3 * self.problem.joint.information else failures + 1
            if failures > 1 + min(self.restarts, 3):
                break
        # On a table too large for random starts, this is the only annealing.
        finalists = labels, self._warmed(labels, math.inf, WARMINGS[-1])
        return max((self.refined(each, math.inf) for each in finalists), key=worth)

    @property
    def is_ordered(self) -> bool:
        """Whether the states lie along a line. Then runs of them suffice as starts."""
        return self._line.is_real

    def contiguous(self, beta: float) -> Indices:
        """Return the best split into runs."""
        return self._line.best_split(self.clusters, beta)

    def annealed(self, beta: float, count: int, sweeps: int = SWEEPS) -> list[Indices]:
        return annealed(self.problem, self.clusters, beta, self._seeds(count), sweeps)

    @cached_property
    def population(self) -> list[Indices]:
        """Good and different partitions: annealed and then bred, each child for the worst."""
        members = self.annealed(math.inf, self.restarts)
        worths = np.array([*map(self.problem.worth, members)])
        self.reached[math.inf] += [*-(worths + self.problem.future_entropy)]
        for _ in range(CHILDREN * len(members)):
            first, second = self.random.choice(len(members), 2, replace=False)
            worth = self.problem.worth(
                child := self.crossed(members[first], members[second], math.inf)
            )
            if worth > worths.min() and np.abs(worths - worth).min() > 1e-10:
                members[worths.argmin()], worths[worths.argmin()] = child, worth
        return [members[at] for at in np.argsort(-worths, kind="stable")]

    def crossed(self, first: Indices, second: Indices, beta: float) -> Indices:
        """Pair the clusters of two partitions, take each from either, and let the states settle."""
        from scipy.optimize import linear_sum_assignment  # slow to import, and needed only here

        count = self.clusters
        shared = np.bincount(first * count + second, self.problem.prior, count**2)
        partners = linear_sum_assignment(shared.reshape(count, count), maximize=True)[1]
        second = np.argsort(partners)[second]
        is_firsts = self.random.random(count) < 0.5
        child = np.where(is_firsts[first], first, second)
        is_loose = is_firsts[first] != is_firsts[second]  # both want it, or neither does
        child[is_loose] = self.random.integers(count, size=np.count_nonzero(is_loose))
        return self._warmed(child, beta, WARMINGS[self.random.integers(len(WARMINGS))])

    def _warmed(self, labels: Indices, beta: float, unrests: Array) -> Indices:
        return cooled(self.problem, labels, self.clusters, beta, unrests, *self._seeds(1))

    def agreement(self, code: Code, beta: float) -> tuple[int, int]:
        """Return the number of independent starts at a beta, and of those that reached a code."""
        reached = self.reached.get(beta, [])
        return len(reached), sum(
            each < code.i_past / beta - code.i_future + AGREEING for each in reached
        )

    def refined(self, labels: Indices, beta: float, enough: float = 0.0) -> Indices:
        problem = self.problem
        return refine(problem.sparse_channel, problem.prior, labels, self.clusters, beta, enough)

    @cached_property
    def _line(self) -> Line:
        return Line(self.problem)

    @cached_property
    def broken_splits(self) -> list[Indices]:
        """Good partitions of a line in which some cluster is more than one run."""
        if not self.is_ordered or self.clusters > MOST_DEALT:
            return []
        return self._line.broken_splits(self.clusters, self._seeds(DEALS * self.search.effort))

    def _seeds(self, count: float) -> list[int]:
        return self.random.integers(2**31, size=math.ceil(count)).tolist()

    def regrouped(self, labels: Indices) -> Indices:
        """Cut every cluster in three, then merge the pieces back to the number allowed."""
        problem, pieces = self.problem, 3 * labels
        for cluster in np.unique(labels):
            members = np.flatnonzero(labels == cluster)
            start = self.random.permutation(len(members)) % 3
            channel, prior = problem.sparse_channel[members], problem.prior[members]
            pieces[members] += refine(channel, prior, start, 3, enough=ROUGH)
        table = problem.pooled(pieces)
        return labels_after(merges(table), len(table), self.clusters)[pieces]
