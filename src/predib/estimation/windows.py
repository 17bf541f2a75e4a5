"""Gaussian information between windows of a recorded signal, a lag apart."""

import math

import numpy as np

from predib.errors import InputError, TooLittleDataError
from predib.estimation.intervals import (
    BLOCKS,
    Estimate,
    block_edges,
    information_interval,
    jackknife,
)
from predib.estimation.offsets import offset_covariances
from predib.information import LN2, Array, Indices
from predib.joint.gaussian import GaussianJoint

MIN_WINDOWS, WINDOWS_PER_COORDINATE = 100, 20
ROWS_AT_ONCE = 10_000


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
        self._offsets, self._doubts = offset_covariances(centred, track)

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
            raise InputError(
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
        found = information_interval(value, float(variance) - 2 * null, null, freedom, BLOCKS)
        if self._doubts.any():
            # Each column's own share only, which keeps this a covariance and free of units.
            missing = self._summed(self._doubts * np.eye(self.signal.shape[1]), starts).clip(0)
            most = _joint((sums.sum(axis=0) + 2 * missing) / len(starts), size).information
            found = found._replace(high=found.high + max(most - joint.information, 0))
        return found, joint

    def _products(self, starts: Indices, lag: int) -> Array:
        offsets = [*range(self.width), *range(self.shift(lag), self.shift(lag) + self.width)]
        size = len(offsets) * len(self._columns)
        total = np.zeros((size, size))
        for part in np.split(starts, range(ROWS_AT_ONCE, len(starts), ROWS_AT_ONCE)):
            both = np.vstack([self._columns.take(part + offset, axis=1) for offset in offsets])
            total += both @ both.T
        # Centring a track also removes its own mean's share from every covariance. Put that back.
        return total + self._summed(self._offsets, starts)

    def _summed(self, by_track: Array, starts: Indices) -> Array:
        """Return what covariances of the tracks' offsets add to the products of these windows."""
        counts = np.bincount(self.track[starts])
        return np.tile(np.tensordot(counts, by_track[: len(counts)], 1), (2 * self.width,) * 2)


def _require_windows(count: int, needed: int, lag: int) -> None:
    if count < needed:
        raise TooLittleDataError(
            f"too little data: {count} unbroken windows at lag {lag}, where {needed} are needed; "
            "record longer, or use a shorter lag or window"
        )


def _joint(covariance: Array, size: int) -> GaussianJoint:
    return GaussianJoint(
        covariance[:size, :size], covariance[:size, size:], covariance[size:, size:]
    )
