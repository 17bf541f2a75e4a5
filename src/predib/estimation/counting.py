"""The information in one table of counts, with its bias removed and its variance.

Entropies allow for labels not yet seen, by the large-sample form of Chao, Wang and Jost (2013).
For series, a block jackknife also removes the bias of samples that repeat their neighbours.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from predib.estimation.intervals import block_edges, jackknife
from predib.information import Array, Indices, Matrix, xlogx

# Information is the sum of these multiples of the entropies of pairs, of rows and of columns.
SIGNS = np.array([-1, 1, 1])


class Statistic(NamedTuple):
    value: float  # nats
    variance: float  # by the jackknife
    raw: float  # with no correction
    singles: float  # share of the samples whose pair occurs once
    cells: float
    freedom: float


def of_table(counts: Matrix) -> Statistic:
    """Return the statistic of independent pairs."""
    table = sparse.coo_array(counts)
    filled = table.data > 0
    rows, columns, cells = table.row[filled], table.col[filled], table.data[filled]
    by_row, by_column = np.bincount(rows, cells), np.bincount(columns, cells)
    influence = _influence(by_row)[rows] + _influence(by_column)[columns] - _influence(cells)
    centred = influence - cells @ influence / cells.sum()
    return _statistic([cells, by_row, by_column], cells @ centred**2 / cells.sum() ** 2)


def of_series(first: Indices, second: Indices) -> Statistic:
    """Return the statistic of two aligned series."""
    total, width = len(first), int(second.max()) + 1
    pairs = np.multiply(first, width, dtype=np.int64)
    pairs += second
    labels, cells = _tally(pairs)
    counts: list[np.ndarray] = [
        cells,
        np.bincount(labels // width, cells),
        np.bincount(labels % width, cells),
    ]
    sums, left_out = np.array([xlogx(each).sum() for each in counts]), []
    for start, stop in block_edges(total):
        own, fewer = _tally(pairs[start:stop])
        before = [cells[np.searchsorted(labels, own)], *counts[1:]]
        rows, columns = np.divmod(own, width)
        gone = [fewer, np.bincount(rows, fewer, len(counts[1])), np.bincount(columns, fewer, width)]
        lost = [
            (xlogx(had) - xlogx(had - less)).sum() for had, less in zip(before, gone, strict=True)
        ]
        left_out.append(_raw(sums - lost, total - (stop - start)))
    bias, variance = jackknife(_raw(sums, total), np.array(left_out))
    # The entropies already allow for the bias that leaving out single samples would find.
    independent = (_one_out(np.array([total])) - SIGNS @ [*map(_one_out, counts)]) / total
    found = _statistic(counts, variance)
    return found._replace(value=found.value - (bias - independent))


def _tally(labels: Indices) -> tuple[Indices, Indices]:
    """Return the labels that occur, rising, and their counts."""
    if labels.max() > 2 * len(labels):
        return np.unique(labels, return_counts=True)
    counts = np.bincount(labels)
    return (seen := np.flatnonzero(counts)), counts[seen]


def _statistic(counts: list[Array], variance: float) -> Statistic:
    cells, by_row, by_column = counts
    total = cells.sum()
    return Statistic(
        value=float(SIGNS @ [_entropy(each) for each in counts]),
        variance=variance,
        raw=_raw(np.array([xlogx(each).sum() for each in counts]), total),
        singles=_rarities(cells)[0] / total,
        cells=len(cells),
        freedom=float((np.count_nonzero(by_row) - 1) * (np.count_nonzero(by_column) - 1)),
    )


def _raw(sums: Array, total: float) -> float:
    return math.log(total) - float(SIGNS @ sums) / total


def _entropy(counts: Array) -> float:
    total, several = counts.sum(), counts[counts > 1]
    once, twice = _rarities(counts)
    seen = several @ special.digamma(several) - once * np.euler_gamma
    return special.digamma(total) - (seen - _unseen(once, twice)) / total


def _influence(counts: Array) -> Array:
    """Return the jackknife's influence on the entropy of one sample from each label."""
    once, twice = _rarities(counts)
    terms, fewer = (n * special.digamma(np.maximum(n, 1)) for n in (counts, counts - 1))
    # Taking a sample from a label seen once, twice or three times changes the tally of rare ones.
    changes = [(0, 0), (-1, 0), (1, -1), (0, 1), (0, 0)]
    unseen = np.array([_unseen(once + a, twice + b) for a, b in changes])
    return fewer - terms - unseen[np.minimum(counts, 4).astype(int)]


def _rarities(counts: Array) -> tuple[int, int]:
    return int(np.count_nonzero(counts == 1)), int(np.count_nonzero(counts == 2))


def _unseen(once: int, twice: int) -> float:
    """Return the sample size times the entropy that hides in labels not yet seen."""
    if once < 2:
        return 0.0
    typical_count = min(2 * (max(twice, 0) + 1) / (once - 1), 500)
    return once * math.exp(typical_count) * special.exp1(typical_count)


def _one_out(counts: Array) -> float:
    several = counts[counts > 1]
    return float(several @ ((several - 1) * np.log1p(-1 / several))) + counts.sum()
