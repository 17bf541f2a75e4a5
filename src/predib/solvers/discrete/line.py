"""Hard partitions of states that lie along a line: runs of them, by dynamic programming."""

import math
from functools import cached_property

import numpy as np

from predib.compiled import vectorised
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
        self.weight_terms = np.nan_to_num(_run_terms(table.sum(axis=1, keepdims=True)), neginf=0)

    def best_split(self, clusters: int, beta: float = math.inf) -> Indices:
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
    terms = np.full((rows, rows), -math.inf)
    for first in range(rows):
        run = np.full(columns, 1e-300)
        for last in range(first, rows):
            term = 0.0
            for column in range(columns):
                run[column] += table[last, column]
                term += run[column] * log(run[column])
            terms[first, last] = term
    return terms


def _breaks(labels: Indices) -> int:
    return int(np.count_nonzero(np.diff(labels)))


def _ends_meet(runs: Array) -> bool:
    """Say whether the first run predicts more like the last than the middle one, as angles do."""
    with_first = overlaps(runs)[0]
    return bool(with_first[-1] > with_first[len(runs) // 2] + 1e-6)
