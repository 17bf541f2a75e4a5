"""The search for a good hard partition."""

import math
import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import NamedTuple

import numpy as np

from predib.checks import require_number, require_whole, require_within
from predib.information import LN2, Array, Indices, xlogx
from predib.solvers.discrete.agglomerative import labels_after, merges
from predib.solvers.discrete.coarse import Coarse
from predib.solvers.discrete.contiguous import Runs
from predib.solvers.discrete.problem import Code, Problem, overlaps
from predib.solvers.discrete.sequential import refine

# Trials stop once a sweep moves this share of the states; only the winner is refined to the end.
ROUGH = 0.005
# Random starts are made until their filled cells times clusters reach this, times the effort.
RESTART_WORK, MAX_RESTARTS = 8e5, 26
MAX_EFFORT = 1_000
CHILDREN = 18  # for each start
# As shares of the information in an average state: where clusters form, and where they freeze.
HOT, COLD, SWEEPS = 0.09, 0.02, 15
AGREEING = 1e-4 * LN2  # of prediction, less the cost of memory
PROBE_RUNS = 10
SPARE_RUNS, FUTURES_PER_RUN = 10, 6
MAX_REGROUPINGS = 12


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
        affordable = RESTART_WORK / (problem.sparse_channel.nnz * self.clusters)
        self.restarts = int(search.effort * min(affordable, MAX_RESTARTS))
        # By beta, the objective in nats that each independent start reached.
        self.reached: dict[float, list[float]] = defaultdict(list)

    @cached_property
    def best(self) -> Indices:
        """The most informative partition found."""
        if self.clusters in (1, self.problem.states):
            return np.arange(self.problem.states) % self.clusters
        split = self.contiguous(math.inf)
        if self.is_ordered:
            starts = [split, dealt] if _breaks(dealt := self._dealt()) >= self.clusters else [split]
            return max((self.refined(start, math.inf) for start in starts), key=self.worth)
        labels, failures = (
            max([self.refined(split, math.inf, ROUGH), *self.population], key=self.worth),
            0,
        )
        for _ in range(MAX_REGROUPINGS):
            trial = self.refined(self.regrouped(labels), math.inf, ROUGH)
            gain = self.worth(trial) - self.worth(labels)
            labels = trial if gain > 0 else labels
            failures = 0 if gain > 1e-3 * self.problem.joint.information else failures + 1
            if failures > 1 + min(self.restarts, 3):
                break
        return self.refined(labels, math.inf)

    @cached_property
    def is_ordered(self) -> bool:
        """Whether a split into runs survives a sweep of moves, and is no ring; then it suffices."""
        problem = self.problem
        if problem.states < 4 * PROBE_RUNS:
            return False
        split = self._runs.best_split(PROBE_RUNS, math.inf)
        moved = refine(problem.sparse_channel, problem.prior, split, PROBE_RUNS, enough=1)
        strays = problem.prior @ (np.abs(moved - split) > 1)
        cuts = _breaks(moved)
        return bool(strays < 1e-3 and cuts < 1.5 * PROBE_RUNS) and not _ends_meet(
            problem.pooled(split)
        )

    def contiguous(self, beta: float) -> Indices:
        """Return the best split into runs, in the problem's order."""
        return self._runs.best_split(self.clusters, beta)

    def annealed(self, beta: float, count: int, sweeps: int = SWEEPS) -> list[Indices]:
        """Cool random partitions slowly, which finds a good one far oftener than a quench does."""
        problem = self.problem
        heats = np.geomspace(HOT, COLD, sweeps) * problem.joint.information * LN2 / problem.states

        def cooled(seed: int) -> Indices:
            start = np.random.default_rng(seed).permutation(problem.states) % self.clusters
            return refine(
                problem.sparse_channel,
                problem.prior,
                start,
                self.clusters,
                beta,
                ROUGH,
                heats,
                seed,
            )

        # Snakemake and Slurm say in this variable how many threads a job has.
        threads = int(os.environ.get("OMP_NUM_THREADS") or os.process_cpu_count() or 1)
        with ThreadPoolExecutor(threads) as pool:
            return [*pool.map(cooled, self.random.integers(2**31, size=count).tolist())]

    @cached_property
    def population(self) -> list[Indices]:
        """Good and different partitions: annealed and then bred, each child for the worst."""
        members = self.annealed(math.inf, self.restarts)
        worths = np.array([*map(self.worth, members)])
        self.reached[math.inf] += [*-(worths + self.problem.future_entropy)]
        for _ in range(CHILDREN * len(members) * (len(members) > 1)):
            first, second = self.random.choice(len(members), 2, replace=False)
            worth = self.worth(child := self.crossed(members[first], members[second], math.inf))
            if worth > worths.min() and np.abs(worths - worth).min() > 1e-10:
                members[worths.argmin()], worths[worths.argmin()] = child, worth
        return [members[at] for at in np.argsort(-worths, kind="stable")]

    def crossed(self, first: Indices, second: Indices, beta: float) -> Indices:
        """Pair the clusters of two partitions, take each from either, and let the states settle."""
        count = self.clusters
        shared = np.bincount(first * count + second, self.problem.prior, count**2)
        second = np.argsort(pairing(shared.reshape(count, count))[1])[second]
        is_firsts = self.random.random(count) < 0.5
        child = np.where(is_firsts[first], first, second)
        is_loose = is_firsts[first] != is_firsts[second]  # both want it, or neither does
        child[is_loose] = self.random.integers(count, size=np.count_nonzero(is_loose))
        return self.refined(child, beta, ROUGH)

    def agreement(self, code: Code, beta: float) -> tuple[int, int]:
        """Return the number of independent starts at a beta, and of those that reached a code."""
        reached = self.reached.get(beta, [])
        return len(reached), sum(
            each < code.i_past / beta - code.i_future + AGREEING for each in reached
        )

    def refined(self, labels: Indices, beta: float, enough: float = 0.0) -> Indices:
        problem = self.problem
        return refine(problem.sparse_channel, problem.prior, labels, self.clusters, beta, enough)

    def worth(self, labels: Indices, beta: float = math.inf) -> float:
        table = self.problem.pooled(labels)
        return xlogx(table).sum() - (1 - 1 / beta) * xlogx(table.sum(axis=1)).sum()

    @cached_property
    def _runs(self) -> Runs:
        return Runs(self.problem)

    def _dealt(self) -> Indices:
        """Cut a line into more runs than clusters, and deal them out.

        Where the line has lumps, clusters of even weight may be worth more than unbroken ones.
        """
        pieces = self._runs.best_split(2 * self.clusters + SPARE_RUNS, math.inf)
        coarse = Coarse(self.problem, pieces, FUTURES_PER_RUN * (pieces.max() + 1))
        dealer = Partitioner(coarse.problem, self.clusters, self.search)
        deals = map(coarse.fine_labels, dealer.annealed(math.inf, max(dealer.restarts, 1)))
        return max({each.tobytes(): each for each in deals}.values(), key=self.worth)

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


def _breaks(labels: Indices) -> int:
    return int(np.count_nonzero(np.diff(labels)))


def _ends_meet(runs: Array) -> bool:
    """Say whether the first run predicts more like the last than the middle one, as angles do."""
    with_first = overlaps(runs)[0]
    return bool(with_first[-1] > with_first[len(runs) // 2] + 1e-6)


def pairing(shared: Array) -> tuple[Indices, Indices]:
    """Pair the clusters of two codes so that they share the most."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and needed only here

    return linear_sum_assignment(shared, maximize=True)
