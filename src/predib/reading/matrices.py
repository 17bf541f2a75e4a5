"""A matrix of counts with its labels, from a table or a SciPy sparse matrix."""

import re
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from predib.errors import InputError
from predib.information import Matrix
from predib.reading.tables import Table

# Headers of margins, which would otherwise be counted twice.
TOTAL = re.compile(r"total|\bsum|\ball\b|margin", re.IGNORECASE)
# Many rows of a few columns, each with few values, look like observations and not like counts.
MANY_ROWS, FEW_COLUMNS, ROWS_PER_VALUE = 40, 5, 8


def is_sparse(source: Any) -> bool:
    return sparse.issparse(source) or (
        isinstance(source, str | Path) and Path(source).suffix == ".npz"
    )


def read_counts(
    source: Any, row_names: bool | None = None
) -> tuple[Matrix, np.ndarray, np.ndarray]:
    """Return the counts, and the labels of their rows and columns."""
    if isinstance(source, Table):
        return _from_table(source, row_names)
    if not sparse.issparse(source):
        try:
            source = sparse.load_npz(source)
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
            raise InputError(
                f"{Path(source).name} is not a matrix from scipy.sparse.save_npz"
            ) from None
    counts = sparse.csr_array(source).astype(float)
    if not ((counts.data >= 0) & (counts.data % 1 == 0)).all():
        raise InputError("the matrix must hold counts: whole numbers of 0 or more")
    return counts, *(np.arange(1, size + 1).astype(str) for size in counts.shape)  # type: ignore[return-value]


def _names_rows(table: Table) -> bool:
    """Say whether the first column holds labels and not counts, where the table shows that."""
    first, *rest = table.columns
    if not table.has_header or all(name.isdigit() for name in table.columns):
        return False
    is_corner = first not in table.named_columns and len(rest) > 3
    if is_corner or all(name.isdigit() for name in rest):
        return True
    if not table.holds_numbers(first) and not _looks_like_observations(table, first, rest):
        return True
    raise table.error(
        "these numbers could be labels or counts; for pairs of labels set `columns`, and for a "
        "count matrix say with `row_names` whether its first column names the rows"
    )


def _looks_like_observations(table: Table, first: str, rest: list[str]) -> bool:
    if len(rest) > FEW_COLUMNS or table.repeats(first):
        return False
    values = table.read(labels=rest)
    return len(values) > MANY_ROWS and (ROWS_PER_VALUE * values.nunique() < len(values)).sum() > 1


def _from_table(table: Table, row_names: bool | None) -> tuple[Matrix, np.ndarray, np.ndarray]:
    first, *rest = table.columns
    if len(set(table.columns)) < len(table.columns):
        raise table.error("two columns have the same name; rename one")
    if _names_rows(table) if row_names is None else row_names:
        if (repeated := table.read(labels=[first])[first].duplicated()).any():
            problem = "a count matrix names each row once; for pairs of labels, set `columns`"
            raise table.error(problem, repeated.idxmax(), first)
        frame = table.read(rest, [first])
        names = frame.pop(first).astype(str).to_numpy(str)
    else:
        frame = table.read(table.columns)
        names = np.arange(1, len(frame) + 1).astype(str)
    frame = table.counts_in(frame)
    return _without_margins(frame.to_numpy(), names, frame.columns.to_numpy(str))


def _without_margins(
    counts: np.ndarray, rows: np.ndarray, columns: np.ndarray
) -> tuple[Matrix, np.ndarray, np.ndarray]:
    """Leave out a last row or column that sums the others, if its name or its partner agrees."""
    if counts.size:
        sums_rows = (2 * counts[-1] == counts.sum(axis=0)).all()
        sums_columns = (2 * counts[:, -1] == counts.sum(axis=1)).all()
        has_both = sums_rows and sums_columns and min(counts.shape) > 2
        if has_both or (sums_rows and TOTAL.search(rows[-1])):
            counts, rows = counts[:-1], rows[:-1]
        if has_both or (sums_columns and TOTAL.search(columns[-1])):
            counts, columns = counts[:, :-1], columns[:-1]
    return sparse.csr_array(counts), rows, columns
