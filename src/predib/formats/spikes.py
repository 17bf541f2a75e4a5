"""Spike times, from tables, arrays, NWB files and Phy folders."""

from typing import Any

import numpy as np
import pandas as pd

from predib.formats import arrays, nwb, phy
from predib.formats.grid import as_path
from predib.formats.identities import CONTAINERS, usual_names
from predib.formats.options import SpikeOptions
from predib.formats.stimulus import trial_columns
from predib.formats.table import Table
from predib.recordings.spikes import SpikeTrains

UNIT_NOUNS = ("unit", "cell", "neuron", "cluster")
# A unit's number starts again on each of these.
ELECTRODES = ("tetrode", "electrode", "shank", "probe", "animal", "subject", *CONTAINERS)


def read_spikes(source: Any, **options: Any) -> SpikeTrains:
    """Read spike times from a file, a Phy or Kilosort folder, a DataFrame or an array.

    Parameters
    ----------
    source : a table with a row for each spike, an NWB file, a folder, or a list of each cell's
        times.
    **options : `time`, `unit`, `trial` and, for NWB, `series`; and those of any table.

    Returns
    -------
    `SpikeTrains`. Print it to see what was read, dropped and guessed.

    Examples
    --------
    >>> predib.read_spikes(pd.DataFrame({"neuron": [2, 1, 2], "time": [0.1, 0.2, 0.3]})).names
    ('1', '2')
    """
    checked, path = SpikeOptions.checked(options), as_path(source)
    if path and path.is_dir():
        return phy.read_folder(path)
    if path and path.suffix.lower() == ".nwb":
        return nwb.read_units(path, checked.series)
    if path and path.suffix.lower() in arrays.ENDINGS:
        source = arrays.chosen_array(path, arrays.read_arrays(path), checked.variable)[0]
    if (
        isinstance(source, list)
        and len(source)
        and all(np.ndim(each) == 1 for each in source)
        and len({*map(len, source)}) > 1
    ):
        cell = np.repeat(range(1, len(source) + 1), [*map(len, source)])
        source = pd.DataFrame({"unit": cell, "time": np.concatenate(source)})
    table = (
        source
        if isinstance(source, Table)
        else Table(source, checked, path.name if path else "the data")
    )

    if checked.unit:
        units = table.find_all(checked.unit)
    else:
        own = table.find(
            None, *(noun + ending for ending in ("", "_id", "*") for noun in UNIT_NOUNS)
        )
        units = [
            name
            for name in table.find_all(None, *usual_names(ELECTRODES))
            if own and _splits(table, own, name)
        ] + ([own] if own else [])
    trials = trial_columns(table, checked.trial)
    others = table.unused(*units, *trials)
    time = table.require(
        "time", checked.time, "time", "t", "time*", "spike_time*", *others[: len(others) == 1]
    )
    for name in (
        table.label_columns(table.unused(time, *trials)) if not (units or checked.unit) else ()
    ):
        if not table.holds_fractions(name):
            remedy = "name it with `unit`, or set `unit` to none to pool all rows"
            raise table.error(f"this may tell units apart; {remedy}", column=name)
    frame, unit = table.read([time]), table.identity(units)
    table.guess(checked, time=time, unit=units, **{"trial": trials} if trials else {})
    account = table.account(len(frame), "spikes")
    if unused := table.unused(time, *units, *trials):
        account.note(f"Not used: {', '.join(unused[:9])}.")
    unit, trial = (
        None if each is None else each[frame.index] for each in (unit, table.identity(trials))
    )
    return SpikeTrains(frame[time], unit, trial=trial, account=account)


def _splits(table: Table, unit: str, column: str) -> bool:
    """Say whether a unit's number occurs under several labels of this column."""
    return (
        table.read(labels=[unit, column]).groupby(unit, observed=True)[column].nunique().max() > 1
    )
