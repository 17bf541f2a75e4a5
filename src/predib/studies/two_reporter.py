"""Intrinsic and extrinsic noise in gene expression, by group."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from predib.checks import require_within
from predib.errors import TooLittleDataError
from predib.estimation import noise
from predib.estimation.intervals import Estimate
from predib.information import Array
from predib.labelled import quantity
from predib.reading.tables import Table
from predib.studies.options import TwoReporter
from predib.studies.record import Record

MIN_CELLS, MAX_GROUPS = 20, 200
MOST_DRAWS, FEWEST_DRAWS, RESAMPLED_CELLS = 100_000, 1_000, 200_000_000
KEPT_FOR_PLOTS = 1_500
# With more groups than this, each is compared with the first alone.
ALL_PAIRS_UP_TO = 5
UNIT = "coefficient of variation"


def analyse(data: Any, options: TwoReporter) -> xr.Dataset:
    table = Table(data, options.sheet)
    groups, reporters, record = _load(table, options)
    random, cells = np.random.default_rng(options.seed), sum(map(len, groups.values()))
    count = options.draws or int(np.clip(RESAMPLED_CELLS / cells, FEWEST_DRAWS, MOST_DRAWS))
    values, draws, posteriors = {}, {}, []
    for name, own in groups.items():
        squares, resampled = noise.squared_noise(own), noise.bootstrap(own, count, random)
        values[name], draws[name] = noise.signed_root(squares), noise.signed_root(resampled)
        _add(record, [f"{part}_noise" for part in noise.PARTS], values[name], draws[name], name)
        _add(record, ["covariance"], squares[1:2], resampled[:, 1:2], name, "1")
        record.add("expression", own.mean(), "intensity", name)
        if squares[1] < 0:
            record.note(
                f"In {name} the reporters have a negative covariance, {squares[1]:.3g}. The "
                "extrinsic noise is given as minus the root of its size."
            )
        posteriors.append(grids := noise.posterior(own, noise.normal_equivalents(own)))
        for axis, part in enumerate(noise.PARTS[:2]):
            mass = grids[2].sum(axis=1 - axis)
            ends = np.interp([0.5, 0.025, 0.975], mass.cumsum() - mass / 2, grids[axis])
            record.add(f"posterior_{part}", Estimate(*ends), UNIT, name)
    pairs = [*combinations(groups, 2)]
    for first, second in pairs if len(groups) <= ALL_PAIRS_UP_TO else pairs[: len(groups) - 1]:
        names = [f"{part}_difference" for part in noise.PARTS]
        _add(
            record,
            names,
            values[second] - values[first],
            draws[second] - draws[first],
            f"{second} minus {first}",
        )
    record.note(
        f"Each reporter is scaled to mean 1. Intervals are from {count:,} resamples of cells."
    )
    shown = np.full((len(groups), min(max(map(len, groups.values())), KEPT_FOR_PLOTS), 2), np.nan)
    for row, own in zip(shown, groups.values(), strict=True):
        row[: len(own)] = random.permutation(own / own.mean(axis=0))[: len(row)]
    intrinsic, extrinsic, mass = zip(*posteriors, strict=True)
    return record.result(
        {
            "group": quantity("group", [*groups], "strain or condition"),
            "reporter": quantity("reporter", reporters, "reporter"),
            "part": quantity("part", noise.PARTS, "kind of noise"),
            "scaled": quantity(
                ("group", "cell", "reporter"), shown, "intensity of some cells, over its mean"
            ),
            "draws": quantity(
                ("group", "draw", "part"),
                [d[:KEPT_FOR_PLOTS] for d in draws.values()],
                "some resamples",
            ),
            "intrinsic": quantity(("group", "across"), intrinsic, "grid of intrinsic noise"),
            "extrinsic": quantity(("group", "up"), extrinsic, "grid of extrinsic noise"),
            "posterior": quantity(("group", "across", "up"), mass, "posterior probability"),
        }
    )


def _add(
    record: Record, names: list[str], values: Array, draws: Array, group: str, unit: str = UNIT
) -> None:
    for name, value, ends in zip(
        names, values, np.quantile(draws, [0.025, 0.975], axis=0).T, strict=True
    ):
        record.add(name, Estimate(value, *ends), unit, group)


def _load(table: Table, options: TwoReporter) -> tuple[dict[str, Array], list[str], Record]:
    group = table.find(options.group, "strain", "group", "condition")
    reporter = (
        None
        if options.columns
        else table.find(options.reporter, "reporter", "fluorophore", "channel", "ch")
    )
    if reporter:
        frame, record = _long(table, group, reporter, options)
    else:
        others = [name for name in table.named_columns if name != group]
        wanted: list = options.columns or (others if len(others) == 2 else [None])
        frame = table.read([table.require("columns", name) for name in wanted], [group])
        record = Record(len(frame), "cells")
        ends = [frame.iloc[:, side].last_valid_index() for side in (0, 1)]
        if ends[0] != ends[1]:
            counts = " and ".join(map(str, frame.iloc[:, :2].count()))
            raise table.error(
                f"the reporters have unequal lengths, {counts}; each row must be one cell"
            )
    frame = record.complete(frame)
    groups = {
        str(name): own.iloc[:, :2].to_numpy()
        for name, own in (frame.groupby(group, observed=True) if group else [("all", frame)])
    }
    require_within(
        "the number of groups", len(groups), MAX_GROUPS, "name another column with `group`"
    )
    for name, cells in (groups or {"all": np.empty((0, 2))}).items():
        if len(cells) < MIN_CELLS:
            raise TooLittleDataError(
                f"too little data: {name} has {len(cells)} cells, where {MIN_CELLS} are needed"
            )
        if (cells.mean(axis=0) <= 4 * cells.std(axis=0) / np.sqrt(len(cells))).any():
            raise table.error(
                f"a reporter's mean in {name} is not clearly above 0, so it cannot be scaled"
            )
        if any(len(set(side)) < 3 or np.mean(np.diff(side) == 1) > 0.9 for side in cells.T):
            raise table.error(f"a column in {name} holds labels, not intensities; check `columns`")
        if noise.squared_noise(cells)[0] < 1e-14:
            raise table.error(f"the reporters in {name} are copies of each other; check `columns`")
    return groups, [*frame.columns[:2]], record


def _long(
    table: Table, group: str | None, reporter: str, options: TwoReporter
) -> tuple[pd.DataFrame, Record]:
    """Return a long table as a wide one, pairing rows by cell or else by their order."""
    intensity = table.require("intensity", options.intensity, "intensity", "fluorescence", "value")
    cell = table.find(options.cell, "cell", "cell_id", "cell_n*", "cell_index", "id", "roi")
    keys = [group] if group else []
    ids = [cell] if cell else [] if options.cell else _ids(table, reporter, keys, intensity)
    rows = table.read([intensity], [reporter, group, *ids])
    if (unlabelled := rows.drop(columns=intensity).isna().any(axis=1)).any():
        raise table.error(
            "a label is missing, so the row cannot be paired; fill it in", unlabelled.idxmax()
        )
    if len(names := [*rows[reporter].cat.categories]) != 2:
        raise table.error(
            f"there must be two reporters, but there are {names[:10]}", column=reporter
        )
    pairing = ", ".join(ids) or "their order"
    if not ids:
        ids, rows[" cell"] = [" cell"], rows.groupby([*keys, reporter], observed=True).cumcount()
    if (repeated := rows.duplicated([*keys, *ids, reporter])).any():
        raise table.error("duplicate cell for one reporter; keep one row", repeated.idxmax(), cell)
    first, second = (
        rows[rows[reporter] == name].set_index([*keys, *ids])[intensity] for name in names
    )
    if len(unpaired := first.index.symmetric_difference(second.index)):
        problem = f"the reporters have unequal lengths: {len(unpaired)} rows have no partner"
        raise table.error(f"{problem}; every cell needs both")
    wide = pd.concat([first, second], axis=1, keys=names).reset_index()[[*names, *keys]]
    record = Record(len(wide), "cells")
    record.note(f"The two reporters' rows are paired by {pairing}.")
    return wide, record


def _ids(table: Table, reporter: str, keys: list[str], intensity: str) -> list[str]:
    """Return the other columns that together name cells, in both reporters' rows alike."""
    others = [name for name in table.named_columns if name not in (reporter, *keys, intensity)]
    rows = table.read(labels=[reporter, *keys, *others])

    def is_shared(names: list[str]) -> bool:
        by_label = rows.groupby([*keys, *names], observed=True)[reporter].transform("nunique")
        return bool((by_label == 2).mean() > 0.8)

    ids = [name for name in others if is_shared([name])]
    return (
        ids if ids and is_shared(ids) and not rows.duplicated([reporter, *keys, *ids]).any() else []
    )
