"""Tracks made steady, and the joints of their windows."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, partial

import numpy as np

from predib.checks import require_whole, require_within
from predib.errors import TooLittleDataError
from predib.estimation import offsets
from predib.estimation.intervals import Estimate
from predib.estimation.levels import cut_at_jumps, has_slow_states
from predib.estimation.scores import normal_scores, unwrapped
from predib.estimation.steady import Steady, steady_position, steady_steps
from predib.estimation.wandering import Wandering, wandering
from predib.information import Array, Indices
from predib.joint.sample import FEWEST_SAMPLES, MAX_COORDINATES, SampleJoint

# Windows overlap, so past this many numbers little is lost by skipping some.
MOST_NUMBERS = 2_000_000
TRACK_FRAMES = 2**36  # more than any track has, and any lag


class Series:
    """Each column's positions, or its displacements, with all that is not signal taken out."""

    def __init__(
        self,
        values: Array,
        track: Indices,
        frame: Indices,
        columns: Sequence[str],
        motions: Sequence[Wandering],
    ) -> None:
        self.columns = columns
        self.by_steps = np.array([each.motion == "displacement" for each in motions])
        kept = np.ones(len(values), bool)
        if self.by_steps.any():
            kept[1:], kept[0] = (np.diff(track) == 0) & (np.diff(frame) == 1), False
            steps = np.diff(values, axis=0, prepend=values[:1])
            values = np.where(self.by_steps, steps, values)
        self.too_short = 0
        may_shift = ~self.by_steps & [not each.has_states for each in motions]
        if track[-1] and may_shift.any():
            positions = values[:, may_shift]
            if offsets.means_differ(positions, track).any():
                shows = offsets.shows_its_mean(offsets.centre(positions, track), track)
                self.too_short, kept = int(np.count_nonzero(~shows)), kept & shows
        if (count := np.count_nonzero(kept)) < FEWEST_SAMPLES:
            raise TooLittleDataError(
                f"too little data: {count} usable samples, where {FEWEST_SAMPLES} are needed"
            )
        self.track, self.frame = _renumbered(track[kept]), frame[kept]
        self._slots = self.track * TRACK_FRAMES + self.frame
        self._steady = [
            steady_steps(column, self.track)
            if by_steps
            else Steady(column)
            if each.has_states
            else steady_position(column, self.track, self.frame, each.trend_frames)
            for column, each, by_steps in zip(
                np.ascontiguousarray(values[kept].T), motions, self.by_steps, strict=True
            )
        ]
        self.values = np.array([each.values for each in self._steady]).T
        self.estimate = cache(self._estimate)

    @property
    def signal(self) -> str:
        if self.by_steps.all():
            return "displacement"
        return "mixed" if self.by_steps.any() else "position"

    @property
    def removed(self) -> dict[str, list[str]]:
        """The columns from which each thing was removed."""
        found = defaultdict(list)
        for name, each in zip(self.columns, self._steady, strict=True):
            for what in each.removed:
                found[what].append(name)
        return found

    @cached_property
    def scores(self) -> Array:
        scores = normal_scores(self.values)
        for score, each in zip(scores.T, self._steady, strict=True):
            if each.by_track is not None:
                score[:] = each.by_track
        return scores

    def pairs(self, shift: int) -> tuple[Indices, Indices]:
        """Return the rows of all samples of one track that are so many frames apart."""
        slots = self._slots
        if self._is_unbroken and not self.track[-1]:
            return np.arange(len(slots) - shift), np.arange(shift, len(slots))
        if self._is_unbroken:
            first = np.flatnonzero(self.track[shift:] == self.track[: max(len(slots) - shift, 0)])
            return first, first + shift
        second = np.searchsorted(slots, slots + shift).clip(max=len(slots) - 1)
        first = np.flatnonzero(slots[second] == slots + shift)
        return first, second[first]

    def joint(self, lag: int, window: int = 1) -> SampleJoint:
        lag, window = require_whole("lag", lag, 1), require_whole("window", window, 1)
        size = 2 * window * len(self.columns)
        require_within("2 x window x columns", size, MAX_COORDINATES, "use fewer")
        # Neighbouring steps share a sample, whose noise would pass for prediction: skip a step.
        first, second = self.pairs(
            min(window - 1 + lag + int(self.by_steps.all()), TRACK_FRAMES // 2)
        )
        delays = self.by_steps * int(not self.by_steps.all())
        if window > 1 or delays.any():
            is_whole = self._starts(window)[first] & self._starts(window + delays.max())[second]
            first, second = first[is_whole], second[is_whole]
        if (every := min(len(first) * size / MOST_NUMBERS, 0.618 * window)) > 1:
            kept = np.arange(0, len(first) - 1, every).astype(np.intp)  # in step with no period
            first, second = first[kept], second[kept]

        def sides(values: Array) -> tuple[Array, Array]:
            return _windows(values, first, window, 0 * delays), _windows(
                values, second, window, delays
            )

        shorter = 2 ** math.ceil(math.log2(window) - 1)
        joint = SampleJoint.of_windows(
            sides(self.values),
            sides(self.scores),
            self.track[first],
            partial(self.estimate, lag, shorter) if window > 1 else None,
        )
        joint.inferred = math.hypot(*(each.inferred for each in self._steady))
        joint.columns = (*self.columns,) * window
        return joint

    def _estimate(self, lag: int, window: int) -> Estimate:
        return self.joint(lag, window).estimate

    @cached_property
    def _is_unbroken(self) -> bool:
        return bool((np.diff(self.frame)[np.diff(self.track) == 0] == 1).all())

    def _starts(self, width: int) -> np.ndarray:
        """Mark the rows that start so many frames in a row."""
        ends = np.r_[self._slots[width - 1 :], np.full(width - 1, -1)][: len(self._slots)]
        return ends - self._slots == width - 1


def motions_of(values: Array, track: Indices, frame: Indices) -> tuple[list[Wandering], Indices]:
    """Return how each column moves, and the tracks, cut wherever the baseline jumps."""
    values = np.array([unwrapped(column) for column in np.ascontiguousarray(values.T)]).T
    track = cut_at_jumps(values, track)
    run = np.r_[0, ((np.diff(track) != 0) | (np.diff(frame) != 1)).cumsum()]

    def within(groups: Indices) -> list[Wandering]:
        centred = offsets.centre(values, groups) if groups[-1] else values
        if groups[-1] and len(groups) > 100 * groups[-1]:  # so that fast tracks outvote no others
            steps = np.abs(np.diff(centred, axis=0, prepend=centred[:1]))
            steps[1:][np.diff(groups) != 0] = 0
            centred /= offsets.group_means(steps, groups)[groups] + 1e-300
        judged = zip(wandering(offsets.drawn_in(centred), groups, frame), values.T, strict=True)
        states = Wandering("position", has_states=True)
        return [states if has_slow_states(column, groups) else own for own, column in judged]

    if run[-1] > track[-1] and offsets.jumps_at_gaps(values, track, run):
        by_run = within(run)
        if all(each.motion == "position" for each in by_run):
            return by_run, run
    return within(track), track


def _renumbered(track: Indices) -> Indices:
    return np.r_[0, (np.diff(track) != 0).cumsum()][: len(track)]


def _windows(values: Array, starts: Indices, width: int, delays: Indices) -> Array:
    """Return a row for each start: the columns of its first sample, then of its second, and on."""
    if width == 1 and not delays.any() and len(starts) and starts[-1] - starts[0] < len(starts):
        return values[starts[0] : starts[-1] + 1]
    windows = np.empty((width, values.shape[1], len(starts)))
    for age in range(width):
        rows = starts + age, starts + age + 1
        for column, delay, into in zip(values.T, delays, windows[age], strict=True):
            column.take(rows[delay], out=into, mode="clip")
    return windows.reshape(width * values.shape[1], -1).T
