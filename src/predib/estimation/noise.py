"""Intrinsic and extrinsic noise from two reporters in each cell (Elowitz et al. 2002).

With each reporter scaled to mean 1, `intrinsic^2 = mean((c - y)^2) / 2` and
`extrinsic^2 = mean(c y) - 1`, and their sum is `total^2`.
"""

import numpy as np
from scipy import special

from predib.information import Array, Indices

PARTS = ("intrinsic", "extrinsic", "total")
# Resampled cells held at once: few enough to stay in the processor's cache.
CELLS_AT_ONCE = 60_000
POSTERIOR_POINTS = 121


def signed_root(squares: Array) -> Array:
    """Return noise from its square. A negative covariance stays negative, and is never NaN."""
    return np.sign(squares) * np.sqrt(np.abs(squares))


def squared_noise(cells: Array) -> Array:
    """Return the three squared noises of an array of cells by two reporters."""
    return _from_moments(_features(cells).mean(axis=0))


def same_cells(cells: Array, labels: Indices) -> Indices | None:
    """Number the cells, if rows that share a label are alike, and not merely numbered anew."""
    cell = np.unique(labels, return_inverse=True)[1]
    if not 1 < (count := cell.max() + 1) < len(cells):
        return None
    level = (cells / cells.mean(axis=0)).sum(axis=1)
    means = (np.bincount(cell, level) / np.bincount(cell))[cell]
    ratio = means.var() / (count - 1) / ((level - means).var() / (len(cells) - count) + 1e-300)
    return cell if special.fdtrc(count - 1, len(cells) - count, ratio) < 0.01 else None


def bootstrap(
    cells: Array, draws: int, random: np.random.Generator, cell: Indices | None = None
) -> Array:
    """Return the squared noises of resamples of whole cells, each with all its rows."""
    features = np.c_[_features(cells), np.ones(len(cells))]
    if cell is not None:
        features = np.column_stack([np.bincount(cell, each) for each in features.T])
    count = len(features)
    batch, moments = max(CELLS_AT_ONCE // count, 1), np.empty((draws, 6))
    offsets = count * np.arange(batch)[:, None]
    for start in range(0, draws, batch):
        # A resample is how often it drew each cell, and its moments are one matrix product.
        drawn = random.integers(count, size=(batch, count)) + offsets
        times = np.bincount(drawn.ravel(), minlength=batch * count).reshape(batch, count)
        moments[start : start + batch] = (times.astype(float) @ features)[: draws - start]
    return _from_moments(moments[:, :-1] / moments[:, -1:])


def normal_equivalents(cells: Array, cell: Indices | None = None) -> Array:
    """Return how many normal cells would fix the variances within and between cells as well.

    A normal sample fixes a variance to a relative variance of 2 / n. Skewed or heavy-tailed cells
    fix it less well, by the variance of each cell's influence on it.
    """
    scaled = cells / cells.mean(axis=0) - 1
    squares = (scaled @ [[1, 1], [-1, 1]]) ** 2
    # A cell also moves the mean by which both variances are scaled.
    influence = squares / squares.mean(axis=0) - scaled.sum(axis=1, keepdims=True)
    influence -= influence.mean(axis=0)
    if cell is not None:
        influence = np.column_stack([np.bincount(cell, each) for each in influence.T])
    return len(cells) * np.minimum(2 * len(cells) / (influence**2).sum(axis=0), 1)


def posterior(cells: Array, worth: Array) -> tuple[Array, Array, Array]:
    """Return grids of intrinsic and extrinsic noise, and the posterior probability at each pair.

    Each cell's level is normal about a common mean, and each reporter normal about that level.
    The levels integrate out, leaving `c - y ~ N(0, 2 i^2)` and `(c + y) / 2 ~ N(1, e^2 + i^2 / 2)`.
    Priors are flat on the mean and on both noises; fitting two means costs two degrees of freedom.
    `worth` is the number of cells that each of those two terms counts as.
    """
    scaled = cells / cells.mean(axis=0)
    within, between = np.var(scaled @ [1, -1]) / 2, np.var(scaled @ [0.5, 0.5])
    reach = np.exp(np.array([-6, 6]) / np.sqrt(2 * min(worth)))
    intrinsic = np.sqrt(within) * np.linspace(reach[0], reach[1], POSTERIOR_POINTS)[:, None]
    widest = max(between, within / 2) * reach[1] ** 2 - (within / 2) * reach[0] ** 2
    narrowest = max(between * reach[0] ** 2 - (within / 2) * reach[1] ** 2, 0)
    extrinsic = np.linspace(np.sqrt(narrowest), np.sqrt(widest), POSTERIOR_POINTS)
    log_density = sum(
        -(count - 1) / 2 * np.log(variance) - count * seen / (2 * variance)
        for variance, seen, count in (
            (intrinsic**2, within, worth[0]),
            (extrinsic**2 + intrinsic**2 / 2, between, worth[1]),
        )
    )
    density = np.exp(log_density - np.max(log_density))
    return intrinsic[:, 0], extrinsic, density / density.sum()


def _features(cells: Array) -> Array:
    first, second = (cells / cells.mean(axis=0) - 1).T  # about 0, so that no digits cancel
    return np.column_stack([first, second, first**2, second**2, first * second])


def _from_moments(moments: Array) -> Array:
    first, second, first_square, second_square, product = moments.T
    extrinsic = (product - first * second) / ((1 + first) * (1 + second))
    total = (
        (first_square - first**2) / (1 + first) ** 2
        + (second_square - second**2) / (1 + second) ** 2
    ) / 2
    return np.stack([np.maximum(total - extrinsic, 0), extrinsic, total], axis=-1)
