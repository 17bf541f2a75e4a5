"""Intrinsic and extrinsic noise in gene expression, by group."""

import numpy as np
import xarray as xr

from predib.checks import require_within
from predib.errors import InputError, TooLittleDataError
from predib.estimation import noise
from predib.estimation.intervals import Estimate, percentile_interval
from predib.information import Array
from predib.labelled import quantity
from predib.recordings.reporters import ReporterPairs
from predib.studies.record import Record
from predib.studies.two_reporter.options import Options

MIN_CELLS, MAX_GROUPS = 20, 200
MOST_DRAWS, FEWEST_DRAWS, RESAMPLED_CELLS = 100_000, 1_000, 200_000_000
MAX_DRAWS_HELD, MAX_CELLS_DRAWN = 20_000_000, 20_000_000_000
KEPT_FOR_PLOTS = 1_500
UNIT = "coefficient of variation"


def analyse(recording: ReporterPairs, options: Options) -> xr.Dataset:
    groups, reporters, record = _checked_groups(recording), recording.reporters, Record(recording)
    random, cells = np.random.default_rng(options.seed), sum(map(len, groups.values()))
    count = options.draws or int(np.clip(RESAMPLED_CELLS / cells, FEWEST_DRAWS, MOST_DRAWS))
    require_within("draws x groups", count * len(groups), MAX_DRAWS_HELD, "use fewer `draws`")
    require_within("draws x cells", count * cells, MAX_CELLS_DRAWN, "use fewer `draws`")
    values, draws, sizes, posteriors = {}, {}, {}, []
    for at, (name, own) in enumerate(groups.items()):
        cell = noise.same_cells(own, recording.cell[recording.group == at])
        sizes[name] = len(own) if cell is None else int(cell.max()) + 1
        if cell is not None:
            _require_cells(name, sizes[name])
            record.note(f"The {len(own):,} rows of {name} are resampled as {sizes[name]:,} cells.")
        squares, resampled = noise.squared_noise(own), noise.bootstrap(own, count, random, cell)
        values[name], draws[name] = noise.signed_root(squares), noise.signed_root(resampled)
        _add(
            record,
            [f"{part}_noise" for part in noise.PARTS],
            values[name],
            draws[name],
            name,
            sizes[name],
        )
        _add(record, ["covariance"], squares[1:2], resampled[:, 1:2], name, sizes[name], "1")
        record.add("expression", own.mean(), "intensity", name)
        if squares[1] < 0:
            record.note(
                f"In {name} the reporters have a negative covariance, {squares[1]:.3g}. The "
                "extrinsic noise is given as minus the root of its size."
            )
        posteriors.append(grids := noise.posterior(own, noise.normal_equivalents(own, cell)))
        for axis, part in enumerate(noise.PARTS[:2]):
            mass = grids[2].sum(axis=1 - axis)
            ends = np.interp([0.5, 0.025, 0.975], mass.cumsum() - mass / 2, grids[axis])
            record.add(f"posterior_{part}", Estimate(*ends), UNIT, name)
    for first, second in options.pairs([*groups]):
        names = [f"{part}_difference" for part in noise.PARTS]
        _add(
            record,
            names,
            values[second] - values[first],
            draws[second] - draws[first],
            f"{second} minus {first}",
            min(sizes[first], sizes[second]),
        )
    record.note(
        f"Each reporter is scaled to mean 1. Intervals are from {count:,} resamples of cells."
    )
    shown = np.full((len(groups), min(max(map(len, groups.values())), KEPT_FOR_PLOTS), 2), np.nan)
    for row, own in zip(shown, groups.values(), strict=True):
        row[: len(own)] = random.permutation(own / own.mean(axis=0))[: len(row)]
    intrinsic, extrinsic, mass = map(np.array, zip(*posteriors, strict=True))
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
    record: Record,
    names: list[str],
    values: Array,
    draws: Array,
    group: str,
    cells: int,
    unit: str = UNIT,
) -> None:
    for name, value, own in zip(names, values, draws.T, strict=True):
        record.add(name, percentile_interval(value, own, cells), unit, group)


def _require_cells(group: str, count: int) -> None:
    if count < MIN_CELLS:
        raise TooLittleDataError(
            f"too little data: {group} has {count} cells, where {MIN_CELLS} are needed"
        )


def _checked_groups(recording: ReporterPairs) -> dict[str, Array]:
    require_within(
        "the number of groups",
        len(recording.groups),
        MAX_GROUPS,
        "name another column with `group`",
    )
    groups = {name: recording.of(name) for name in recording.groups}
    for name, cells in (groups or {"all": recording.cells}).items():
        _require_cells(name, len(cells))
        if (cells.mean(axis=0) <= 4 * cells.std(axis=0) / np.sqrt(len(cells))).any():
            raise InputError(
                f"a reporter's mean in {name} is not clearly above 0, so it cannot be scaled"
            )
        if any(len(set(side)) < 3 or np.mean(np.diff(side) == 1) > 0.9 for side in cells.T):
            raise InputError(f"a column in {name} holds labels, not intensities; check `columns`")
        if noise.squared_noise(cells)[0] < 1e-14:
            raise InputError(f"the reporters in {name} are copies of each other; check `columns`")
    return groups
