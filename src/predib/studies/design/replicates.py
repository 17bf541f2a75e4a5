"""One file's replicates, each studied alone and cut down to what a comparison needs."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import InputError, TooLittleDataError
from predib.estimation.intervals import Estimate
from predib.formats import conditions
from predib.formats.deeplabcut import is_deeplabcut
from predib.formats.experiment import Entry
from predib.formats.identities import CONTAINERS, NOUNS, usual_names
from predib.formats.options import FILE_OPTIONS
from predib.formats.table import Table
from predib.recordings.recording import Recording
from predib.studies.design.averages import differ
from predib.studies.design.options import Design, Transferring
from predib.studies.design.transfer import pairs_of
from predib.studies.record import summary
from predib.studies.single import analysed, described, is_file

NO_TABLE = re.compile(r"\.(np[yz]|mat|h5|hdf5?|nwb|sync|vcf|bcf)(\.b?gz)?$", re.IGNORECASE)
# Rows that a replicate needs before it is studied alone unasked; smaller ones stay tracks.
FEWEST_ROWS = {"trajectory": 300, "two_reporter": 20, "table": 30, "spikes": 100, "alleles": 2}


class Roles(NamedTuple):
    groups: list[str]
    replicates: list[str]
    is_design: bool


def opened(data: Any, kind: str, options: Design) -> Any:
    """Return the data as a table, without the columns to ignore, if they are one."""
    is_table = is_file(data) and Path(data).is_file() and not NO_TABLE.search(str(data))
    if not is_table and not isinstance(data, pd.DataFrame | dict):
        return data
    table = Table(data, options)  # type: ignore[arg-type]  # each kind's options hold a table's
    return table.without(table.find_all(options.ignore)) if options.ignore else table


def roles_in(table: Any, kind: str, options: Design) -> Roles:
    if not isinstance(table, Table) or is_deeplabcut(table):
        for key in {"group", "replicate"} - {"replicate" * (kind == "alleles")}:
            if getattr(options, key) not in (None, ["none"]):
                raise InputError(
                    f"`{key}` names a column, but these data have no such; use a sheet"
                )
        return Roles([], [], False)
    given = {key: value for key, value in options if key not in ("group", "replicate", "control")}
    taken = conditions.names_in(*given.values())
    named = conditions.names_in(options.group, options.replicate)
    groups = conditions.role_columns(table, options.group, conditions.CONDITIONS, taken | named)
    taken -= conditions.names_in(given.get("track")) if groups else set()
    units = conditions.role_columns(table, options.replicate, conditions.REPLICATES, taken | named)
    if groups and not units and not options.replicate and kind != "spikes":
        units = conditions.role_columns(table, None, CONTAINERS[:-1], taken | named)  # no channel
    if kind == "table" and not options.group and not options.replicate:
        rest = table.unused(*groups, *units, conditions.tallies(table))
        if len(rest) < 2:  # then they are the labels that the table is about
            return Roles([], [], False)
    if units and not options.replicate:
        tally = conditions.tallies(table) if kind == "table" else None
        rows = table.numbers(tally) if tally else pd.Series(1, table.filled_rows)
        sizes = rows.groupby(table.identity([*groups, *units]), observed=True).sum()
        are_tracks = kind == "trajectory" and not groups
        are_tracks &= not {*table.find_all(None, *usual_names(NOUNS))} - {*units}
        units = [] if are_tracks or sizes.median() < FEWEST_ROWS[kind] else units
    # These two kinds have always resampled within one table: alleles by replicate, cells by group.
    is_design = {"alleles": groups, "two_reporter": units}.get(kind, groups or units)
    return Roles(groups, units, bool(is_design))


def checked_for_splits(source: Any, kind: str, options: Design) -> tuple[Recording, xr.Dataset]:
    """Study one recording, and stop if a column of no known role splits it into unlike parts."""
    recording, result = analysed(source, kind, options)
    if not isinstance(source, Table) or is_deeplabcut(source):
        return recording, result
    if kind == "spikes" and dict(options)["unit"] == ["none"]:  # the user has asked for the pool
        return recording, result
    guesses = {key: value for key, value in source.guesses.items() if key != "track"}
    used = conditions.names_in(
        *guesses.values(), *dict(options).values(), [*getattr(recording, "columns", ())]
    )
    is_tallied = kind == "table" and bool(conditions.tallies(source))
    pooled, quick = _headline(result, options), options.for_one_replicate()
    if kind == "trajectory":
        quick = quick.but(lags=[int(result.lag[0])], signal=options.signal)  # type: ignore[attr-defined]
    for name in conditions.unexplained(source, used, kind == "trajectory", is_tallied):
        parts = []
        for part in conditions.some_sets(source, name):
            with suppress(InputError):  # a part that cannot stand alone shows no difference
                parts.append(_headline(analysed(part, kind, quick)[1], options))
        for key, whole in pooled.items():
            if len(own := [part[key] for part in parts if key in part]) > 1 and differ(own, whole):
                raise source.error(
                    "this splits the data into groups that differ; name it with `group` if it "
                    "holds conditions, `replicate` if it holds repeats, or `ignore` to pool them"
                    + ", or `track` if it tells tracks apart"
                    * (kind == "trajectory"),
                    column=name,
                )
    return recording, result


def replicates_of(entry: Entry, kind: str, options: Design) -> xr.Dataset:
    """Study one file of several. A sheet's `group` and `replicate` name its own columns."""
    own = type(options).checked(
        {key: value for key, value in options if value is not None} | entry.options
    )
    name = (
        Path(entry.source).name if is_file(entry.source) else f"{entry.condition} {entry.replicate}"
    )
    try:
        source = opened(entry.source, kind, own.but(ignore=None))
        if isinstance(source, Table):
            present = conditions.names_in(source.columns)
            own = own.but(
                **{
                    key: [n for n in names if conditions.names_in(n) <= present | {"none"}] or None
                    for key in ("group", "replicate", "ignore")
                    if (names := getattr(own, key))
                }
            )
            source = source.without(source.find_all(own.ignore))
        else:
            own = own.but(group=None, replicate=None)
        found = by_part(source, roles_in(source, kind, own), kind, own)
    except InputError as error:
        raise type(error)(str(error) if name in str(error) else f"{name}: {error}") from None
    files = {"path": entry.source} | {key: getattr(own, key, None) for key in FILE_OPTIONS}
    inputs = {key: described(Path(str(each))) for key, each in files.items() if is_file(each)}
    return found.assign_attrs(file=json.dumps(inputs))


def by_part(source: Any, roles: Roles, kind: str, options: Design) -> xr.Dataset:
    """Return the rows to compare and pairs for a transfer, by condition and replicate if any."""
    if kind == "spikes" and roles.groups:
        conditions.require_separate_recordings(source, roles.groups, roles.replicates)
    alone = options.for_one_replicate().but(group=None, replicate=None, control=None)
    rows, pairs, notes, guesses = [], [], [], {"group": roles.groups, "replicate": roles.replicates}
    for condition, whole in _split(source, roles.groups):
        for replicate, part in _split(whole, roles.replicates):
            labels = {"condition": condition, "replicate": replicate}
            try:
                recording, result = checked_for_splits(part, kind, alone)
            except TooLittleDataError as error:
                notes.append(
                    f"Left out {' / '.join(filter(None, labels.values())) or 'a file'}: {error}."
                )
                continue
            table = summary(result).astype({"lag": float})
            is_kept = table.quantity.isin([*options.compared, "rows_used", "rows_dropped"])
            # Of many loci only the clearest are listed, so their mean would be no estimate.
            is_kept &= (table.quantity != "selection") | (table.group == "all")
            rows.append(table[is_kept].assign(**labels, **_sampling(result)))
            notes += [
                line for line in result.attrs["notes"].split("\n")[1:] if "Read with" not in line
            ]
            guesses = json.loads(result.attrs["guesses"]) | {k: v for k, v in guesses.items() if v}
            if (
                isinstance(options, Transferring)
                and (own := pairs_of(recording, result, options)) is not None
            ):
                pairs.append(own.assign(**labels))
    tables = {"row": rows, "pair": pairs}
    variables = {
        f"{dim}_{name}": (dim, column.to_numpy())
        for dim, parts in tables.items()
        if parts
        for name, column in pd.concat(parts).items()
    }
    told = {"notes": "\n".join(dict.fromkeys(notes)), "guesses": json.dumps(guesses)}
    return xr.Dataset(variables, attrs=told)


def _sampling(result: xr.Dataset) -> dict[str, float]:
    """Return what must be alike for two results to be compared lag by lag."""
    step = result.attrs.get("step", result.attrs.get("bin", 1))
    return {"step": float(step), "columns": result.sizes["column"] if "filter" in result else 1}


def _split(source: Any, columns: list[str]) -> Iterable[tuple[str, Any]]:
    return conditions.split(source, columns) if columns else [("", source)]


def _headline(result: xr.Dataset, options: Design) -> dict[tuple, Estimate]:
    table = summary(result)
    table = table[(table.quantity == options.compared[0]) & np.isfinite(table.value)]
    keys = table.drop(columns=["value", "low", "high"]).astype(str).itertuples(index=False)
    return dict(zip(keys, map(Estimate._make, table[["value", "low", "high"]].values), strict=True))
