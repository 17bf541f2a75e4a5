"""The best split of ordered states into runs, by dynamic programming."""

import numpy as np

from predib.information import Array, Indices, xlogx
from predib.solvers.discrete.elementary import xlogx_sums
from predib.solvers.discrete.problem import Problem

# Past this many logarithms, neighbouring states are pooled before the split.
MAX_WORK = 3e7
MAX_CELLS = 512


def cells_along(probabilities: Array, cells: int) -> Indices:
    """Return each state's cell, when neighbours are pooled into at most so many."""
    if len(probabilities) <= cells:
        return np.arange(len(probabilities))
    # Cells are even in a blend of probability and count, so both peaks and tails resolve.
    blend = (probabilities + 1 / len(probabilities)).cumsum() / 2
    return np.unique((blend * (cells - 1)).astype(int), return_inverse=True)[1]


class Runs:
    """The worth of every run of states."""

    def __init__(self, problem: Problem) -> None:
        cells = int(np.clip(np.sqrt(2 * MAX_WORK / len(problem.marginal)), 16, MAX_CELLS))
        self.cell_of = cells_along(problem.prior, cells)
        table = problem.pooled(self.cell_of)
        # Entry [first, last] belongs to the run between those two cells.
        self.future_terms: Array = np.full((len(table), len(table)), -np.inf)
        self.weight_terms: Array = np.zeros_like(self.future_terms)
        for first in range(len(table)):
            runs = table[first:].cumsum(axis=0)
            self.future_terms[first, first:] = xlogx_sums(runs, problem.ones)
            self.weight_terms[first, first:] = xlogx(runs.sum(axis=1))

    def best_split(self, clusters: int, beta: float) -> Indices:
        """Return the split into at most `clusters` runs with most `I(code; future) - H / beta`."""
        worth = self.future_terms - (1 - 1 / beta) * self.weight_terms
        best, firsts = worth[0], []
        for _ in range(min(clusters, len(worth)) - 1):
            totals = np.r_[0.0, best[:-1]][:, None] + worth
            firsts.append(totals.argmax(axis=0))
            best = totals.max(axis=0)
        starts_run, end = np.zeros(len(worth), dtype=np.intp), len(worth)
        for first in reversed(firsts):
            if end := end and first[end - 1]:
                starts_run[end] = 1
        return starts_run.cumsum()[self.cell_of]
