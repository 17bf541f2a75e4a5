"""Whether each column returns to a mean, wanders like a walk, or rides on a slow trend.

The evidence is the Allan variance: the mean squared difference between neighbouring stretches of
each length, pooled over tracks. No track's offset enters it. With the length, it falls for white
noise, rises for a walk, and rises and then falls for a signal with a finite memory.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy import special

from predib.information import Array, Indices

type Motion = Literal["position", "displacement", "unclear"]

# Twice the log likelihood ratio that 1 walk in 500, and 1 in 15, passes by chance.
CLEAR, SUGGESTIVE = 10.0, 3.3
JUDGED_SCALES = 8  # the longest; shorter ones tell of inertia and blur, not of confinement
MOST_FREEDOM = 2_000  # so that no model is held to better than 3%
# A fall that ends sooner is as likely to be a walk's localisation noise.
SHORTEST_DIP, DIP = 16, 0.7
SUBDIFFUSION = np.linspace(0.3, 0.9, 7)[:, None]  # exponents of a walk that spreads slowly
CHANCE = 0.005


@dataclass(frozen=True)
class Allan:
    """By scale, and then by column."""

    lengths: Array  # frames from the middle of one stretch to the next
    white: Array  # the variance that unit white noise would give
    variances: Array
    freedom: Array


@dataclass(frozen=True)
class Wandering:
    motion: Motion
    trend_frames: float | None = None  # changes slower than this are a trend
    has_states: bool = False  # which all tracks share, so that none has an offset


def wandering(values: Array, track: Indices, frame: Indices) -> list[Wandering]:
    """Judge each column. Outliers should have been drawn in."""
    allan = allan_variances(values, track, frame)
    span = np.median(np.bincount(track)[track]) * np.diff(frame)[np.diff(track) == 0].mean()
    return [_judged(allan, column, span) for column in range(values.shape[1])]


def readings_of(motions: list[Wandering], signal: str) -> list[list[Wandering]]:
    """Return one way to read all the columns, or two if some are unclear."""
    if signal == "displacement":
        return [[Wandering("displacement")] * len(motions)]
    if signal == "position":
        return [[replace(each, motion="position") for each in motions]]
    seen = {each.motion for each in motions}
    if "unclear" not in seen:
        return [motions]
    # Up to three columns are taken for the coordinates of one thing, which move alike.
    is_one_thing = len(motions) <= 3 and not {"position", "displacement"} <= seen
    as_steps = [
        Wandering("displacement") if is_one_thing or each.motion == "unclear" else each
        for each in motions
    ]
    as_places = [Wandering("position") if each.motion == "unclear" else each for each in motions]
    return [as_steps] if is_one_thing and "displacement" in seen else [as_places, as_steps]


def allan_variances(values: Array, track: Indices, frame: Indices) -> Allan:
    """Halve each track again and again, and pool the differences between halves by octave."""
    sums = np.zeros((len(values) + 1, values.shape[1]), order="F")
    np.subtract(values, values[0], out=sums[1:]).cumsum(axis=0, out=sums[1:])
    times = np.r_[0, frame.cumsum()]
    edges = np.r_[0, np.flatnonzero(np.diff(track)) + 1, len(track)]
    starts, stops = edges[:-1], edges[1:]
    totals = np.zeros((64, 3 + 2 * values.shape[1]))
    while (is_long := stops - starts > 1).any():
        # Past this many, more stretches of one length add nothing to the evidence.
        every = 1 + is_long.sum() // (2 * MOST_FREEDOM)
        starts, stops = starts[is_long][::every], stops[is_long][::every]
        middles = (starts + stops) // 2
        left, right = middles - starts, stops - middles
        lengths = (times[stops] - times[middles]) / right - (times[middles] - times[starts]) / left
        later = (sums[stops] - sums[middles]) / right[:, None]
        squares = (later - (sums[middles] - sums[starts]) / left[:, None]) ** 2
        terms = np.c_[np.ones(len(left)), lengths, 1 / left + 1 / right, squares, squares**2]
        octaves = np.rint(np.log2(lengths)).astype(int)
        for octave in np.unique(octaves):
            totals[octave] += terms[octaves == octave].sum(axis=0)
        starts, stops = np.r_[starts, middles], np.r_[middles, stops]
    totals = totals[totals[:, 0] > 0]
    counts, (squares, fourths) = totals[:, :1], np.hsplit(totals[:, 3:], 2)
    # Heavy tails, and tracks of unequal speed, count for fewer than their number.
    freedom = np.minimum(3 * squares**2 / (fourths + 1e-300), counts).clip(1, MOST_FREEDOM)
    lengths, white = (totals[:, 1:3] / counts).T
    return Allan(lengths, white, squares / counts + 1e-300, freedom)


def _judged(allan: Allan, column: int, span: float) -> Wandering:
    variances, freedom = allan.variances[:, column], allan.freedom[:, column]
    if (scales := len(variances)) < 2:
        return Wandering("unclear")
    least, most = (variances * freedom / special.chdtri(freedom, p) for p in (0.01, 0.99))
    has_fallen = most < DIP * np.maximum.accumulate(least)

    def position(is_past_memory: np.ndarray) -> Wandering:
        dips = np.flatnonzero(is_past_memory & (allan.lengths >= SHORTEST_DIP))
        trend = _trend_frames(allan, column, dips[most[dips].argmin()]) if len(dips) else None
        return Wandering("position", trend)

    if (has_fallen & (allan.lengths >= SHORTEST_DIP)).any():
        return position(has_fallen)
    not_white, confined, memory, is_spreading = _evidence(allan, column, scales)
    if not_white < CLEAR or (memory < span / 3 and confined > CLEAR and not is_spreading):
        return position(allan.lengths > 4 * memory)
    # A trend spoils only the longest scales, so a finite memory may show without them.
    for last in range(scales - 2, max(scales - 6, 0), -1):
        _, evidence, shorter, _ = _evidence(allan, column, last + 1)
        if evidence > CLEAR and allan.lengths[last] > max(4 * shorter, SHORTEST_DIP):
            return position(allan.lengths > 4 * shorter)
    if (memory < span / 3 and confined > SUGGESTIVE) or (memory < span and confined > CLEAR):
        return Wandering("unclear")
    return Wandering("displacement")


def _evidence(allan: Allan, column: int, stop: int) -> tuple[float, float, float, bool]:
    """Return twice the log odds of a walk over white noise, and of the best memory over a walk.

    Also return that memory, and whether subdiffusion, which never settles, fits better still.
    """
    judged = slice(max(stop - JUDGED_SCALES, 0), stop)
    lengths, white = allan.lengths[judged], allan.white[judged]
    variances, freedom = allan.variances[judged, column], allan.freedom[judged, column]
    memories = lengths[-1] * np.geomspace(1e-3, 30, 46)
    noises = np.r_[0, np.geomspace(1e-3, 1e3, 37)][:, None] * white / white[0]

    def misfit(shapes: Array) -> Array:
        """Return -2 log likelihood, with the best share of white noise and the best scale."""
        expected = (shapes / shapes[..., :1])[..., None, :] + noises
        scale = (variances / expected) @ freedom / freedom.sum()
        return (np.log(scale[..., None] * expected) @ freedom).min(axis=-1)

    walk, confined = misfit(2 * lengths + 1 / lengths), misfit(_confined(lengths, memories))
    is_spreading = bool(misfit(lengths**SUBDIFFUSION).min() < confined.min() - SUGGESTIVE)
    memory = memories[confined.argmin()]
    return float(misfit(white) - walk), float(walk - confined.min()), memory, is_spreading


def _confined(lengths: Array, memories: Array) -> Array:
    """Return the Allan variance of a first-order autoregression, by memory and length."""
    keeps = np.exp(-1 / memories)[:, None]
    lost = 1 - keeps**lengths
    return (lengths * (1 - keeps**2) - keeps * lost * (2 + lost)) / lengths**2


def _trend_frames(allan: Allan, column: int, dip: int) -> float | None:
    """Return a length that parts a signal from its trend, if the variance stops falling."""
    variances, freedom = allan.variances[dip:, column], allan.freedom[dip:, column]
    # Without a trend it falls as 1 / length, or up to half as far while the memory still tells.
    steady = 2 * variances[0] * allan.lengths[dip] / allan.lengths[dip:]
    chances = special.fdtrc(freedom, freedom[0], variances / steady)
    return 4 * float(allan.lengths[dip]) if chances.min() < CHANCE else None
