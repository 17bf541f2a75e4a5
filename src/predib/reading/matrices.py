"""A matrix of counts with its labels, from a table or a SciPy sparse matrix."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from predib.information import Matrix
from predib.reading.tables import Table

# Headers of margins, which would otherwise be counted twice.
TOTALS = ("total", "totals", "sum", "all", "grand total")


def is_sparse(source: Any) -> bool:
    return sparse.issparse(source) or (
        isinstance(source, str | Path) and Path(source).suffix == ".npz"
    )


def read_counts(source: Any) -> tuple[Matrix, np.ndarray, np.ndarray]:
    """Return the counts, and the labels of their rows and columns."""
    if isinstance(source, Table):
        return _from_table(source)
    if not sparse.issparse(source):
        try:
            source = sparse.load_npz(source)
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
            raise ValueError(
                f"{Path(source).name} is not a matrix from scipy.sparse.save_npz"
            ) from None
    counts = sparse.csr_array(source).astype(float)
    if not ((counts.data >= 0) & (counts.data % 1 == 0)).all():
        raise ValueError("the matrix must hold counts: whole numbers of 0 or more")
    return counts, *(np.arange(1, size + 1).astype(str) for size in counts.shape)  # type: ignore[return-value]


def _from_table(table: Table) -> tuple[Matrix, np.ndarray, np.ndarray]:
    first, *rest = table.columns
    if len(set(table.columns)) < len(table.columns):
        raise table.error("two columns have the same name; rename one")
    index = table.row_names
    # The first column names the rows, unless the table has no header or names them otherwise.
    has_names = index is None and table.has_header
    if has_names and first and table.read(labels=[first])[first].duplicated().any():
        raise table.error(
            "a count matrix names each row once in its first column; "
            "for pairs of labels, set `columns`",
            column=first,
        )
    frame = table.read(rest, [first]) if has_names else table.read(table.columns)
    names = (
        frame.pop(first).astype(str)
        if has_names
        else pd.Series(range(1, len(frame) + 1) if index is None else index, frame.index)
    )
    frame = table.counts_in(frame)
    counts, rows, columns = frame.to_numpy(), names.to_numpy(str), frame.columns.to_numpy(str)
    if len(rows) and rows[-1].casefold() in TOTALS and (2 * counts[-1] == counts.sum(axis=0)).all():
        counts, rows = counts[:-1], rows[:-1]
    if (
        len(columns)
        and columns[-1].casefold() in TOTALS
        and (2 * counts[:, -1] == counts.sum(axis=1)).all()
    ):
        counts, columns = counts[:, :-1], columns[:-1]
    return sparse.csr_array(counts), rows, columns
