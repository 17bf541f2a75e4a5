"""Counts of pairs of labels, from a list of pairs or from a matrix."""

import re
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from predib.errors import TooLittleDataError
from predib.formats import arrays
from predib.formats.grid import as_path
from predib.formats.options import CountOptions, MatrixOptions
from predib.formats.table import Table
from predib.information import Matrix
from predib.recordings.counts import CountTable, count_pairs
from predib.recordings.recording import Account

# Headers of margins, which would otherwise be counted twice.
TOTAL = re.compile(r"total|\bsum|\ball\b|margin|gesamt|somme", re.IGNORECASE)
# Many rows of a few columns, each with few values, look like observations and not like counts.
MANY_ROWS, FEW_COLUMNS, ROWS_PER_VALUE = 40, 5, 8


def read_counts(source: Any, **options: Any) -> CountTable:
    """Read pairs of labels, or a matrix of their counts.

    Parameters
    ----------
    source : a file, a DataFrame, an array or a SciPy sparse matrix.
    **options : `columns` and `count` for pairs; `row_names` and `totals` for a matrix; and those of
        any table.

    Returns
    -------
    A `CountTable`. Print it to see what was read, dropped and guessed.

    Examples
    --------
    >>> predib.read_counts(pd.DataFrame({"now": [*"aab"], "next": [*"xxy"]})).counts.toarray()
    array([[2., 0.],
           [0., 1.]])
    """
    checked = CountOptions.checked(options)
    table = table_or_sparse(source, checked)
    if isinstance(table, Table):
        count = table.find(checked.count, "count", "counts", "n", "freq")
        if names := _paired_columns(table, count, checked):
            table.guess(checked, columns=names, count=count)
            return _pairs(table, names, count)
    counts, rows, columns, account = read_matrix(table, checked)
    account.note(f"Read as a matrix of {counts.shape[0]:,} by {counts.shape[1]:,} counts.")
    account.count_dropped(np.count_nonzero(counts.sum(axis=1) == 0), "all counts are 0")
    return CountTable(counts, rows, columns, account=account)


def table_or_sparse(source: Any, options: MatrixOptions) -> Any:
    name = "the data"
    if (path := as_path(source)) and path.suffix.lower() in arrays.ENDINGS:
        source, name = (
            arrays.chosen_array(path, arrays.read_arrays(path), options.variable)[0],
            path.name,
        )
    return (
        source
        if sparse.issparse(source) or isinstance(source, Table)
        else Table(source, options, name)
    )


def read_matrix(table: Any, options: MatrixOptions) -> tuple[Matrix, Any, Any, Account]:
    """Return the counts, the labels of their rows and columns if any, and the account of them."""
    if sparse.issparse(table):
        return sparse.csr_array(table), None, None, Account(table.shape[0])
    first, *rest = table.columns
    if len(set(table.columns)) < len(table.columns):
        raise table.error("two columns have the same name; rename one")
    has_names = _names_rows(table) if options.row_names is None else options.row_names
    if has_names and (repeated := table.labels(first).dropna().duplicated()).any():
        problem = "a count matrix names each row once; for pairs of labels, set `columns`"
        raise table.error(problem, repeated.idxmax(), first)
    frame = table.read(rest, [first]) if has_names else table.read(table.columns)
    names = frame.pop(first).astype(str) if has_names else range(1, len(frame) + 1)
    if table.guesses.get("header") == 0 and len(frame) > 2:
        _require_no_header(table, frame.to_numpy())
    frame = counts_in(table, frame).set_axis(np.array(names, str))
    kept = _without_totals(table, frame, options.totals, has_names)
    table.guess(options, row_names=has_names, totals=kept.shape != frame.shape)
    return kept.to_numpy(), kept.index, kept.columns, table.account(len(kept))


def require_counts(table: Table, frame: pd.DataFrame) -> None:
    table.refuse_first(
        (frame < 0) | (frame % 1 > 0), "this is no count; give whole numbers of observations"
    )


def counts_in(table: Table, frame: pd.DataFrame) -> pd.DataFrame:
    """Return a matrix of counts. Empty cells are 0 if it looks like a pivot table.

    Such a table never writes 0, and has either many empty cells or other counts near 0.
    """
    is_empty, least = frame.isna(), frame.min(axis=None)
    is_pivot = least > 0 and (least < 5 or is_empty.mean(axis=None) > 0.2)
    if not is_pivot or is_empty.all().any():
        table.refuse_first(is_empty, "the count is missing; write it, or 0")
    require_counts(table, frame)
    return frame.fillna(0)


def require_labels(table: Table, values: pd.Series) -> None:
    """Refuse measurements offered as labels: each would be a label of its own."""
    numbers = pd.to_numeric(
        values.cat.categories.astype(str).str.replace(",", "."), errors="coerce"
    )
    if not numbers.isna().any() and (fractions := values.cat.categories[numbers % 1 > 0]).size:
        problem = f"{fractions[0]} is a float, not a label; bin the values first"
        raise table.error(problem, (values == fractions[0]).idxmax(), str(values.name))


def _repeats(table: Table, column: str) -> bool:
    return bool(table.labels(column).dropna().duplicated().any())


def _paired_columns(table: Table, count: str | None, options: CountOptions) -> list[str]:
    """Return the two columns of labels, or none if the table is a matrix."""
    if options.columns:
        return [table.require("columns", name) for name in options.columns]
    rest = table.unused(count)
    if len(rest) != 2 or options.row_names is not None:
        return []
    is_guess = count in ("n", "N") and not options.count
    if is_guess and table.holds_numbers(rest[1]) and not _repeats(table, rest[0]):
        raise table.error(
            f"{count!r} could tally pairs or be a column of a count matrix; set `count` or "
            "`row_names: true`"
        )
    is_alone = table.has_header and len(table.columns) == 2 and not options.header
    if count or is_alone or not all(map(table.holds_numbers, rest)):
        return rest
    if not table.has_header and len(table.read(rest)) > 2:
        raise table.error(
            "two columns could be pairs or counts; set `columns: [1, 2]` or `row_names: false`"
        )
    return []


def _pairs(table: Table, names: list[str], count: str | None) -> CountTable:
    frame = table.read([count], names)
    account = table.account(len(frame))
    frame = account.complete(frame)
    if frame.empty:
        raise TooLittleDataError(f"{table.name}: too little data: no complete rows")
    require_counts(table, frame[[count] if count else []])
    for name in names:
        require_labels(table, frame[name])
    first, second = (frame[name].cat.remove_unused_categories().cat for name in names)
    counts = count_pairs(first.codes, second.codes, frame[count].to_numpy() if count else None)
    return CountTable(counts, first.categories, second.categories, account=account)


def _names_rows(table: Table) -> bool:
    """Say whether the first column holds labels and not counts, where the table shows that."""
    first, *rest = table.columns
    if all(re.fullmatch(r"-?[\d.]+", name) for name in table.columns):
        return not table.holds_numbers(first)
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
    if len(rest) > FEW_COLUMNS or _repeats(table, first):
        return False
    values = table.read(labels=rest)
    return len(values) > MANY_ROWS and (ROWS_PER_VALUE * values.nunique() < len(values)).sum() > 1


def _require_no_header(table: Table, counts: np.ndarray) -> None:
    """Numbers that name columns, such as doses or years, come in order. Counts seldom do."""
    steps = np.diff(counts[:, -max(counts.shape[1] - 1, 3) :], axis=1)
    is_ordered = (steps > 0).all(axis=1) | (steps < 0).all(axis=1)
    if (steps[0] > 0).all() or (is_ordered[0] and counts.shape[1] > 4) or (counts[0] % 1 > 0).any():
        raise table.error(
            "the first row could be a header of numbers or be counts; set `header` to 1 or to 0"
        )


def _without_totals(
    table: Table, frame: pd.DataFrame, totals: bool | None, has_names: bool
) -> pd.DataFrame:
    """Leave out a last row or column that sums the others, if it is named or said to be a total."""
    if not frame.size or totals is False:
        return frame
    counts, names = frame.to_numpy(), (frame.index[-1], frame.columns[-1])
    # Two equal rows are too common by chance to be a row and its total.
    sums = [
        (2 * side[-1] == side.sum(axis=0)).all() and len(side) > 1 for side in (counts, counts.T)
    ]
    is_twin = (
        all(sums) and has_names and names[0] == names[1] and set(frame.index) != set(frame.columns)
    )
    is_total = [
        is_sum and bool(totals or is_twin or TOTAL.search(name))
        for is_sum, name in zip(sums, names, strict=True)
    ]
    if any(is_total):
        is_total = sums if min(frame.shape) > 2 else is_total
    elif totals is None and any(
        is_sum and size > 2 for is_sum, size in zip(sums, frame.shape, strict=True)
    ):
        side = "row" if sums[0] else "column"
        raise table.error(
            f"the last {side} is the sum of the others; set `totals` to true if it is their total, "
            "or to false"
        )
    return frame.iloc[: len(frame) - is_total[0], : frame.shape[1] - is_total[1]]
