"""An order of rows and columns that follows from their contents, so that no shuffle matters."""

import numpy as np
from scipy import sparse

from predib.information import Array, Indices, Sparse

MAX_WORK = 9e8  # power steps times filled cells


def in_own_order(channel: Sparse, prior: Array) -> tuple[Sparse, Indices, Indices]:
    """Sort p(future | past). States that lie along a line come out along it, heavier end first.

    Return it with the places that its rows and its columns had.
    """
    rows, columns = (np.arange(size) for size in channel.shape)
    if not _lies_along_a_line(channel):
        rows, columns = _by_contents(sparse.diags_array(prior) @ channel)
        along, across = _spectral_orders(_sorted(channel, rows, columns), prior[rows])
        rows, columns = rows[along], columns[across]
    if prior[rows] @ np.linspace(-1, 1, len(rows)) > 0:
        rows, columns = rows[::-1], columns[::-1]
    return _sorted(channel, rows, columns), rows, columns


def _sorted(channel: Sparse, rows: Indices, columns: Indices) -> Sparse:
    return channel[rows][:, columns].sorted_indices()


def _lies_along_a_line(rows: Sparse) -> bool:
    """Say whether each row predicts much as the last does, and a little further along."""
    steps = np.diff(rows @ np.arange(rows.shape[1]))
    if len(steps) < 8 or min(steps.max(), -steps.min()) > 1e-9:
        return False
    sampled = np.linspace(0, len(steps) - 1, 8).astype(int)
    return bool(np.median((rows[sampled] * rows[sampled + 1]).sqrt().sum(axis=1)) > 0.9)


def _by_contents(table: Sparse) -> tuple[Indices, Indices]:
    """Each row's key is a sum over its cells and their columns' keys, and each column's too."""
    roots, row_keys = (table / table.max()).sqrt(), np.zeros(table.shape[0])
    for _ in range(3):
        column_keys = np.cos(row_keys) @ roots
        row_keys = roots @ np.cos(column_keys)
    return np.argsort(row_keys, kind="stable"), np.argsort(column_keys, kind="stable")


def _spectral_orders(channel: Sparse, prior: Array) -> tuple[Indices, Indices]:
    """Order both sides along the most predictable function of the past, by power iteration."""
    backwards = channel.T
    marginal = backwards @ prior + 1e-10 / len(prior)
    scores = previous = np.random.default_rng(0).standard_normal(len(prior))
    # Momentum turns the thousands of power steps that a slow chain needs into about a hundred.
    for step in range(min(int(np.clip(MAX_WORK / channel.nnz, 30, 150)), 2 * len(prior))):
        ahead = scores + step / (step + 3) * (scores - previous)
        by_future = backwards @ (ahead * prior) / marginal
        following = channel @ by_future
        following -= prior @ following
        previous, scores = scores, following / (np.sqrt(prior @ following**2) + 1e-300)
    origins = backwards @ (np.argsort(np.argsort(scores)) * prior) / (backwards @ prior + 1e-300)
    return np.argsort(scores, kind="stable"), np.argsort(origins, kind="stable")
