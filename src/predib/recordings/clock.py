"""Frame numbers from times that are written coarsely, or jitter, or skip dropped frames.

A guess at the interval turns each step in time into a number of frames. It is right if the times
then stay near a straight line in the frames, where a wrong count would make them wander from it.
"""

import numpy as np

from predib.errors import InputError
from predib.information import Array, Indices

# A frame counts as dropped only if the times stay late for so many samples on average.
LEVEL_SAMPLES = 8
# Wandering is judged over this many steps, in which one miscount in 300 adds up to a frame.
WANDER_STEPS = 1024
JUDGED_STEPS = 50_000


def frame_steps(intervals: Array, is_counter: bool = False) -> tuple[Indices, float]:
    """Return how many frames each interval between samples spans, and the time of one frame.

    A counter is exact. Raises InputError if the times are on no regular clock.
    """
    if not len(intervals) or 0 < intervals.max() < intervals.min() * (1 + 1e-3):
        return np.ones(len(intervals), np.intp), float(intervals.mean()) if len(intervals) else 1.0
    if not (positive := intervals[:JUDGED_STEPS][intervals[:JUDGED_STEPS] > 0]).size:
        raise InputError("the times never advance")
    shortest, usual = np.quantile(positive, [0.05, 0.5], method="lower")
    if is_counter and intervals.min() > 0:
        return np.rint(intervals / shortest).clip(1).astype(np.intp), float(shortest)

    judged = intervals[:JUDGED_STEPS]
    steady = judged[judged < 2.5 * usual].mean()
    for guess in (steady, usual, shortest) if intervals.min() > 0 else (steady,):
        step = guess
        for _ in range(3):
            frames = _count(judged, step)
            is_near = frames <= 3
            step = judged[is_near].sum() / max(int(frames[is_near].sum()), 1) or step
        errors = judged / step - frames
        # Any times fit a fine enough clock roughly, so one with many dropped frames must fit well.
        is_plausible = np.mean(frames == 1) > 0.85 or np.quantile(np.abs(errors), 0.9) < 0.35
        if is_plausible and _stays_in_step(errors[is_near], int((~is_near).sum())):
            return _count(intervals, step), float(step)
    # Intervals that each vary a little on their own, as a timed loop's do, are regular enough.
    misfit = np.abs(judged / usual - np.rint(judged / usual).clip(1))
    if intervals.min() > 0 and np.mean(misfit > 0.4) < 0.15:
        return np.rint(intervals / usual).clip(1).astype(np.intp), float(usual)
    raise InputError("the times are unevenly spaced; resample them onto a regular clock")


def is_coarse(intervals: Array) -> bool:
    """Say whether repeated times come from a clock that ticks more slowly than the frames.

    Such a clock puts now more and now fewer frames on a tick. As many rows at every time are as
    likely to be several tracks.
    """
    rows_per_tick = np.diff(np.flatnonzero(intervals > 0))
    if len(rows_per_tick) < 50 or np.bincount(rows_per_tick).max() > 0.98 * len(rows_per_tick):
        return False
    if np.ptp(np.quantile(rows_per_tick, [0.02, 0.98])) > 1:
        return False
    try:
        frame_steps(intervals)
    except InputError:
        return False
    return True


def _count(intervals: Array, step: float) -> Indices:
    lengths = intervals / step
    frames = np.ones(len(lengths), np.intp)
    long = np.flatnonzero(lengths > 1.4)
    # A late sample that the next ones make up for is jitter or rounding, and no dropped frame.
    tick = np.median(lengths[long]) if intervals.min() == 0 and len(long) else 1
    reach = int(LEVEL_SAMPLES * tick)
    is_gap = lengths > tick + 1.5  # beyond doubt, and so no evidence about its neighbours
    lateness = np.r_[0, np.cumsum(lengths - np.where(is_gap, np.rint(lengths), 1))]
    sums = np.r_[0, lateness.cumsum()]
    first, last = np.maximum(long + 1 - reach, 0), np.minimum(long + 1 + reach, len(lateness))
    before = (sums[long + 1] - sums[first]) / (long + 1 - first)
    after = (sums[last] - sums[long + 1]) / (last - long - 1)
    dropped = long[(after - before > 0.6) | is_gap[long]]
    frames[dropped] = np.rint(lengths[dropped] - (tick - 1)).clip(2)
    return frames


def _stays_in_step(errors: Array, gaps: int) -> bool:
    # A long gap's length is known only to a tick, so most spans should hold none.
    span = min(WANDER_STEPS, len(errors) // 8, max(len(errors) // (2 * gaps + 1), 32))
    if span < 4:
        return bool(len(errors)) and np.abs(errors).max() < 0.5
    total = errors.cumsum()
    wander = np.ptp(np.quantile(total[span:] - total[:-span], [0.2, 0.8]))
    return bool(wander <= 1.5 * np.ptp(np.quantile(errors, [0.002, 0.998])) / 2 + 0.5)
