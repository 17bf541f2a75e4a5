"""Neurodata Without Borders: sorted units, when they were observed, trials, and a stimulus."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from predib.errors import InputError
from predib.formats.extras import library, only_one, opening
from predib.information import Array
from predib.recordings.recording import Account
from predib.recordings.spikes import SpikeTrains, inside
from predib.recordings.stimulus import Stimulus


def read_units(path: Path, series: str | None) -> SpikeTrains:
    """Return the units, with the named series or else the only likely one as their stimulus."""
    with _opened(path) as file:
        if file.units is None or "spike_times" not in file.units.colnames:
            raise InputError(f"{path.name} has no units with spike times")
        names, times = [*map(str, file.units.id[:])], file.units["spike_times"].target.data[:]
        unit = np.repeat(
            np.arange(len(names)), np.diff(file.units["spike_times"].data[:].astype(int), prepend=0)
        )
        account = Account(len(times), "spikes", path.name)
        observed = {}
        if "obs_intervals" in file.units.colnames:
            observed = {
                name: np.reshape(file.units["obs_intervals"][at], (-1, 2))
                for at, name in enumerate(names)
            }
            observed = {name: spans for name, spans in observed.items() if len(spans)}
        if (invalid := _spans(file.invalid_times)) is not None:
            observed = {
                name: _without(observed.get(name, np.array([[-np.inf, np.inf]])), invalid)
                for name in names
            }
        if len(likely := _series(file, likely_only=True)) > 1 and not series:
            account.note(f"To use a stimulus, name one of {', '.join(likely)} with `series`.")
        stimulus = _stimulus(path, file, series, account) if series or len(likely) == 1 else None
        return SpikeTrains(
            times,
            np.array(names)[unit],
            observed=observed,
            trials=_spans(file.trials),
            stimulus=stimulus,
            account=account,
        )


def read_series(path: Path, series: str | None) -> Stimulus:
    with _opened(path) as file:
        return _stimulus(path, file, series, Account())


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    pynwb = library("pynwb", "nwb", path)
    # The warnings are about the versions of schemas, which the user cannot change.
    with (
        opening(path, "NWB file"),
        warnings.catch_warnings(action="ignore"),
        pynwb.NWBHDF5IO(path, "r") as reader,
    ):
        yield reader.read()


def _series(file: Any, likely_only: bool = False) -> dict[str, Any]:
    """Return the time series by name. The likely ones are stimuli, or else positions."""
    every = {each.name: each for each in file.objects.values() if hasattr(each, "get_timestamps")}
    stimuli = {name: each for name, each in file.stimulus.items() if name in every}
    positions = {
        name: each for name, each in every.items() if each.neurodata_type == "SpatialSeries"
    }
    return (stimuli or positions) if likely_only else every | stimuli


def _stimulus(path: Path, file: Any, name: str | None, account: Account) -> Stimulus:
    likely = _series(file, likely_only=True)
    if name is None and len(likely) == 1:
        name = account.guesses["series"] = next(iter(likely))
    series = (every := _series(file))[only_one(path, "series", [*every], name)]
    if np.ndim(series.data) > 2:
        raise InputError(
            f"{path.name}: {series.name} is a movie; name a series of a few values with `series`"
        )
    values = np.reshape(series.data[:], (len(series.data), -1))
    columns = (
        [series.name]
        if values.shape[1] == 1
        else [f"{series.name} {at + 1}" for at in range(values.shape[1])]
    )
    return Stimulus(
        values,
        series.get_timestamps()[:],
        columns=columns,
        account=Account(len(values), source=path.name),
    )


def _spans(table: Any) -> Array | None:
    return (
        None
        if table is None or not len(table)
        else np.c_[table["start_time"][:], table["stop_time"][:]]
    )


def _without(spans: Array, holes: Array) -> Array:
    edges = np.unique(np.r_[spans.ravel(), holes.ravel()])
    is_kept = inside(spans, edges[:-1]) & ~inside(holes, edges[:-1])
    return np.c_[edges[:-1], edges[1:]][is_kept]
