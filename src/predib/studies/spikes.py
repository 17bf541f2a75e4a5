"""What spike words say about a stimulus's past and future (as in Palmer et al. 2015)."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from predib.checks import require_within
from predib.estimation import discrete
from predib.estimation.intervals import Estimate, TooLittleDataError
from predib.information import LN2, Array, Indices
from predib.joint.discrete import DiscreteJoint
from predib.labelled import known
from predib.progress import progress
from predib.reading.tables import Table
from predib.reading.tracks import in_order
from predib.solvers.bottleneck import bottleneck
from predib.studies.options import Spikes
from predib.studies.record import Record

LAGS = (-15, -12, -10, -8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 5, 7, 10, 15)
MAX_BINS, MAX_STATES = 20_000_000, 512
MIN_SPIKES = 30
COUNT_LEVELS = 3  # of spike counts above 0
# By default a bin is about the time in which the stimulus loses this much of its autocorrelation.
LOSS_PER_BIN = 0.1
FEWEST_DEFAULT_BINS = 10_000  # unless that would leave far fewer than this many


@dataclass(frozen=True)
class Binned:
    """The stimulus on a clock of equal bins."""

    start: float
    width: float
    state: Indices
    heading: Indices  # the state, and whether the first column has lately risen
    run: Indices  # unbroken stretches; each bin in a gap is a run of its own
    recorded: np.ndarray

    def ends(self, window: int, *lags: int) -> Indices:
        """Return the last bin of every word that lies in one run with the stimulus at its lags."""
        before, after = max(window - 1, -min(lags), 1), max(*lags, 0)
        return np.flatnonzero(self.run[: -before - after] == self.run[before + after :]) + before


def analyse(data: Any, options: Spikes) -> xr.Dataset:
    table = Table(data, options.sheet)
    unit = table.find(options.unit, "unit", "cell", "neuron", "cluster", "unit_id", "cluster_id")
    others = [name for name in table.columns if name != unit]
    time = table.require(
        "time", options.time, "time", "spike_time", "t", *others[: len(others) == 1]
    )
    spikes = table.read([time], [unit])
    record = Record(len(spikes), "spikes")
    spikes = record.complete(spikes).rename(columns={time: "time", unit: "unit"})
    spikes = spikes if unit else spikes.assign(unit="all")
    stimulus = _bin_stimulus(Table(options.stimulus), options, record)
    symbols = _count_spikes(table, spikes, stimulus, options, record)
    lags, points = sorted(set(options.lags or LAGS)), {}
    for name in progress(symbols, "cells"):
        word = discrete.words(symbols[name], options.window)
        try:
            points[name] = _measure(word, name, stimulus, lags, options, record)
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


def _bin_stimulus(table: Table, options: Spikes, record: Record) -> Binned:
    time = table.require("stimulus_time", options.stimulus_time, "time", "t", "timestamp", "1")
    names = [table.require("columns", name) for name in options.columns or []]
    names = names or [name for name in table.columns if name not in (time, "")]
    if not names:
        raise table.error("the stimulus needs a column of times and a column of values")
    frame = table.read([time, *names]).dropna()
    order, repeats = in_order(table, frame, time, np.zeros(len(frame), np.intp))
    frame = frame.iloc[order[~repeats]]
    times, values = (
        options.stimulus_scale * frame[time].to_numpy() + options.stimulus_offset,
        frame[names].to_numpy(),
    )
    changes = np.flatnonzero(np.diff(values, axis=0).any(axis=1))
    if len(changes) < 10:
        raise TooLittleDataError(f"{table.name}: too little data: the stimulus hardly ever changes")
    # A tracker that has not started, or has lost its target, repeats one value.
    longest_hold = np.diff(changes).max()
    first = changes[0] if changes[0] > 2 * longest_hold else 0
    last = changes[-1] + 1 if len(times) - changes[-1] > 2 * longest_hold + 2 else len(times) - 1
    step = float(np.median(np.diff(times)))
    start = max(times[first], -np.inf if options.start is None else options.start)
    stop = min(times[last] + step, np.inf if options.stop is None else options.stop)
    width = options.bin or _default_bin(values[first : last + 1], step)
    require_within("the number of bins", (stop - start) / width, MAX_BINS, "use a wider `bin`")
    if (stop - start) / width < discrete.MIN_SERIES:
        raise TooLittleDataError(
            f"too little data: from {start:g} to {stop:g} is under {discrete.MIN_SERIES} bins"
        )
    centres = start + width * (np.arange(int((stop - start) / width + 1e-6)) + 0.5)
    held = np.searchsorted(times, centres, "right") - 1
    recorded, values = centres - times[held] < max(2.5 * step, width), values[held]
    count = options.levels or (8 if len(names) == 1 else 4)
    state = discrete.compact(reduce(discrete.paired, (discrete.levels(c, count) for c in values.T)))
    require_within(
        "the number of stimulus states",
        state.max() + 1,
        MAX_STATES,
        "use fewer `columns` or `levels`",
    )
    record.note(
        f"The stimulus ({', '.join(names)}) is used from {start:.8g} to {stop:.8g}"
        + (", leaving out ends where it is frozen" if (first, last) != (0, len(times) - 1) else "")
        + f". Lags count bins of {width:.4g}; {np.count_nonzero(~recorded)} bins fall in its gaps."
    )
    heading = discrete.paired(state, np.r_[0, np.diff(values[:, 0]) > 0])
    return Binned(
        start, width, state, heading, np.r_[0, np.cumsum(~recorded[1:] | ~recorded[:-1])], recorded
    )


def _default_bin(values: Array, step: float) -> float:
    scores = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-300)
    for samples in (int(digit * 10**power) for power in range(8) for digit in (1, 2, 5)):
        loss = ((scores[samples:] - scores[:-samples]) ** 2).mean(axis=0).max() / 2
        if loss > LOSS_PER_BIN or FEWEST_DEFAULT_BINS * samples > len(values):
            break
    return samples * step


def _count_spikes(
    table: Table, spikes: pd.DataFrame, stimulus: Binned, options: Spikes, record: Record
) -> dict[str, Indices]:
    """Return each cell's and each group's symbol in every bin."""
    bins, known_cells = len(stimulus.state), set(spikes.unit)
    # The nudge keeps a spike that sits on an edge from falling, by rounding, into the bin before.
    spikes = spikes.assign(bin=np.floor((spikes.time - stimulus.start) / stimulus.width + 1e-9))
    inside = spikes.bin.between(0, bins - 1)
    if not inside.any() or inside.mean() < 0.02 or np.ptp(spikes.bin[inside]) < 0.02 * bins:
        span = f"{stimulus.start:g} to {stimulus.start + bins * stimulus.width:g}"
        raise table.error(
            f"the spikes run from {spikes.time.min():g} to {spikes.time.max():g}, and the stimulus "
            f"from {span}; set `stimulus_scale` or `stimulus_offset` to put them on one clock"
        )
    spikes = record.drop(spikes, ~inside, "outside the stimulus")
    spikes = record.drop(
        spikes, ~stimulus.recorded[spikes.bin.astype(int)], "in a gap of the stimulus"
    )
    grouped = {cell for cells in options.groups.values() for cell in cells}
    if wrong := sorted(grouped - known_cells) + sorted(known_cells & options.groups.keys()):
        raise table.error(f"`groups` must hold the file's cells, under other names; see {wrong}")
    few = spikes.groupby("unit", observed=True).time.transform("size") < MIN_SPIKES
    spikes = record.drop(
        spikes, few & ~spikes.unit.isin(grouped), f"in a cell with under {MIN_SPIKES} spikes"
    )
    if spikes.empty:
        raise TooLittleDataError(f"{table.name}: too little data: no cell has {MIN_SPIKES} spikes")
    symbols = dict.fromkeys(grouped, np.zeros(bins, np.int8))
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
    word: Indices, name: str, stimulus: Binned, lags: list[int], options: Spikes, record: Record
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
