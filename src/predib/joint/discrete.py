"""A past and a future with finitely many states."""

from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from predib.checks import as_floats
from predib.errors import InputError
from predib.information import Array, Matrix, entropy, mutual_information


class DiscreteJoint:
    """A past and a future that each take a few states.

    Parameters
    ----------
    table : counts or probabilities, whose rows are the past: dense, sparse or a DataFrame.
    past, future : labels of the states. By default, a DataFrame's own, or numbers from 0.

    Examples
    --------
    >>> joint = predib.DiscreteJoint([[9, 1], [1, 9]])
    >>> round(joint.information, 2), joint.past_entropy
    (0.53, 1.0)
    """

    def __init__(
        self, table: Matrix, *, past: ArrayLike | None = None, future: ArrayLike | None = None
    ) -> None:
        if isinstance(table, pd.DataFrame):
            past = table.index.to_flat_index() if past is None else past
            future = table.columns.to_flat_index() if future is None else future
        self.table = _probabilities(table)
        self.past_labels = _labels("past", past, self.table.shape[0])
        self.future_labels = _labels("future", future, self.table.shape[1])

    @cached_property
    def prior(self) -> Array:
        """p(past)."""
        return self.table.sum(axis=1)

    @cached_property
    def information(self) -> float:
        """I(past; future) in bits."""
        return mutual_information(self.table)

    @property
    def past_entropy(self) -> float:
        """H(past) in bits: the most that any code can remember."""
        return entropy(self.prior)


def _probabilities(table: Matrix) -> Matrix:
    if sparse.issparse(table):
        table = sparse.csr_array(table.astype(float))
        table.sum_duplicates()
        table.eliminate_zeros()
        cells = table.data
    else:
        table = cells = as_floats("the table", table)
    if table.ndim != 2:
        raise InputError(f"the table has shape {table.shape}, but must have rows and columns")
    if not np.isfinite(cells).all():
        raise InputError("the table holds NaN or infinity; write 0 for pairs that never occur")
    if (cells < 0).any():
        raise InputError(f"the table holds {cells.min():g}, but counts cannot be negative")
    if not cells.any():
        raise InputError("the table is empty or all zero; it needs at least one positive cell")
    cells /= cells.max()  # so that the sum cannot overflow
    cells /= cells.sum()
    return table


def _labels(name: str, labels: ArrayLike | None, states: int) -> np.ndarray:
    array = np.arange(states) if labels is None else np.array(labels)
    if array.shape != (states,):
        raise InputError(f"{name} has {array.size} labels for {states} states")
    return array
