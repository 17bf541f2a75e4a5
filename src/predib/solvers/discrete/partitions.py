"""The search for a good hard partition."""

import math
from functools import cached_property

import numpy as np

from predib.information import Array, Indices, xlogx
from predib.solvers.discrete.agglomerative import labels_after, merges
from predib.solvers.discrete.contiguous import Runs, spectral_order
from predib.solvers.discrete.problem import Problem, overlaps
from predib.solvers.discrete.sequential import refine

# Trials stop once a sweep moves this share of the states; only the winner is refined to the end.
ROUGH = 0.005
# Random starts are made until their filled cells times clusters reach this.
RESTART_WORK = 4e6
MAX_RESTARTS = 100
PROBE_RUNS = 10
MAX_REGROUPINGS = 12


class Partitioner:
    """Finds partitions with high `I(code; future) - H(code) / beta`."""

    def __init__(self, problem: Problem, clusters: int) -> None:
        self.problem, self.clusters = problem, min(clusters, problem.states)
        self.random = np.random.default_rng(0)
        affordable = RESTART_WORK / (problem.sparse_channel.nnz * self.clusters)
        self.restarts = min(int(affordable), MAX_RESTARTS)

    @cached_property
    def best(self) -> Indices:
        """The most informative partition found."""
        if self.clusters in (1, self.problem.states):
            return np.arange(self.problem.states) % self.clusters
        split = max(self.contiguous(math.inf), key=self.worth)
        if self.is_ordered:
            return self.refined(split, math.inf)
        trials = [self.refined(split, math.inf, ROUGH)]
        trials += [self.from_random(math.inf) for _ in range(self.restarts)]
        labels, failures = max(trials, key=self.worth), 0
        for _ in range(MAX_REGROUPINGS):
            trial = self.refined(self.regrouped(labels), math.inf, ROUGH)
            gain = self.worth(trial) - self.worth(labels)
            labels = trial if gain > 0 else labels
            failures = 0 if gain > 1e-3 * self.problem.joint.information else failures + 1
            if failures > 1 + self.restarts // 8:
                break
        return self.refined(labels, math.inf)

    @property
    def is_ordered(self) -> bool:
        """Whether the states lie along a line, so that contiguous splits are search enough."""
        return bool(self._lines)

    def contiguous(self, beta: float) -> list[Indices]:
        """Return the best split into runs, in each order that the states might have."""
        return [runs.best_split(self.clusters, beta) for runs in self._lines[:1] or self._runs]

    def from_random(self, beta: float) -> Indices:
        return self.refined(
            self.random.permutation(self.problem.states) % self.clusters, beta, ROUGH
        )

    def shaken(self, labels: Indices, beta: float) -> Indices:
        """Scatter one cluster and part of another, and let the states find their places again."""
        dissolved, divided = self.random.choice(self.clusters, 2, replace=False)
        draws = self.random.random(len(labels))
        scattered = self.random.integers(self.clusters, size=len(labels))
        start = np.where((labels == dissolved) | (draws > 0.9), scattered, labels)
        return self.refined(
            np.where((labels == divided) & (draws < 0.5), dissolved, start), beta, ROUGH
        )

    def refined(self, labels: Indices, beta: float, enough: float = 0.0) -> Indices:
        problem = self.problem
        return refine(problem.sparse_channel, problem.prior, labels, self.clusters, beta, enough)

    def worth(self, labels: Indices, beta: float = math.inf) -> float:
        table = self.problem.pooled(labels)
        return xlogx(table).sum() - (1 - 1 / beta) * xlogx(table.sum(axis=1)).sum()

    @cached_property
    def _lines(self) -> list[Runs]:
        """The orders in which a split into runs survives a sweep of moves, and is no ring."""
        problem, lines = self.problem, []
        for runs in self._runs if problem.states >= 4 * PROBE_RUNS else []:
            split = runs.best_split(PROBE_RUNS, math.inf)
            moved = refine(problem.sparse_channel, problem.prior, split, PROBE_RUNS, enough=1)
            strays = problem.prior @ (np.abs(moved - split) > 1)
            cuts = np.count_nonzero(np.diff(moved[runs.order]))
            if strays < 1e-3 and cuts < 1.5 * PROBE_RUNS and not _ends_meet(problem.pooled(split)):
                lines.append(runs)
        return lines

    @cached_property
    def _runs(self) -> list[Runs]:
        given, spectral = np.arange(self.problem.states), spectral_order(self.problem)
        is_given = (spectral == given).all() or (spectral[::-1] == given).all()
        return [Runs(self.problem, order) for order in ([given] if is_given else [given, spectral])]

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


def _ends_meet(runs: Array) -> bool:
    """Say whether the first run predicts more like the last than the middle one, as angles do."""
    with_first = overlaps(runs)[0]
    return bool(with_first[-1] > with_first[len(runs) // 2] + 1e-6)
