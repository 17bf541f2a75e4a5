"""The information in one table of counts, with its bias removed and its variance.

Entropies allow for labels not yet seen, by the large-sample form of Chao, Wang and Jost (2013).
For series, a block jackknife also removes the bias of samples that repeat their neighbours.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from predib.compiled import compiled
from predib.estimation.intervals import block_edges, jackknife
from predib.estimation.labels import paired
from predib.information import Array, Indices, Matrix, xlogx

# Information is the sum of these multiples of the entropies of pairs, of rows and of columns.
SIGNS = np.array([-1, 1, 1])
SMALL_TERMS = xlogx(np.arange(1024.0))  # looked up, since most counts are small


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


def of_series(first: Indices, second: Indices, pairs: Indices | None = None) -> Statistic:
    """Return the statistic of two aligned series. `pairs` labels them together."""
    total, edges = len(first), np.array(block_edges(len(first)))
    series = paired(first, second) if pairs is None else pairs, first, second
    tallies = [
        _tally(each.astype(np.uint32, copy=False), int(each.max()) + 1, edges) for each in series
    ]
    counts = [each[each > 0].astype(float) for each, _ in tallies]
    sums = np.array([xlogx(each).sum() for each in counts])
    left_out = [
        _raw(sums - [lost[block] for _, lost in tallies], total - (stop - start))
        for block, (start, stop) in enumerate(edges)
    ]
    bias, variance = jackknife(_raw(sums, total), np.array(left_out))
    # The entropies already allow for the bias that leaving out single samples would find.
    independent = (_one_out(np.array([total])) - SIGNS @ [*map(_one_out, counts)]) / total
    found = _statistic(counts, variance)
    return found._replace(value=found.value - (bias - independent))


@compiled
def _tally(labels: Indices, kinds: int, edges: Indices) -> tuple[np.ndarray, Array]:
    """Return each label's count n, and how far the sum of n ln n falls without each block."""
    counts, inside = np.zeros(kinds, np.uint32), np.zeros(kinds, np.uint32)
    for label in labels:
        counts[label] += 1
    lost = np.zeros(len(edges))
    for block in range(len(edges)):
        part, fall = labels[edges[block, 0] : edges[block, 1]], 0.0
        for label in part:
            inside[label] += 1
        for label in part:
            if inside[label]:
                had, left = counts[label], counts[label] - inside[label]
                if had < len(SMALL_TERMS):
                    fall += SMALL_TERMS[had] - SMALL_TERMS[left]
                else:
                    fall += had * math.log(had) - left * math.log(max(left, 1))
                inside[label] = 0
        lost[block] = fall
    return counts, lost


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
