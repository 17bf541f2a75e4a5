"""What sets tracks, or times, apart without being the signal: offsets, scales and trends.

Left in, each would pass for memory. Tracks are numbered from 0, with none empty, and in order.
"""

import numpy as np
from scipy import special

from predib.estimation.intervals import BLOCKS
from predib.information import Array, Indices

SHORTEST_TRACK = 4
CHANCE = 0.01  # of taking tracks that are alike for different, which costs only some precision


def group_means(values: Array, groups: Indices, count: int = 0) -> Array:
    sums = np.column_stack([np.bincount(groups, column, count) for column in values.T])
    return sums / np.maximum(np.bincount(groups, minlength=count), 1)[:, None]


def centre(values: Array, track: Indices) -> Array:
    return values - group_means(values, track)[track]


def drawn_in(values: Array) -> Array:
    """Return the values with outliers brought to within the span of the middle nine tenths."""
    low, high = np.quantile(values[:: 1 + len(values) // 5_000], [0.05, 0.95], axis=0)
    span = np.where(high > low, high - low, np.inf)
    return values.clip(low - span, high + span)


def pieces(track: Indices, counts: Indices) -> Indices:
    """Cut each track into its count of pieces, and return each sample's, numbered throughout."""
    sizes = np.bincount(track)
    position = np.arange(len(track)) - (sizes.cumsum() - sizes)[track]
    return (counts.cumsum() - counts)[track] + position * counts[track] // sizes[track]


def half_differences(values: Array, track: Indices, parts: int = 2) -> Array:
    """Return half the difference within each pair of parts, by track, pair and column."""
    count = track[-1] + 1
    means = group_means(values, pieces(track, np.full(count, parts)), count * parts)
    return np.diff(means.reshape(count, -1, 2, values.shape[1]), axis=2)[:, :, 0] / 2


def mean_errors(centred: Array, track: Indices) -> Array:
    """Return for each track an offset as large as the error of its mean, and unrelated to it.

    In a long track, half the difference between its halves is such an offset. In a short one the
    halves are still correlated, so it is enlarged; with few tracks that would only add noise.
    """
    halves = half_differences(centred, track)[:, 0]
    if len(halves) >= BLOCKS:
        halves *= np.sqrt([_shortfall(column, track) for column in centred.T])
    return halves * np.random.default_rng(0).choice([-1, 1], (len(halves), 1))


def _shortfall(column: Array, track: Indices) -> float:
    """Return the variance of a usual track's mean over that of half its halves' difference.

    Both are those of the autoregression plus white noise that best fits the squared changes.
    """
    length = int(np.median(np.bincount(track)[track]))
    lags = np.unique(np.geomspace(1, max(0.7 * length, 1), 10).astype(int))
    if len(lags) < 3:
        return 1.0
    changes = np.array(
        [np.mean((column[k:] - column[:-k])[track[k:] == track[:-k]] ** 2) / 2 for k in lags]
    )
    if not changes.all():
        return 1.0
    keeps = np.exp(-1 / np.geomspace(0.2, length / 2, 200))[:, None]
    shapes = np.stack([1 - keeps**lags, np.ones((len(keeps), len(lags)))], axis=-1)
    # Long lags are measured least well.
    terms, targets = shapes / (changes * lags**0.5)[:, None], lags**-0.5
    sizes = (np.linalg.pinv(terms) @ targets).clip(0)
    best = (((terms @ sizes[..., None])[..., 0] - targets) ** 2).sum(axis=1).argmin()

    def variance_of_mean(count: int) -> float:
        apart = np.arange(1, count)
        slow = 1 + 2 * ((1 - apart / count) * keeps[best] ** apart).sum()
        return float(sizes[best] @ [slow, 1]) / count

    whole = variance_of_mean(length)
    return max(whole / (variance_of_mean(length // 2) - whole + 1e-300), 1)


def means_differ(values: Array, track: Indices, ratio: float = 1) -> np.ndarray:
    """Mark columns whose tracks' means vary by more than `ratio` times their errors' variance."""
    means, sizes = group_means(values, track), np.bincount(track)
    if (count := len(sizes)) == 1:
        return np.zeros(values.shape[1], bool)
    between = sizes @ (means - sizes @ means / sizes.sum()) ** 2 / (count - 1)
    centred = values - means[track]
    within = sizes @ mean_errors(centred, track) ** 2 / count
    freedom = count
    if count < BLOCKS:  # few halves are a poor yardstick, and shorter parts a low but steady one
        parts = (half_differences(centred, track, 16) ** 2).mean(axis=1)
        within, freedom = sizes @ parts / 8 / count, 8 * count
    return between > max(ratio, special.fdtri(count - 1, freedom, 1 - CHANCE)) * within


def memory(centred: Array, track: Indices) -> Array:
    """Return how many samples count as one, in an autoregression with the same first step."""
    change = (np.diff(centred, axis=0)[np.diff(track) == 0] ** 2).mean(axis=0)
    return np.maximum(4 * (centred**2).mean(axis=0) / (change + 1e-300) - 1, 1)


def shows_its_mean(centred: Array, track: Indices) -> np.ndarray:
    """Mark the samples of tracks that outlast the signal's memory, or are of a typical length."""
    lengths = np.bincount(track)[track]
    is_long = lengths >= (typical := np.median(lengths))
    needed = min(4 * memory(centred[is_long], track[is_long]).max(), typical / 2)
    return lengths >= max(needed, min(SHORTEST_TRACK, typical))


def jumps_at_gaps(values: Array, track: Indices, run: Indices) -> bool:
    """Say whether unbroken runs have offsets of their own, as when an id is used twice."""
    is_long = np.bincount(run)[run] >= SHORTEST_TRACK
    _, firsts, run = np.unique(run[is_long], return_index=True, return_inverse=True)
    if not (follows := np.diff(track[is_long][firsts]) == 0).any():
        return False
    values = values[is_long]
    within = 4 * (half_differences(values, run) ** 2).mean(axis=(0, 1))
    between = (np.diff(group_means(values, run), axis=0)[follows] ** 2).mean(axis=0)
    # A smooth drift gives a ratio of 4, and a stationary signal about 1 / 2.
    return bool((between > 6 * within).any())


def trend(column: Array, track: Indices, frame: Indices, frames: float) -> Array:
    """Return straight lines through the means of stretches of about so many frames."""
    sizes = np.bincount(track)
    counts = np.minimum(np.rint(sizes / frames).clip(2), sizes).astype(np.intp)
    piece, first = pieces(track, counts), (counts.cumsum() - counts)[track]
    times, means = group_means(np.c_[frame, column], piece).T
    last = first + counts[track] - 1
    left = np.maximum(np.minimum(piece - (frame < times[piece]), last - 1), first)
    right = np.minimum(left + 1, last)
    slopes = (means[right] - means[left]) / np.maximum(times[right] - times[left], 1)
    return means[left] + slopes * (frame - times[left])
