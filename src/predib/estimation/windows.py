"""Gaussian information between windows of a recorded signal, a lag apart."""

import math

import numpy as np

from predib.estimation.intervals import (
    BLOCKS,
    Estimate,
    TooLittleDataError,
    block_edges,
    information_interval,
    jackknife,
)
from predib.information import LN2, Array, Indices
from predib.joint.gaussian import GaussianJoint

MIN_WINDOWS, WINDOWS_PER_COORDINATE = 100, 20
ROWS_AT_ONCE = 10_000


def group_means(values: Array, groups: Indices) -> tuple[Array, Array]:
    """Return the mean of each group of rows, and its size."""
    sizes = np.bincount(groups).astype(float)
    sums = np.column_stack([np.bincount(groups, column) for column in values.T])
    return sums / np.maximum(sizes, 1)[:, None], sizes


def pieces(track: Indices, count: int) -> Indices:
    """Cut each track into `count` pieces, and return each sample's piece, numbered throughout."""
    sizes = np.bincount(track)
    position = np.arange(len(track)) - (sizes.cumsum() - sizes)[track]
    return track * count + position * count // sizes[track]


def centre(values: Array, track: Indices) -> Array:
    return values - group_means(values, track)[0][track]


def typical_length(track: Indices) -> tuple[Indices, float]:
    """Return the length of each sample's track, and the median of those."""
    lengths = np.bincount(track)[track]
    return lengths, float(np.median(lengths))


def shows_its_mean(centred: Array, track: Indices) -> np.ndarray:
    """Mark the samples of tracks that outlast the signal's memory, or are of a typical length."""
    lengths, typical = typical_length(track)
    within = (lengths >= typical)[1:] & (np.diff(track) == 0)
    change = (np.diff(centred, axis=0)[within] ** 2).mean(axis=0)
    memory = (4 * (centred[1:][within] ** 2).mean(axis=0) / (change + 1e-300) - 1).max()
    return lengths >= min(4 * memory, typical / 2)


def returns_to_a_mean(centred: Array, track: Indices) -> bool:
    """Say whether every column forgets where it was well within the length of a track.

    The means of up to 64 pieces of each track give von Neumann's ratio times the number of pieces.
    A random walk scores 4 to 6 on average, however long; a stationary signal scores more the
    longer it is. The threshold is beyond about one walk in a thousand.
    """
    lengths, typical = typical_length(track)
    if not (
        is_long := lengths >= typical
    ).all():  # fragments cannot tell, and would outvote the rest
        centred, track = centred[is_long], np.unique(track[is_long], return_inverse=True)[1]
    count = min(64, np.bincount(track).max())
    means, sizes = group_means(centred, pieces(track, count))
    means, owner = means[sizes > 0], np.flatnonzero(sizes) // count
    moves = (np.diff(means, axis=0)[np.diff(owner) == 0] ** 2).sum(axis=0)
    spreads, per_track = group_means(means**2, owner)
    tracks = per_track.sum() ** 2 / (per_track @ per_track)
    return bool((moves > (9 + 36 / math.sqrt(tracks)) * spreads.sum(axis=0)).all())


class Windows:
    """Pairs of windows within runs, of a signal centred on each track's mean or of its steps."""

    def __init__(
        self, centred: Array, track: Indices, run: Indices, width: int, by_steps: bool
    ) -> None:
        if by_steps:
            is_step = np.diff(run) == 0
            steps, run = np.diff(centred, axis=0)[is_step], run[1:][is_step]
            _require_windows(len(steps), MIN_WINDOWS, 1)
            # Steps have no offsets. A short track's mean step is its persistence, so that stays.
            centred, track = steps - steps.mean(axis=0), np.zeros(len(steps), np.intp)
        self.signal, self.track, self.run = centred, track, run
        self.width, self.by_steps = width, by_steps
        self._columns = np.ascontiguousarray(centred.T)
        self._offsets = _offset_covariances(centred, track)

    def shift(self, lag: int) -> int:
        """Return how many rows a future window starts after its past window does."""
        # Neighbouring steps share a sample, and its noise would pass for prediction.
        return self.width - 1 + lag + self.by_steps

    def starts(self, lag: int) -> Indices:
        """Return the first row of every past window whose whole span lies in one run."""
        span = self.shift(lag) + self.width - 1
        return np.flatnonzero(self.run[:-span] == self.run[span:])

    def estimate(self, lag: int) -> tuple[Estimate, GaussianJoint]:
        """Return the information at a lag, and the joint that the windows give."""
        starts, size = self.starts(lag), self.width * self.signal.shape[1]
        _require_windows(len(starts), max(MIN_WINDOWS, 2 * size * WINDOWS_PER_COORDINATE), lag)
        sums = np.array([self._products(starts[a:b], lag) for a, b in block_edges(len(starts))])
        joint = _joint(sums.sum(axis=0) / len(starts), size)
        left_out = np.array([_joint(rest, size).information for rest in sums.sum(axis=0) - sums])
        if np.isinf(left_out).any() or math.isinf(joint.information):
            raise ValueError(
                f"at lag {lag} the past fixes part of the future exactly, so the information is "
                "infinite; leave out columns that are times, or that are computed from other rows"
            )
        bias, variance = jackknife(LN2 * joint.information, LN2 * left_out)
        # Under independence the raw estimate is a chi-squared whose mean is that bias.
        freedom = len(joint.modes.predictable) ** 2
        faint = np.clip(
            bias, freedom / (2 * len(starts)), max(freedom * variance, freedom / len(starts))
        )
        null = 2 * float(faint) ** 2 / freedom
        value = LN2 * joint.information - float(bias)
        return information_interval(value, float(variance) - 2 * null, null, freedom, BLOCKS), joint

    def _products(self, starts: Indices, lag: int) -> Array:
        offsets = [*range(self.width), *range(self.shift(lag), self.shift(lag) + self.width)]
        size = len(offsets) * len(self._columns)
        total = np.zeros((size, size))
        for part in np.split(starts, range(ROWS_AT_ONCE, len(starts), ROWS_AT_ONCE)):
            both = np.vstack([self._columns.take(part + offset, axis=1) for offset in offsets])
            total += both @ both.T
        # Centring a track also removes its own mean's share from every covariance. Put that back.
        counts = np.bincount(self.track[starts])
        removed = np.tensordot(counts, self._offsets[: len(counts)], 1)
        return total + np.tile(removed, (2 * self.width, 2 * self.width))


def _require_windows(count: int, needed: int, lag: int) -> None:
    if count < needed:
        raise TooLittleDataError(
            f"too little data: {count} unbroken windows at lag {lag}, where {needed} are needed; "
            "record longer, or use a shorter lag or window"
        )


def _offset_covariances(centred: Array, track: Indices) -> Array:
    """Estimate the covariance of each track's mean about its true offset, from its parts.

    That covariance is `a / T - b / T^2` for a track of length T. Differences between its halves,
    and between its quarters, give both terms.
    """
    count = track.max() + 1

    def differences(parts: int) -> Array:
        means = group_means(centred, pieces(track, parts))[0]
        means = np.pad(means, ((0, count * parts - len(means)), (0, 0))).reshape(
            count, -1, 2, centred.shape[1]
        )
        gaps = (means[:, :, 1] - means[:, :, 0]) / 2
        return gaps.mT @ gaps / (parts // 2)

    halves, quarters = differences(2), differences(4)
    # With few tracks the second term is too noisy to help, and could break positivity.
    return (5 * halves - quarters) / 3 if count >= BLOCKS else halves


def _joint(covariance: Array, size: int) -> GaussianJoint:
    return GaussianJoint(
        covariance[:size, :size], covariance[:size, size:], covariance[size:, size:]
    )
