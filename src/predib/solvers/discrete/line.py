"""Hard partitions of states that lie along a line: runs of them, by dynamic programming."""

import math
from functools import cached_property

import numpy as np

from predib.compiled import compiled, vectorised
from predib.information import LN2, Array, Indices
from predib.solvers.discrete.coarse import Coarse, cells_along
from predib.solvers.discrete.cooling import annealed
from predib.solvers.discrete.elementary import log
from predib.solvers.discrete.problem import Problem, overlaps
from predib.solvers.discrete.sequential import refine

# Past this many logarithms, neighbouring states are pooled before the split.
MAX_WORK = 3e7
MAX_CELLS = 512
PROBE_RUNS = 10
SPARE_RUNS, FUTURES_PER_RUN, KEPT_DEALS = 10, 6, 4
CLOSE = 0.05 * LN2  # a deal that loses no more than this may win at some beta


class Line:
    """The worth of every run of states, in the problem's order."""

    def __init__(self, problem: Problem) -> None:
        cells = int(np.clip(np.sqrt(2 * MAX_WORK / len(problem.marginal)), 16, MAX_CELLS))
        self.problem, self.cell_of = problem, cells_along(problem.prior, cells)
        table = problem.pooled(self.cell_of)
        self.future_terms = _run_terms(table)
        self.weight_terms = _run_terms(table.sum(axis=1, keepdims=True))

    def best_split(self, clusters: int, beta: float = math.inf) -> Indices:
        """Return the split into at most `clusters` runs with most `I(code; future) - H / beta`."""
        cells = len(self.future_terms)
        runs = min(clusters, cells)
        # Entry [count, end] is for the cells before `end`, in at most `count` runs.
        best = np.full((runs + 1, cells + 1), -np.inf)
        best[:, 0], last_start = 0, np.zeros(best.shape, np.intp)
        _extend(self.future_terms, self.weight_terms, 1 - 1 / beta, best, last_start)
        starts_run, end = np.zeros(cells, np.intp), cells
        for count in range(runs, 0, -1):
            end = last_start[count, end]
            starts_run[end] = end > 0
        return starts_run.cumsum()[self.cell_of]

    @cached_property
    def is_real(self) -> bool:
        """Whether a split into runs survives a sweep of moves, and is no ring."""
        problem = self.problem
        if problem.states < 4 * PROBE_RUNS:
            return False
        split = self.best_split(PROBE_RUNS)
        moved = refine(problem.sparse_channel, problem.prior, split, PROBE_RUNS, enough=1)
        strays = problem.prior @ (np.abs(moved - split) > 1)
        is_kept = strays < 1e-3 and _breaks(moved) < 1.5 * PROBE_RUNS
        return bool(is_kept) and not _ends_meet(problem.pooled(split))

    def broken_splits(self, clusters: int, seeds: list[int]) -> list[Indices]:
        """Cut more runs than clusters and deal them out. Return the best deals that come close.

        Where the line has lumps, clusters of even weight may be worth more than unbroken ones.
        """
        problem, runs = self.problem, self.best_split(2 * clusters + SPARE_RUNS)
        coarse = Coarse(problem, runs, FUTURES_PER_RUN * (int(runs.max()) + 1))
        deals = annealed(coarse.problem, clusters, math.inf, seeds)
        by_worth = {round(coarse.problem.worth(deal), 10): deal for deal in deals}
        close = [
            coarse.fine_labels(by_worth[at])
            for at in sorted(by_worth)[::-1]
            if at > max(by_worth) - CLOSE
        ]
        return [labels for labels in close if _breaks(labels) >= clusters][:KEPT_DEALS]


@vectorised
def _run_terms(table: Array) -> Array:
    """Return, at [first, last], the sum of x ln x over the total of the rows between those two."""
    rows, columns = table.shape
    terms = np.zeros((rows, rows))
    for first in range(rows):
        run = np.zeros(columns)
        for last in range(first, rows):
            term = 0.0
            for column in range(columns):
                run[column] += table[last, column]
                term += run[column] * log(run[column] + 1e-300)
            terms[first, last] = term
    return terms


@compiled
def _extend(
    future_terms: Array, weight_terms: Array, weight_factor: float, best: Array, last_start: Indices
) -> None:
    """Fill in the best worth for each count of runs and each end, and where its last run starts."""
    cells = len(future_terms)
    for count in range(1, len(best)):
        for first in range(cells):
            for last in range(first, cells):
                worth = future_terms[first, last] - weight_factor * weight_terms[first, last]
                if best[count - 1, first] + worth > best[count, last + 1]:
                    best[count, last + 1] = best[count - 1, first] + worth
                    last_start[count, last + 1] = first


def _breaks(labels: Indices) -> int:
    return int(np.count_nonzero(np.diff(labels)))


def _ends_meet(runs: Array) -> bool:
    """Say whether the first run predicts more like the last than the middle one, as angles do."""
    with_first = overlaps(runs)[0]
    return bool(with_first[-1] > with_first[len(runs) // 2] + 1e-6)
