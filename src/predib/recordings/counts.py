"""How often each pair of labels was seen."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from predib.checks import as_floats
from predib.errors import InputError, TooLittleDataError
from predib.information import Array, Indices
from predib.joint.discrete import DiscreteJoint
from predib.recordings.recording import Account, Recording, counted, in_natural_order


class CountTable(Recording):
    """Counts of a past's labels by a future's. Labels are sorted, and unseen ones left out.

    Parameters
    ----------
    counts : whole numbers: dense, sparse or a DataFrame.
    past, future : the labels of the rows and columns. By default, a DataFrame's own or 1, 2, ...
    account : for readers: how the rows were read.

    Examples
    --------
    >>> predib.CountTable([[5, 0], [0, 5]], past=["rest", "run"]).joint().information
    1.0
    """

    counts: sparse.csr_array
    past: np.ndarray
    future: np.ndarray

    def __init__(
        self,
        counts: Any,
        past: ArrayLike | None = None,
        future: ArrayLike | None = None,
        *,
        account: Account | None = None,
    ) -> None:
        counts, *labels = labelled_counts(counts, past, future)
        account = account or Account(counts.shape[0])
        if not counts.sum():
            raise TooLittleDataError(f"{account.source}: too little data: there are no counts")
        seen = [np.flatnonzero(counts.sum(axis=axis)) for axis in (1, 0)]
        rows, columns = (
            at[in_natural_order(names[at])] for at, names in zip(seen, labels, strict=True)
        )
        counts = frozen(counts[rows][:, columns].sorted_indices())
        self._hold(account, counts=counts, past=labels[0][rows], future=labels[1][columns])

    def joint(self) -> DiscreteJoint:
        """Return the counts as a joint. Its information is not corrected for their number."""
        return DiscreteJoint(self.counts, past=self.past, future=self.future)

    def describe(self) -> str:
        total = counted(int(self.counts.sum()), "pair")
        return f"{total} of {len(self.past):,} past and {len(self.future):,} future labels."


def count_pairs(rows: Indices, columns: Indices, weights: Array | None = None) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)) if weights is None else weights, (rows, columns)))


def labelled_counts(
    counts: Any, rows: ArrayLike | None, columns: ArrayLike | None
) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
    """Return a checked copy of a matrix of counts, and the labels of its rows and columns."""
    if isinstance(counts, pd.DataFrame):
        rows = counts.index.to_flat_index().map(str) if rows is None else rows
        columns = counts.columns.to_flat_index().map(str) if columns is None else columns
    if not sparse.issparse(counts) and (counts := as_floats("counts", counts)).ndim != 2:
        raise InputError(f"counts has shape {counts.shape}, but must have rows and columns")
    counts = sparse.csr_array(counts, dtype=float, copy=True)
    if not ((counts.data >= 0) & (counts.data % 1 == 0)).all():
        raise InputError("the matrix must hold counts: whole numbers of 0 or more")
    rows, columns = (
        np.array(range(1, size + 1) if given is None else given, str)
        for given, size in zip((rows, columns), counts.shape, strict=True)
    )
    if (len(rows), len(columns)) != counts.shape:
        raise InputError(
            f"there are {len(rows)} and {len(columns)} labels for {counts.shape} counts"
        )
    return counts, rows, columns


def frozen(counts: sparse.csr_array) -> sparse.csr_array:
    counts.sum_duplicates()
    counts.data.flags.writeable = False
    return counts
