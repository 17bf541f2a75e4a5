"""The search for a good hard partition."""

import math
from functools import cached_property

import numpy as np

from predib.information import Indices, xlogx
from predib.solvers.discrete.agglomerative import labels_after, merges
from predib.solvers.discrete.contiguous import Runs, spectral_order
from predib.solvers.discrete.problem import Problem
from predib.solvers.discrete.sequential import refine

# Trials stop once a sweep moves this share of the states; only the winner is refined to the end.
ROUGH = 0.005
# Random starts are made until their cells times clusters reach this.
RESTART_WORK = 2e6
MAX_RESTARTS = 24
MAX_REGROUPINGS = 12


class Partitioner:
    """Finds partitions with high `I(code; future) - H(code) / beta`."""

    def __init__(self, problem: Problem, clusters: int) -> None:
        self.problem, self.clusters = problem, min(clusters, problem.states)
        self.random = np.random.default_rng(0)

    def best(self, beta: float = math.inf) -> Indices:
        """Return the best of contiguous and random starts, improved by regrouping."""
        problem, clusters = self.problem, self.clusters
        if clusters == 1 or (clusters == problem.states and math.isinf(beta)):
            return np.arange(problem.states) % clusters
        restarts = min(int(RESTART_WORK / (problem.sparse_channel.nnz * clusters)), MAX_RESTARTS)
        trials = [self.refined(start, beta, ROUGH) for start in self.contiguous(beta)]
        trials += [self.from_random(beta) for _ in range(restarts + 1)]
        labels = max(trials, key=lambda trial: self.worth(trial, beta))
        failures = 0
        for _ in range(MAX_REGROUPINGS):
            trial = self.refined(self._regrouped(labels, beta), beta, ROUGH)
            gain = self.worth(trial, beta) - self.worth(labels, beta)
            labels = trial if gain > 0 else labels
            failures = 0 if gain > 1e-3 * problem.joint.information else failures + 1
            if failures == 2:
                break
        return self.refined(labels, beta)

    def contiguous(self, beta: float) -> list[Indices]:
        """Return the best split into runs, in each order that the states seem to have."""
        return [runs.best_split(self.clusters, beta) for runs in self._runs]

    def from_random(self, beta: float) -> Indices:
        return self.refined(
            self.random.permutation(self.problem.states) % self.clusters, beta, ROUGH
        )

    def refined(self, labels: Indices, beta: float, enough: float = 0.0) -> Indices:
        problem = self.problem
        return refine(problem.sparse_channel, problem.prior, labels, self.clusters, beta, enough)

    def worth(self, labels: Indices, beta: float) -> float:
        table = self.problem.pooled(labels)
        return xlogx(table).sum() - (1 - 1 / beta) * xlogx(table.sum(axis=1)).sum()

    @cached_property
    def _runs(self) -> list[Runs]:
        given, spectral = np.arange(self.problem.states), spectral_order(self.problem)
        is_given = (spectral == given).all() or (spectral[::-1] == given).all()
        return [Runs(self.problem, order) for order in ([given] if is_given else [given, spectral])]

    def _regrouped(self, labels: Indices, beta: float) -> Indices:
        """Cut every cluster in three, then merge the pieces back to the number allowed."""
        problem, pieces = self.problem, 3 * labels
        for cluster in np.unique(labels):
            members = np.flatnonzero(labels == cluster)
            start = self.random.permutation(len(members)) % 3
            channel, prior = problem.sparse_channel[members], problem.prior[members]
            pieces[members] += refine(channel, prior, start, 3, enough=ROUGH)
        table = problem.pooled(pieces)
        return labels_after(merges(table, beta), len(table), self.clusters)[pieces]
