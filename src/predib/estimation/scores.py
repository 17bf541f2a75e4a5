"""Normal scores: each column bent to a normal distribution, which leaves its information alone."""

from functools import lru_cache

import numpy as np
from scipy import special

from predib.information import Array

CHECKED_ROWS = 20_000
TURNS = (2 * np.pi, 360.0)


def normal_scores(values: Array, seed: int = 0) -> Array:
    """Return scores with mean 0 and variance 1. A column that is normal already is only scaled.

    Ties are broken at random. That adds noise of its own to each sample, and so no information.
    """
    random, scores = np.random.default_rng(seed), np.empty_like(values, dtype=float, order="F")
    for score, column in zip(scores.T, np.asfortranarray(values).T, strict=True):
        column = unwrapped(column)
        score[:] = (column - column.mean()) / (column.std() or 1)
        if not is_normal(score):
            order = np.argsort(column)
            if (np.diff(column[order]) == 0).any():
                shuffle = random.permutation(len(column))
                order = shuffle[np.argsort(column[shuffle], kind="stable")]
            score[order] = quantiles(len(column))
    return scores


@lru_cache(2)
def quantiles(count: int) -> Array:
    return special.ndtri((np.arange(count) + 0.5) / count)


def seam_of(column: Array) -> tuple[float, float]:
    """Return where an angle's samples are fewest, and a full turn. Others have a turn of 0."""
    span = np.ptp(column)
    if turn := next((turn for turn in TURNS if 0.99 * turn < span <= turn * (1 + 1e-6)), 0):
        counts, edges = np.histogram(column, 24)
        if counts.min() <= min(counts[0], counts[-1]) / 2:
            return float(edges[counts.argmin()] + turn / 48), turn
    return 0, 0


def unwrapped(column: Array, seam: tuple[float, float] | None = None) -> Array:
    """Move an angle's seam to where the samples are fewest. Other columns stay as they are."""
    place, turn = seam or seam_of(column)
    return np.where(column < place, column + turn, column) if turn else column


def is_normal(standard: Array) -> bool:
    """Say whether scores would differ from these values by no more than sampling error."""
    if np.abs(standard).max() > 6:  # one normal sample in 500 million lies further out
        return False
    sample = standard[:: 1 + len(standard) // CHECKED_ROWS]
    keeps = np.clip(sample[1:] @ sample[:-1] / len(sample), 0, 0.9999)
    independent = len(sample) * (1 - keeps**3) / (1 + keeps**3)  # as a third moment counts them
    # For normal samples this mean square is about 2.5 / n, and under 8 / n nearly always.
    misfit = float(np.mean((np.sort(sample) - quantiles(len(sample))) ** 2))
    return misfit < min(8 / float(independent), 0.03)
