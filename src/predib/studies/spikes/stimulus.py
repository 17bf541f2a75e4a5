"""The stimulus in each bin: as a state, as features, and as a repeat of another bin."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import fft

from predib.checks import require_within
from predib.errors import TooLittleDataError
from predib.estimation import discrete
from predib.estimation.cells import cell_centres, nearest
from predib.estimation.scores import normal_scores
from predib.information import Array, Indices
from predib.studies.record import Record
from predib.studies.spikes.options import Options
from predib.studies.spikes.timeline import Timeline

MAX_STATES = 512
CELLS_OF_ONE, CELLS_OF_SEVERAL, MOST_LABELS = 8, 20, 40  # for features that are not linear
# A repeating stimulus is periodic, and so predictable, if three harmonics hold this much of it.
PERIODIC = 0.9
SMOOTH = 0.2  # standard deviations a bin


@dataclass(frozen=True)
class Shown:
    state: np.ndarray  # -1 where there is no stimulus
    is_known: np.ndarray  # true also between presentations, when it is known that none is on
    values: Array  # by bin; for labels their numbers, with -1 for none
    features: np.ndarray
    linear: int  # how many of the features are normal scores

    @classmethod
    def of(cls, timeline: Timeline, options: Options) -> Self:
        stimulus, is_on = options.stimulus, timeline.shown >= 0
        values, state = stimulus.values[timeline.shown], np.full(len(is_on), -1, np.int32)
        is_known = is_on if stimulus.stop is None else np.isfinite(timeline.time)
        if is_on.sum() < discrete.MIN_SERIES:
            raise TooLittleDataError(f"too little data: the stimulus fills {is_on.sum()} bins")
        levels = len(stimulus.labels) or options.levels or (8 if values.shape[1] == 1 else 4)
        state[is_on] = discrete.symbols(values[is_on], levels)
        require_within(
            "the number of states", int(state.max()) + 1, MAX_STATES, "use fewer `levels`"
        )
        is_few = len(np.unique(values[is_on][:5000], axis=0)) <= CELLS_OF_ONE
        if stimulus.labels or stimulus.stop is not None or is_few:
            values, scores = state[:, None].astype(float), np.empty((is_known.sum(), 0))
            commonest = pd.Series(state[is_known]).value_counts().index[:MOST_LABELS]
            others = state[is_known, None] == commonest.to_numpy()
        else:
            scores = normal_scores(values[is_known])
            count = CELLS_OF_ONE if values.shape[1] == 1 else CELLS_OF_SEVERAL
            cell = nearest(scores, cell_centres(scores[:: 1 + len(scores) // 20_000], count))
            steps = np.diff(scores, axis=0, prepend=scores[:1])
            others = np.c_[cell[:, None] == np.unique(cell), np.linalg.norm(steps, axis=1)]
            if np.abs(steps).mean() < SMOOTH:  # then a place may matter in one direction only
                others = np.c_[others, others[:, :-1] * np.sign(steps[:, :1])]
        own = np.hstack([scores, others], dtype=np.float32)
        features = np.zeros((len(state), own.shape[1]), np.float32)
        features[is_known] = (own - own.mean(axis=0, dtype=float)) / (
            own.std(axis=0, dtype=float) + 1e-12
        )
        return cls(state, is_known, values, features, scores.shape[1])


def with_repeats_found(timeline: Timeline, options: Options, record: Record) -> Timeline:
    """Return the timeline with equal moments wherever the stimulus is played again."""
    values = options.stimulus.values[timeline.shown]
    is_on = timeline.shown >= 0
    if not timeline.has_repeats and (moment := _by_stretches(values, is_on)) is not None:
        timeline = timeline.with_moments(moment)
    if not timeline.has_repeats and (period := _period(values, is_on)):
        timeline = timeline.with_moments(np.arange(len(values)) % period)
    if not timeline.has_repeats:
        return timeline
    moments, firsts = np.unique(timeline.moment[is_on], return_index=True)
    once = values[is_on][firsts]
    power = np.sort((np.abs(fft.rfft(once - once.mean(axis=0), axis=0)) ** 2).sum(axis=1))
    if power[-3:].sum() > PERIODIC * power.sum():
        return timeline.with_moments(np.arange(len(values)))
    if len(moments) < discrete.MIN_SERIES:
        raise TooLittleDataError(
            f"too little data: the stimulus repeats after {len(moments)} bins, and so is only "
            f"that many samples, where {discrete.MIN_SERIES} are needed; use a longer one"
        )
    record.note(f"The stimulus repeats, so intervals resample its {len(moments):,} different bins.")
    return timeline


def _by_stretches(values: Array, is_on: np.ndarray) -> Indices | None:
    """Return moments, if long unbroken stretches of the stimulus are copies of earlier ones."""
    moment, firsts = np.arange(len(values)), dict[bytes, int]()
    for start, stop in np.flatnonzero(np.diff(np.r_[False, is_on, False])).reshape(-1, 2):
        if np.diff(values[start:stop], axis=0).any(axis=1).sum() >= 10:  # no single presentation
            first = firsts.setdefault(values[start:stop].tobytes(), start)
            moment[start:stop] += first - start
    return moment if (moment != np.arange(len(values)))[is_on].mean() > 0.4 else None


def _period(values: Array, is_on: np.ndarray) -> int | None:
    """Return the least shift, after the stimulus has first changed, that brings it back."""
    centred = (values - values[is_on].mean(axis=0)) / (values[is_on].std(axis=0) + 1e-300)
    size, half = fft.next_fast_len(2 * len(values), True), len(values) // 2 + 1
    power = (np.abs(fft.rfft(centred * is_on[:, None], size, axis=0)) ** 2).sum(axis=1)
    sums = fft.irfft(power, size)[:half]
    likeness = sums / sums[0] * len(values) / (len(values) - np.arange(half))
    is_back = (likeness > 0.9) & (np.minimum.accumulate(likeness) < 0.5)
    starts = np.flatnonzero(np.diff(np.r_[False, is_back, False])).reshape(-1, 2)
    for start, stop in starts[:20]:
        shift = int(start + likeness[start:stop].argmax())
        changes = (centred[shift:] - centred[:-shift])[is_on[shift:] & is_on[:-shift]]
        if (changes**2).mean() < 0.02:
            return shift
    return None
