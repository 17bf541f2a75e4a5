"""Two reporters' intensities in each of many cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from predib.checks import as_floats
from predib.errors import InputError
from predib.information import Array, Indices
from predib.recordings.recording import Account, Recording, counted, numbered


class ReporterPairs(Recording):
    """A row for each cell.

    Parameters
    ----------
    cells : two columns of intensities. A cell that lacks either is left out.
    group : the label of each cell's strain or condition. By default there is one.
    cell : the label of each row's cell, if cells were measured several times.
    reporters : the two columns' names. By default, a DataFrame's own or 1 and 2.
    account : for readers: how the rows were read.

    Examples
    --------
    >>> predib.ReporterPairs([[9, 4], [7, 3], [8, 5]], group=["wt", "ko", "wt"]).of("ko")
    array([[7., 3.]])
    """

    cells: Array
    group: Indices  # a place in `groups`
    cell: Indices  # equal for the rows of one cell
    groups: tuple[str, ...]
    reporters: tuple[str, ...]

    def __init__(
        self,
        cells: ArrayLike,
        group: Any = None,
        *,
        cell: Any = None,
        reporters: Sequence[str] | None = None,
        account: Account | None = None,
    ) -> None:
        if reporters is None:
            reporters = (
                [*map(str, cells.columns)] if isinstance(cells, pd.DataFrame) else ["1", "2"]
            )
        cells = as_floats("cells", cells)
        if cells.shape[1:] != (2,):
            raise InputError(f"cells has shape {cells.shape}, but must have two columns")
        account = account or Account(len(cells), "cells")
        is_whole = np.isfinite(cells).all(axis=1)
        if group is not None:
            is_whole &= numbered("group", group, len(cells))[0] >= 0
            group = np.asarray(group)[is_whole]
        account.count_dropped(np.count_nonzero(~is_whole), "a value is missing")
        # Groups keep the order in which they come, since the first is often the control.
        codes, groups = pd.factorize(np.full(is_whole.sum(), "all") if group is None else group)
        own = -1 - np.arange(len(cells))  # a row with no label is a cell of its own
        ids = own if cell is None else numbered("cell", cell, len(cells))[0]
        self._hold(
            account,
            cell=np.where(ids < 0, own, ids)[is_whole],
            cells=cells[is_whole],
            group=codes,
            groups=tuple(map(str, groups)),
            reporters=tuple(reporters),
        )

    def of(self, group: str) -> Array:
        """Return one group's cells."""
        return self.cells[self.group == self.groups.index(group)]

    def describe(self) -> str:
        names = " and ".join(self.reporters)
        return (
            f"{names} in {counted(len(self.cells), 'cell')} of "
            f"{counted(len(self.groups), 'group')}."
        )
