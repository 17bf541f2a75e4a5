"""Each replicate's estimate, each condition's mean, and the differences between conditions."""

import json
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import InputError, TooLittleDataError
from predib.estimation.intervals import Estimate
from predib.formats.experiment import Entry
from predib.labelled import quantity
from predib.recordings.recording import Account
from predib.studies.design.averages import Mean
from predib.studies.design.options import Design, Transferring
from predib.studies.design.transfer import MOST_PAIRS, transfer
from predib.studies.record import Record

CONTROLS = ("wt", "wildtype", "wild type", "wild-type", "control", "ctrl", "vehicle", "dmso")
NOTES_SHOWN = 12


def compare(entries: list[Entry], files: Iterable[xr.Dataset], options: Design) -> xr.Dataset:
    """Gather what `replicates_of` found in each file. Files are taken one at a time."""
    rows, pairs, notes = [], [], Counter[str]()
    inputs, guesses = dict[str, Any](), dict[str, Any]()
    for entry, file in zip(entries, files, strict=True):
        rows.append(_table(file, "row", entry))
        own = _table(file, "pair", entry)
        pairs.append(own[:: 1 + len(own) * len(entries) // MOST_PAIRS].copy())
        notes.update(filter(None, file.attrs["notes"].split("\n")))
        guesses |= json.loads(file.attrs["guesses"])
        if found := json.loads(file.attrs.get("file", "{}")):
            if found in inputs.values() and not entry.options:
                raise InputError(f"{found['path']['name']} is there twice; list each file once")
            inputs[f"{entry.condition} / {entry.replicate} / {len(inputs) + 1}"] = found
    if (table := pd.concat(rows)).empty:
        raise TooLittleDataError(f"too little data in every replicate. {next(iter(notes), '')}")
    _require_alike(table)
    table = _of_one_signal(table)
    # A usual name for a control goes first, so that differences are from it.
    names = sorted(table.condition.unique(), key=lambda name: name.casefold() not in CONTROLS)
    record = _record(table, names, guesses)
    _add_estimates(table[table.quantity.isin(options.compared)], names, options, record)
    variables = {"condition": quantity("condition", names, "condition")}
    if isinstance(options, Transferring) and len(names) > 1:
        variables |= transfer(pd.concat(pairs), names, options, record)
    for note in [*notes][:NOTES_SHOWN]:
        record.note(note)
    if len(notes) > NOTES_SHOWN:
        record.note(f"{len(notes) - NOTES_SHOWN} more notes are in the result's `all_notes`.")
    return record.result(variables, inputs=json.dumps(inputs), all_notes="\n".join(notes))


def _table(file: xr.Dataset, dim: str, entry: Entry) -> pd.DataFrame:
    columns = {
        str(name).removeprefix(f"{dim}_"): each.values
        for name, each in file.items()
        if each.dims == (dim,)
    }
    table = pd.DataFrame({"condition": [], "replicate": []} | columns)
    # What a file's own columns say comes before what its name suggests.
    is_named = table.condition != ""
    table["condition"] = table.condition.where(is_named, entry.condition)
    table["replicate"] = table.replicate.where(table.replicate != "", entry.replicate)
    return table


def _require_alike(table: pd.DataFrame) -> None:
    for key, problem in {
        "step": "have steps in time of {:g} and {:g}; resample them alike, or set `bin`",
        "columns": "have {:g} and {:g} columns; choose the same `columns`",
    }.items():
        low, high = (table.iloc[at] for at in (table[key].argmin(), table[key].argmax()))
        if high[key] > 1.05 * low[key]:
            names = (f"{row.condition} / {row.replicate}" for row in (low, high))
            raise InputError(f"{' and '.join(names)} {problem.format(low[key], high[key])}")


def _of_one_signal(table: pd.DataFrame) -> pd.DataFrame:
    """Keep the reading, by positions or by displacements, that every replicate allows."""
    if "signal" not in table:
        return table
    allowed = table.groupby(["condition", "replicate"]).signal.agg(set)
    if not (common := set.intersection(*allowed)):
        raise InputError(
            "some replicates return to a mean and others wander; set `signal` to position or "
            "displacement, so that all are read alike"
        )
    return table[table.signal.isin(common) | table.quantity.str.startswith("rows_")]


def _record(table: pd.DataFrame, names: list[str], guesses: dict[str, Any]) -> Record:
    counts = table[table.quantity.str.startswith("rows_")]
    record = Record(Account(int(counts.value.sum()), counts.unit.iloc[0], guesses=guesses))
    for reason, count in (
        counts[counts.quantity == "rows_dropped"].groupby("group").value.sum().items()
    ):
        record.count_dropped(count, str(reason))
    sizes = table.groupby("condition").replicate.nunique()
    record.note("Replicates: " + ", ".join(f"{sizes[name]} of {name}" for name in names[:20]) + ".")
    if sizes.min() == 1:
        record.note("With one replicate, an interval says nothing of how replicates would vary.")
    return record


def _add_estimates(table: pd.DataFrame, names: list[str], options: Design, record: Record) -> None:
    """Add the differences, then the means, then each replicate."""
    keys = ["quantity", "unit", "lag", *["signal"] * ("signal" in table)]
    table = table.sort_values(
        "quantity", key=lambda each: each.map(options.compared.index), kind="stable"
    )
    added: tuple[list, list, list] = [], [], []
    for (name, unit, lag, *signal), own in table.groupby(keys, sort=False, dropna=False):
        if not np.isfinite(own.value).all():
            record.note(f"Some replicates give only a limit for {name}, so it is not compared.")
            continue
        units: dict[str, list[Estimate]] = {}
        for (condition, replicate), rows in own.groupby(["condition", "replicate"], sort=False):
            # The cells, columns or files of one replicate are one measurement of it.
            found = Mean.of([*map(Estimate._make, rows[["value", "low", "high"]].values)]).estimate
            units.setdefault(condition, []).append(found)
            added[2].append(
                (f"replicate_{name}", found, unit, f"{condition} / {replicate}", lag, signal)
            )
        means = {each: Mean.of(units[each]) for each in names if each in units}
        added[1].extend(
            (name, mean.estimate, unit, each, lag, signal) for each, mean in means.items()
        )
        for first, second in options.pairs(names):
            if first in means and second in means:
                difference = (
                    f"{name.removesuffix('_noise')}_difference",
                    means[second].minus(means[first]),
                )
                added[0].append((*difference, unit, f"{second} minus {first}", lag, signal))
    for *row, signal in chain(*added):
        record.signal = signal[0] if signal else None
        record.add(*row)
    if np.isinf(table.high[table.quantity == options.compared[0]]).any():
        record.note("Some estimates are lower limits, and differences are between those limits.")
