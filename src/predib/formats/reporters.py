"""Two reporters, from a table with a row for each cell or a row for each measurement."""

from typing import Any

import pandas as pd

from predib.formats.conditions import CONDITIONS
from predib.formats.options import ReporterOptions
from predib.formats.table import Table, open_table
from predib.recordings.reporters import ReporterPairs

CELL_NAMES = ("cell", "cell_id", "cell_n*", "cell_index", "id", "roi")


def read_reporters(source: Any, **options: Any) -> ReporterPairs:
    """Read two reporters' intensities from a file, a DataFrame or an array.

    Parameters
    ----------
    source : a wide table with a column for each reporter, or a long one with a row for each.
    **options : `columns` for a wide table; `reporter`, `intensity` and `cell` for a long one;
        `group`; and those of any table.

    Returns
    -------
    `ReporterPairs`. Print it to see what was read, dropped and guessed.

    Examples
    --------
    >>> long = pd.DataFrame({"cell": [1, 1], "reporter": ["cfp", "yfp"], "intensity": [9, 4]})
    >>> predib.read_reporters(long).cells
    array([[9., 4.]])
    """
    checked = ReporterOptions.checked(options)
    table = open_table(source, checked)
    groups = table.find_all(checked.group, *CONDITIONS)
    table.guess(checked, group=groups)
    reporter = (
        None
        if checked.columns
        else table.find(checked.reporter, "reporter", "fluorophore", "channel", "ch")
    )
    ids = table.find_all(checked.cell) or table.find_all(None, *CELL_NAMES)[:1]
    cells = (
        _long(table, groups, reporter, checked) if reporter else _wide(table, groups, ids, checked)
    )
    group, cell = table.identity(groups), table.identity([*groups, *ids]) if ids else None
    return ReporterPairs(
        cells,
        None if group is None else group[cells.index],
        cell=None if cell is None else cell[cells.index],
        account=table.account(len(cells), "cells"),
    )


def _wide(
    table: Table, groups: list[str], ids: list[str], options: ReporterOptions
) -> pd.DataFrame:
    others = table.unused(*groups)
    if len(others) > 2 and not options.columns:
        others = [name for name in others if table.holds_numbers(name) and name not in ids]
    wanted: list = options.columns or (others if len(others) == 2 else [None])
    cells = table.read([table.require("columns", name) for name in wanted])
    table.guess(options, columns=[*cells], **{"cell": ids} if ids else {})
    if cells.iloc[:, 0].last_valid_index() != cells.iloc[:, 1].last_valid_index():
        counts = " and ".join(map(str, cells.count()))
        raise table.error(
            f"the reporters have unequal lengths, {counts}; each row must be one cell"
        )
    return cells


def _long(table: Table, groups: list[str], reporter: str, options: ReporterOptions) -> pd.DataFrame:
    """Return a row for each cell, indexed by the place of its first reporter in the file."""
    intensity = table.require("intensity", options.intensity, "intensity", "fluorescence", "value")
    ids = table.find_all(options.cell) if options.cell else _ids(table, reporter, groups, intensity)
    table.guess(options, reporter=reporter, intensity=intensity, cell=ids or "their order")
    rows = table.read([intensity], [reporter, *groups, *ids])
    if (unlabelled := rows.drop(columns=intensity).isna().any(axis=1)).any():
        raise table.error(
            "a label is missing, so the row cannot be paired; fill it in", unlabelled.idxmax()
        )
    if len(names := [*rows[reporter].cat.remove_unused_categories().cat.categories]) != 2:
        raise table.error(
            f"there must be two reporters, but there are {names[:10]}", column=reporter
        )
    if not ids:
        ids, rows[" cell"] = [" cell"], rows.groupby([*groups, reporter], observed=True).cumcount()
    if (repeated := rows.duplicated([*groups, *ids, reporter])).any():
        problem = "duplicate cell for one reporter; keep one row, or name more columns with `cell`"
        raise table.error(problem, repeated.idxmax(), ids[-1])
    rows[" cell"] = rows.groupby([*groups, *ids], observed=True).ngroup()
    first, second = (rows[rows[reporter] == name] for name in names)
    if unpaired := len(set(first[" cell"]) ^ set(second[" cell"])):
        raise table.error(
            f"the reporters have unequal lengths: {unpaired} rows have no partner; every cell "
            "needs both"
        )
    partners = first[" cell"].map(second.set_index(" cell")[intensity])
    return pd.concat([first[intensity], partners], axis=1, keys=names)


def _ids(table: Table, reporter: str, groups: list[str], intensity: str) -> list[str]:
    """Return the columns that together name cells, in both reporters' rows alike."""
    named = [name] if (name := table.find(None, *CELL_NAMES)) else []

    def names_cells(ids: list[str]) -> bool:
        return not table.read(labels=[reporter, *groups, *ids]).duplicated().any()

    def is_shared(ids: list[str]) -> bool:
        rows = table.read(labels=[reporter, *groups, *ids])
        return (
            rows.groupby([*groups, *ids], observed=True)[reporter].transform("nunique") == 2
        ).mean() > 0.8

    if named and names_cells(named):
        return named
    others = [
        name
        for name in table.unused(reporter, *groups, intensity, *named)
        if not table.holds_fractions(name) or table.label_columns([name], 1.9)
    ]
    ids = named + [name for name in others if is_shared([*named, name])]
    return ids if ids and is_shared(ids) and names_cells(ids) else named
