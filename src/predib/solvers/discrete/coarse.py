"""A small likeness of a table whose states lie along a line, on which trials cost little."""

import numpy as np

from predib.information import Array, Indices
from predib.joint.discrete import DiscreteJoint
from predib.solvers.discrete.contiguous import cells_along
from predib.solvers.discrete.problem import Problem


class Coarse:
    """The table with neighbouring pasts pooled into cells, and neighbouring futures too."""

    def __init__(self, fine: Problem, order: Indices, cells: int) -> None:
        by_cell = fine.pooled(cells_along(order, fine.prior, cells))
        # Futures are neighbours if they come, on average, from the same place along the line.
        origin = np.arange(len(by_cell)) @ by_cell / (fine.marginal + 1e-300)
        future_cell = cells_along(np.argsort(origin, kind="stable"), fine.marginal, cells)
        pooling = np.eye(future_cell.max() + 1)[future_cell]
        self.problem = Problem(DiscreteJoint(by_cell @ pooling))
        self._pooling = pooling[:, self.problem.columns]

    def table(self, fine_table: Array) -> Array:
        """Return p(code, future) on the cells."""
        return fine_table @ self._pooling
