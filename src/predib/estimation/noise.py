"""Intrinsic and extrinsic noise from two reporters in each cell (Elowitz et al. 2002).

With each reporter scaled to mean 1, `intrinsic^2 = mean((c - y)^2) / 2` and
`extrinsic^2 = mean(c y) - 1`, and their sum is `total^2`.
"""

import numpy as np

from predib.information import Array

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


def bootstrap(cells: Array, draws: int, random: np.random.Generator) -> Array:
    """Return the squared noises of resamples of whole cells, each scaled anew."""
    features, count = _features(cells), len(cells)
    batch, moments = max(CELLS_AT_ONCE // count, 1), np.empty((draws, 5))
    offsets = count * np.arange(batch)[:, None]
    for start in range(0, draws, batch):
        # A resample is how often it drew each cell, and its moments are one matrix product.
        drawn = random.integers(count, size=(batch, count)) + offsets
        times = np.bincount(drawn.ravel(), minlength=batch * count).reshape(batch, count)
        moments[start : start + batch] = (times.astype(float) @ features)[: draws - start]
    return _from_moments(moments / count)


def normal_equivalents(cells: Array) -> Array:
    """Return how many normal cells would fix the variances within and between cells as well.

    A normal sample fixes a variance to a relative variance of 2 / n. Skewed or heavy-tailed cells
    fix it less well, by the variance of each cell's influence on it.
    """
    scaled = cells / cells.mean(axis=0) - 1
    squares = (scaled @ [[1, 1], [-1, 1]]) ** 2
    # A cell also moves the mean by which both variances are scaled.
    influence = squares / squares.mean(axis=0) - scaled.sum(axis=1, keepdims=True)
    return len(cells) * np.minimum(2 / influence.var(axis=0), 1)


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
