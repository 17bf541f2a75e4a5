"""A small likeness of a table whose states lie along a line, on which trials cost little."""

import numpy as np

from predib.information import Array, Indices
from predib.joint.discrete import DiscreteJoint
from predib.solvers.discrete.problem import Problem


class Coarse:
    """The table with its pasts pooled into given cells, and its futures into so many."""

    def __init__(self, fine: Problem, cell_of: Indices, futures: int) -> None:
        self._cell_of = cell_of
        self._firsts = np.unique(cells_along(fine.marginal, futures), return_index=True)[1]
        table = np.add.reduceat(fine.pooled(cell_of), self._firsts, axis=1)
        self.problem = Problem(DiscreteJoint(table))

    def table(self, fine_table: Array) -> Array:
        """Return a code's p(code, future) on the pooled futures."""
        return np.add.reduceat(fine_table, self._firsts, axis=1).take(self.problem.columns, axis=1)

    def fine_labels(self, labels: Indices) -> Indices:
        """Return a partition of the cells as one of the states in them."""
        by_cell = np.zeros(self._cell_of.max() + 1, np.intp)
        by_cell[self.problem.occurring] = labels[self.problem.state_of]
        return by_cell[self._cell_of]


def cells_along(probabilities: Array, cells: int) -> Indices:
    """Return each state's cell, when neighbours are pooled into at most so many."""
    if len(probabilities) <= cells:
        return np.arange(len(probabilities))
    # Cells are even in a blend of probability and count, so both peaks and tails resolve.
    blend = (probabilities + 1 / len(probabilities)).cumsum() / 2
    return np.unique((blend * (cells - 1)).astype(int), return_inverse=True)[1]
