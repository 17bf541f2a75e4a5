"""Every trial laid end to end in equal bins, with empty ones between that no lag can cross."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from predib.checks import require_within
from predib.errors import TooLittleDataError
from predib.estimation import discrete
from predib.information import Array, Indices
from predib.recordings.spikes import SpikeTrains
from predib.recordings.stimulus import Stimulus
from predib.studies.record import Record
from predib.studies.spikes.options import Options
from predib.studies.spikes.trials import Trials, lay_out

MAX_BINS = 20_000_000
REACH = 200  # bins: the longest latency that is looked for
# By default a bin is about the time in which the stimulus loses this much of its autocorrelation,
# or in which the average cell fires so many spikes if that is shorter.
LOSS_PER_BIN = SPIKES_PER_BIN = 0.1
ROUND_NUMBERS = np.outer(10.0 ** np.arange(-12, 13), [1, 2, 5]).ravel()


@dataclass(frozen=True)
class Timeline:
    width: float
    time: Array  # of each bin's middle, on the spikes' clock; NaN between trials
    shown: Indices  # the row of the stimulus that each bin holds, or -1
    moment: Indices  # equal for bins that are repeats of each other
    of_spikes: np.ndarray  # the bin of each spike, or -1

    @classmethod
    def of(cls, trains: SpikeTrains, options: Options, record: Record) -> Self:
        stimulus = options.stimulus
        trials = lay_out(trains, stimulus, options, record)
        width = options.bin or _usual_width(trains, stimulus, trials)
        lengths = np.diff(trials.spans).ravel() / width + 1e-6
        reach = max(
            [
                REACH,
                *map(abs, options.lags or ()),
                *(abs(t) / width for t in options.lag_times or ()),
            ]
        )
        gap = int(min(reach + options.window, lengths.max())) * (len(lengths) > 1)
        require_within("the number of bins", (lengths + gap).sum(), MAX_BINS, "use a wider `bin`")
        if (sizes := lengths.astype(np.intp)).sum() < discrete.MIN_SERIES:
            raise TooLittleDataError(
                f"too little data: there are under {discrete.MIN_SERIES} bins of {width:.4g}"
            )
        firsts = np.r_[0, (sizes + gap).cumsum()]
        time, shown = np.full(firsts[-1], np.nan), np.full(firsts[-1], -1)
        moment = np.arange(firsts[-1])
        step = 0 if stimulus is None else float(np.median(np.diff(stimulus.time)))
        for at, (start, _) in enumerate(trials.spans):
            own, middles = (
                slice(firsts[at], firsts[at] + sizes[at]),
                start + width * (np.arange(sizes[at]) + 0.5),
            )
            time[own] = middles + trials.origins[at]
            if trials.are_repeats and at:
                shown[own], moment[own] = shown[: sizes[at]], moment[: sizes[at]]
            elif stimulus is not None:
                shown[own] = _held(stimulus, trials.rows[at], middles, max(2.5 * step, width))
        trial = trials.of_spikes
        # The nudge keeps a spike on an edge from falling, by rounding, into the bin before.
        bins = np.floor((trials.times - trials.spans[trial, 0]) / width + 1e-9)
        is_inside = (trial >= 0) & (bins >= 0) & (bins < sizes[trial])
        record.note(
            f"Time is used from {trials.spans.min():.8g} to {trials.spans.max():.8g}, "
            f"in bins of {width:.4g}."
        )
        return cls(
            width,
            time,
            shown,
            moment,
            np.where(is_inside, bins + firsts[trial], -1).astype(np.int32),
        )

    @property
    def has_repeats(self) -> bool:
        return bool((self.moment != np.arange(len(self.moment))).any())

    def with_moments(self, moment: Indices) -> Self:
        return replace(self, moment=moment)


def _held(stimulus: Stimulus, rows: slice, times: Array, longest: float) -> Indices:
    """Return the row that holds at each time, or -1 where the last has ended or is too old."""
    own = np.arange(*rows.indices(len(stimulus.time)))
    own = own[np.argsort(stimulus.time[own], kind="stable")]
    row = own[(np.searchsorted(stimulus.time[own], times, "right") - 1).clip(0)]
    ends = stimulus.time[row] + longest if stimulus.stop is None else stimulus.stop[row]
    return np.where((stimulus.time[row] <= times) & (times < ends), row, -1)


def _usual_width(trains: SpikeTrains, stimulus: Stimulus | None, trials: Trials) -> float:
    spans = trials.spans[trials.of_spikes] if len(trials.spans) > 1 else trials.spans
    heard = np.count_nonzero((spans[:, 0] <= trials.times) & (trials.times < spans[:, 1]))
    rate = heard / len(trains.names) / np.diff(trials.spans).sum()
    if stimulus is None:
        return float(ROUND_NUMBERS[np.abs(np.log(ROUND_NUMBERS * rate / SPIKES_PER_BIN)).argmin()])
    if stimulus.stop is not None:
        return float(np.median(stimulus.stop - stimulus.time)) / 2
    values = stimulus.values
    if len(trials.spans) == 1:
        values = values[
            (trials.spans[0, 0] <= stimulus.time) & (stimulus.time < trials.spans[0, 1])
        ]
    scores = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-300)
    step = float(np.median(np.diff(stimulus.time)))
    for samples in ROUND_NUMBERS[ROUND_NUMBERS >= 1].astype(int):
        loss = ((scores[samples:] - scores[:-samples]) ** 2).mean(axis=0).max() / 2
        if (
            loss > LOSS_PER_BIN
            or 1.5 * samples * step * rate > SPIKES_PER_BIN
            or 10 * samples > len(values)
        ):
            break
    return float(samples * step)
