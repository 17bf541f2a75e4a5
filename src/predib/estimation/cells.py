"""Cells that points fall in, by their centres."""

import numpy as np
from scipy.cluster.vq import vq

from predib.estimation.offsets import group_means
from predib.information import Array, Indices

# With this many samples to a pair of cells, what cells blur and what they overfit are both small.
SAMPLES_PER_PAIR, MOST_CELLS = 4, 64
MEANS_STEPS = 10


def cell_count(samples: int) -> int:
    return int(min(np.sqrt(samples / SAMPLES_PER_PAIR), MOST_CELLS))


def cell_centres(points: Array, count: int) -> Array:
    """Return up to `count` centres: even shares of one column, or k-means of several."""
    if (
        len(np.unique(points[:1000], axis=0)) <= count
        and len(few := np.unique(points, axis=0)) <= count
    ):
        return few
    if points.shape[1] == 1:
        centres = np.quantile(points, (np.arange(count) + 0.5) / count, axis=0, method="lower")
        centres = np.unique(np.r_[centres, [points.min(axis=0), points.max(axis=0)]], axis=0)
    else:
        centres = np.random.default_rng(0).permutation(np.unique(points, axis=0))[:count]
        for _ in range(MEANS_STEPS):
            cell = np.unique(nearest(points, centres), return_inverse=True)[1]
            centres = group_means(points, cell)
    return centres[np.unique(nearest(points, centres))]


def nearest(points: Array, centres: Array) -> Indices:
    if centres.shape[1] == 1:  # in rising order
        return np.searchsorted((centres[1:, 0] + centres[:-1, 0]) / 2, points[:, 0])
    return vq(points, centres, check_finite=False)[0].astype(np.intp)
