"""A stimulus as a series of states on a clock of equal bins."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from predib.checks import require_within
from predib.errors import InputError, TooLittleDataError
from predib.estimation import discrete
from predib.information import Array, Indices
from predib.recordings.spikes import SpikeTrains, Stimulus, inside
from predib.studies.record import Record
from predib.studies.spikes.options import Options

MAX_BINS, MAX_STATES = 20_000_000, 512
# By default a bin is about the time in which the stimulus loses this much of its autocorrelation,
# unless that would leave far fewer than so many bins.
LOSS_PER_BIN, ENOUGH_BINS = 0.1, 10_000
# With less of either record inside the other, their clocks are likelier to differ in unit.
LEAST_OVERLAP, LEAST_CHOSEN_OVERLAP = 0.15, 0.02


@dataclass(frozen=True)
class Binned:
    start: float
    width: float
    state: Indices
    heading: Indices  # the state, and whether the first column has lately risen
    recorded: np.ndarray  # false in gaps

    @cached_property
    def run(self) -> Indices:
        """Unbroken stretches. Each bin in a gap is a run of its own."""
        return np.r_[0, np.cumsum(~self.recorded[1:] | ~self.recorded[:-1])]

    def only_while(self, *observed: Array | None) -> Binned:
        """Return the stimulus with gaps wherever any of some cells was not observed."""
        centres = self.start + self.width * (np.arange(len(self.state)) + 0.5)
        masks = [inside(spans, centres) for spans in observed if spans is not None]
        return replace(self, recorded=np.all([self.recorded, *masks], axis=0)) if masks else self

    def ends(self, window: int, lag: int) -> Indices:
        """Return the last bin of every word that lies in one run with the stimulus at its lag."""
        before, after = max(window - 1, -lag, 1), max(lag, 0)
        return np.flatnonzero(self.run[: -before - after] == self.run[before + after :]) + before


def bin_stimulus(
    stimulus: Stimulus, trains: SpikeTrains, options: Options, record: Record
) -> Binned:
    times, values, names, spikes = stimulus.time, stimulus.values, stimulus.columns, trains.time
    live, step = _while_live(values), float(np.median(np.diff(times)))
    start, stop = _stretch(times[live][0], times[live][-1] + step, np.sort(spikes), options)
    width = options.bin or step * _samples_per_bin(values[live])
    bins = (stop - start) / width + 1e-6
    require_within("the number of bins", bins, MAX_BINS, "use a wider `bin`")
    if bins < discrete.MIN_SERIES:
        raise TooLittleDataError(
            f"too little data: from {start:g} to {stop:g} is under {discrete.MIN_SERIES} bins"
        )
    centres = start + width * (np.arange(int(bins)) + 0.5)
    held = np.searchsorted(times, centres, "right") - 1
    recorded = centres - times[held] < max(2.5 * step, width)
    if trains.trials is not None and inside(trains.trials, spikes).mean() > 0.999:
        recorded &= inside(trains.trials, centres)
        record.note("No spikes lie between the trials, so that time counts as not observed.")
    state = discrete.symbols(values[held], options.levels or (8 if len(names) == 1 else 4))
    require_within("the number of states", int(state.max()) + 1, MAX_STATES, "use fewer `levels`")
    record.note(f"The stimulus (column {', '.join(names)}) is used from {start:.8g} to {stop:.8g}.")
    if stop - start < times[-1] - times[0] and options.start is None and options.stop is None:
        record.note("Its ends are left out where it is frozen, or where no spikes were recorded.")
    record.note(f"Lags count bins of {width:.4g}; {np.sum(~recorded)} bins fall in its gaps.")
    heading = discrete.paired(state, np.r_[0, np.diff(values[held, 0]) > 0])
    return Binned(start, width, state, heading, recorded)


def _stretch(first: float, last: float, spikes: Array, options: Options) -> tuple[float, float]:
    """Return the part of the stimulus to use: by default, that in which spikes were recorded."""
    start = first if options.start is None else max(first, options.start)
    stop = last if options.stop is None else min(last, options.stop)
    inside = spikes[(start <= spikes) & (spikes < stop)]
    is_chosen = options.start is not None or options.stop is not None
    least = LEAST_CHOSEN_OVERLAP if is_chosen else LEAST_OVERLAP
    if len(inside) <= max(least * len(spikes), 1) or np.ptp(inside) < least * (stop - start):
        raise InputError(
            f"the spikes run from {spikes[0]:g} to {spikes[-1]:g}, and the stimulus from {first:g} "
            f"to {last:g}; set `stimulus_scale` or `stimulus_offset` to put them on one clock or, "
            "if they are on one, set `start` and `stop` to a stretch that both cover"
        )
    # A silence far longer than any between spikes means that nothing was being recorded.
    too_long = 3 * np.diff(inside).max()
    if options.start is None and spikes[0] - start > too_long:
        start = spikes[0]
    if options.stop is None and stop - spikes[-1] > too_long:
        stop = spikes[-1]
    return start, stop


def _while_live(values: Array) -> slice:
    """Leave out ends that repeat one value, as a tracker does before and after it has a target."""
    changes = np.flatnonzero(np.diff(values, axis=0).any(axis=1))
    if len(changes) < 10:
        raise TooLittleDataError("too little data: the stimulus hardly ever changes")
    too_long, first, last = 2 * np.diff(changes).max(), changes[0], changes[-1] + 2
    return slice(first if first > too_long else 0, last if len(values) - last > too_long else None)


def _samples_per_bin(values: Array) -> int:
    scores = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-300)
    for samples in (digit * 10**power for power in range(8) for digit in (1, 2, 5)):
        loss = ((scores[samples:] - scores[:-samples]) ** 2).mean(axis=0).max() / 2
        if loss > LOSS_PER_BIN or ENOUGH_BINS * samples > len(values):
            break
    return samples
