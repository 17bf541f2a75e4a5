"""What spike words say about a stimulus's past and future (as in Palmer et al. 2015)."""

from functools import reduce

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import InputError, TooLittleDataError
from predib.estimation import discrete
from predib.estimation.intervals import Estimate
from predib.information import LN2, Indices
from predib.joint.discrete import DiscreteJoint
from predib.labelled import known
from predib.progress import progress
from predib.recordings.spikes import SpikeTrains
from predib.solvers.bottleneck import bottleneck
from predib.studies.record import Record
from predib.studies.spikes.options import Options
from predib.studies.spikes.stimulus import Binned, bin_stimulus

LAGS = (-15, -12, *range(-10, 4), 5, 7, 10, 15)
MIN_SPIKES = 30
COUNT_LEVELS = 3  # of spike counts above 0


def analyse(recording: SpikeTrains, options: Options) -> xr.Dataset:
    record = Record(recording)
    if len(recording.time) < MIN_SPIKES:
        raise TooLittleDataError(f"{record.source}: too little data: under {MIN_SPIKES} spikes")
    record.guesses |= {
        f"stimulus_{key}".replace("stimulus_columns", "columns"): value
        for key, value in options.stimulus.account.guesses.items()
    }
    stimulus = bin_stimulus(options.stimulus, recording, options, record)
    symbols = _count_spikes(recording, stimulus, options, record)
    lags, points = sorted(set(options.lags or LAGS)), {}
    for name in progress(symbols, "cells"):
        word = discrete.words(symbols[name], options.window)
        try:
            own = stimulus.only_while(
                *(recording.observed.get(cell) for cell in options.groups.get(name, [name]))
            )
            points[name] = _measure(word, name, own, lags, options, record)
        except TooLittleDataError as error:
            if not points and name == [*symbols][-1]:
                raise
            record.note(f"{name} has no estimate: {error}.")
    bound = _bound(stimulus, options.horizon)
    past, future = np.array([*points.values()]).transpose(1, 0, 2)
    if (above := future[:, 1] > np.interp(past[:, 2], bound.i_past, bound.i_future)).any():
        names = ", ".join(np.array([*points])[above])
        record.note(
            f"Above the bound, so these know more of the past than its binned state holds: {names}."
        )
    return record.result(
        known("point", i_past=bound.i_past, i_future=bound.i_future),
        bin=stimulus.width,
        horizon=options.horizon,
    )


def _count_spikes(
    recording: SpikeTrains, stimulus: Binned, options: Options, record: Record
) -> dict[str, Indices]:
    """Return each cell's and each group's symbol in every bin."""
    bins, known_cells = len(stimulus.state), set(recording.names)
    spikes = pd.DataFrame(
        {"time": recording.time, "unit": pd.Categorical.from_codes(recording.unit, recording.names)}
    )
    # The nudge keeps a spike that sits on an edge from falling, by rounding, into the bin before.
    spikes = spikes.assign(bin=np.floor((spikes.time - stimulus.start) / stimulus.width + 1e-9))
    spikes = record.drop(spikes, ~spikes.bin.between(0, bins - 1), "outside the stimulus")
    spikes = record.drop(
        spikes, ~stimulus.recorded[spikes.bin.astype(int)], "in a gap of the stimulus"
    )
    grouped = {cell for cells in options.groups.values() for cell in cells}
    if wrong := sorted(grouped - known_cells) + sorted(known_cells & options.groups.keys()):
        raise InputError(f"`groups` must hold the file's cells, under other names; see {wrong}")
    few = spikes.groupby("unit", observed=True).time.transform("size") < MIN_SPIKES
    spikes = record.drop(
        spikes, few & ~spikes.unit.isin(grouped), f"in a cell with under {MIN_SPIKES} spikes"
    )
    if spikes.empty:
        raise TooLittleDataError(
            f"{record.source}: too little data: no cell has {MIN_SPIKES} spikes"
        )
    symbols: dict[str, np.ndarray] = dict.fromkeys(grouped, np.zeros(bins, np.int8))
    for name, own in spikes.groupby("unit", observed=True):
        counts = np.bincount(own.bin.astype(int), minlength=bins)
        counts[counts > 0] = 1 + discrete.levels(counts[counts > 0], COUNT_LEVELS)
        symbols[name] = counts.astype(np.int8)
    joined = {
        name: reduce(discrete.paired, (symbols[cell].astype(np.intp) for cell in cells))
        for name, cells in options.groups.items()
    }
    return dict(sorted(symbols.items(), key=lambda item: (len(item[0]), item[0]))) | joined


def _measure(
    word: Indices, name: str, stimulus: Binned, lags: list[int], options: Options, record: Record
) -> tuple[Estimate, Estimate]:
    """Record a word's information at each lag, and return its place in the information plane."""

    def pair(states: Indices, lag: int) -> tuple[Indices, Indices]:
        ends = stimulus.ends(options.window, lag)
        return word[ends - options.window + 1], states[ends + lag]

    null = discrete.shift_null(*pair(stimulus.state, 0))
    found = {
        lag: discrete.series_information(*pair(stimulus.state, lag), null)
        for lag in {*lags, options.horizon}
    }
    # No one view holds the whole past, so the best of them is a lower limit.
    views = [found[lag][0] for lag in lags if lag <= 0]
    past = max(
        discrete.series_information(*pair(stimulus.heading, 0))[0], *views, Estimate(0, 0, 0)
    )
    for lag in lags:
        record.add("word_information", found[lag][0], "bits", name, lag)
        record.add("raw_information", found[lag][1], "bits", name, lag)
    record.add("time_shifted_information", null.mean.raw / LN2, "bits", name)
    record.add("past_information", past, "bits", name)
    record.add("future_information", found[options.horizon][0], "bits", name, options.horizon)
    return past, found[options.horizon][0]


def _bound(stimulus: Binned, horizon: int) -> xr.Dataset:
    now = stimulus.ends(1, horizon)
    joint = DiscreteJoint(pd.crosstab(stimulus.heading[now], stimulus.state[now + horizon]))
    return bottleneck(joint, i_past=joint.past_entropy * np.linspace(0, 1, 17) ** 3, tolerance=1e-4)
