"""Each track's offset: whether the signal has one, and what removing it costs."""

import math

import numpy as np

from predib.estimation.intervals import BLOCKS
from predib.information import Array, Indices

SHORTEST_TRACK = 4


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
    longer it is. The threshold is beyond about one walk in a thousand. Measurement noise raises the
    score too, so it is taken again from neighbouring pieces' covariances, which noise leaves alone.
    """
    lengths, typical = typical_length(track)
    if not (is_long := lengths >= typical).all():  # fragments would outvote the rest
        centred, track = centred[is_long], np.unique(track[is_long], return_inverse=True)[1]
    count = min(64, np.bincount(track).max())
    means, sizes = group_means(centred, pieces(track, count))
    means, owner = means[sizes > 0], np.flatnonzero(sizes) // count
    near, far = (
        ((means[lag:] - means[:-lag])[owner[lag:] == owner[:-lag]] ** 2).mean(axis=0)
        for lag in (1, 2)
    )
    per_track, spread, error = np.bincount(owner), (means**2).mean(axis=0), len(means) ** -0.5
    tracks = per_track.sum() ** 2 / (per_track @ per_track)
    least = (9 + 36 / math.sqrt(tracks)) / (per_track.mean() - 1)
    shared = spread - near / 2
    is_blurred_walk = (shared > 5 * error * spread) & (far - near + error * near < least * shared)
    return bool(((near > least * spread) & ~is_blurred_walk).all())


def jumps_at_gaps(values: Array, track: Indices, run: Indices) -> bool:
    """Say whether unbroken runs have offsets of their own, as when an id is used twice."""
    is_long = np.bincount(run)[run] >= SHORTEST_TRACK
    _, firsts, run = np.unique(run[is_long], return_index=True, return_inverse=True)
    if not (follows := np.diff(track[is_long][firsts]) == 0).any():
        return False
    values = values[is_long]
    halves = group_means(values, pieces(run, 2))[0]
    within = ((halves[1::2] - halves[::2]) ** 2).mean(axis=0)
    between = (np.diff(group_means(values, run)[0], axis=0)[follows] ** 2).mean(axis=0)
    varying = values[:, within > 0]
    # A smooth drift gives a ratio of 4, and a stationary signal about 1 / 2.
    return bool((between > 6 * within).any()) and returns_to_a_mean(centre(varying, run), run)


def offset_covariances(centred: Array, track: Indices) -> tuple[Array, Array]:
    """Estimate the covariance of each track's mean about its true offset, from its parts.

    That covariance is `a / T - b / T^2` for a track of length T. Differences between its halves,
    and between its quarters, give both terms. The second is also returned alone: where it is
    large, tracks are short against the signal's memory, and twice as much may be missing.
    """
    count = track.max() + 1

    def differences(parts: int) -> Array:
        means = group_means(centred, pieces(track, parts))[0]
        means = np.pad(means, ((0, count * parts - len(means)), (0, 0))).reshape(
            count, -1, 2, centred.shape[1]
        )
        gaps = (means[:, :, 1] - means[:, :, 0]) / 2
        return gaps.mT @ gaps / (parts // 2)

    halves = differences(2)
    # With few tracks the second term is too noisy to help, and could break positivity.
    second = (2 * halves - differences(4)) / 3 if count >= BLOCKS else 0 * halves
    return halves + second, second
