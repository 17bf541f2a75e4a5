"""Mutual information between labels, from independent pairs or from two series.

Entropies are those of Chao, Wang and Jost (2013), which allow for labels not yet seen. For
series, a block jackknife also removes the bias that comes of samples repeating their neighbours.
The same statistic on shuffled or shifted data shows what bias remains, and the variance near 0.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse, special

from predib.checks import require_within
from predib.estimation.intervals import (
    BLOCKS,
    Estimate,
    TooLittleDataError,
    block_edges,
    information_interval,
    jackknife,
)
from predib.information import LN2, Array, Indices, Matrix, xlogx

SHUFFLES, SHIFTS = 60, 20
MIN_PAIRS, MIN_SERIES = 30, 200
# The most that may be pairs seen only once: past it, the estimate is mostly guesswork.
SPARSEST_PAIRS, SPARSEST_SERIES = 0.65, 0.2
MAX_SHUFFLED = 50_000_000


class Statistic(NamedTuple):
    value: float  # nats
    variance: float  # by the jackknife
    raw: float  # with no correction
    singles: float  # share of the samples whose pair occurs once
    cells: float
    freedom: int


class Null(NamedTuple):
    mean: Statistic
    variance: float


def words(symbols: Indices, length: int) -> Indices:
    """Return a label for each run of `length` symbols. Only runs that occur are numbered."""
    labels, covered = compact(symbols), 1
    while covered < length:
        shift = min(covered, length - covered)
        labels, covered = paired(labels[:-shift], labels[shift:]), covered + shift
    return labels


def paired(first: Indices, second: Indices) -> Indices:
    return compact(first * (second.max() + 1) + second)


def compact(labels: np.ndarray) -> Indices:
    return pd.factorize(labels)[0]


def levels(values: Array, count: int) -> Indices:
    """Cut values into about equally filled levels. Values that are already few stay apart."""
    distinct = pd.unique(values)
    if len(distinct) <= count:
        return np.searchsorted(np.sort(distinct), values)
    edges = np.quantile(values, np.arange(1, count) / count, method="lower")
    return np.searchsorted(np.unique(edges.clip(max=np.nextafter(values.max(), -np.inf))), values)


def table_information(counts: Matrix, seed: int = 0) -> tuple[Estimate, float]:
    """Return the information in a table of counts of independent pairs, and its raw value."""
    found, random = _from_table(counts), np.random.default_rng(seed)
    _require_enough(counts.sum(), MIN_PAIRS, found, SPARSEST_PAIRS)
    null = _null(_from_table(shuffled_table(counts, random)) for _ in range(SHUFFLES))
    return _estimate(found, null, 10**6), found.raw / LN2


def shift_null(first: Indices, second: Indices) -> Null:
    """Return the statistic on series slid far apart, which keeps each one's own memory."""
    _require_enough(len(first), MIN_SERIES, None, SPARSEST_SERIES)
    shares = 0.1 + 0.8 * (np.arange(SHIFTS) + np.random.default_rng(0).random(SHIFTS)) / SHIFTS
    return _null(_from_series(first, np.roll(second, int(share * len(first)))) for share in shares)


def series_information(
    first: Indices, second: Indices, null: Null | None = None
) -> tuple[Estimate, float]:
    """Return the information between two aligned series of labels, and its raw value."""
    _require_enough(len(first), MIN_SERIES, None, SPARSEST_SERIES)
    found = _from_series(first, second)
    _require_enough(len(first), MIN_SERIES, found, SPARSEST_SERIES)
    return _estimate(found, null or shift_null(first, second), BLOCKS), found.raw / LN2


def _require_enough(samples: float, fewest: int, found: Statistic | None, sparsest: float) -> None:
    if samples < fewest:
        raise TooLittleDataError(f"too little data: {samples:g} samples, where {fewest} are needed")
    if found and found.singles > sparsest:
        raise TooLittleDataError(
            f"too little data: {found.singles:.0%} of the samples are pairs seen only once; "
            "collect more, or use fewer labels or a shorter window"
        )


def _null(statistics: Iterable[Statistic]) -> Null:
    values = np.array([*statistics])
    return Null(Statistic(*values.mean(axis=0)), values[:, 0].var(ddof=1))


def _estimate(found: Statistic, null: Null, blocks: int) -> Estimate:
    # Dependence fills fewer cells than independence does, and has that much less of its trouble.
    sparseness = min(found.singles / (null.mean.singles + 1e-12), 1)
    spread = min(found.cells / null.mean.cells, 1)
    value = found.value - sparseness * null.mean.value
    signal = found.variance - spread * null.mean.variance
    estimate = information_interval(value, signal, spread * null.variance, found.freedom, blocks)
    # Unseen pairs may be more uneven than the correction takes them to be, which only ever
    # flatters. The null measures that at independence; away from it, the low end makes room.
    doubt = 0.5 * found.singles * min(estimate.value / (estimate.value + 1), 1 - sparseness / 2)
    return estimate._replace(low=max(estimate.low - doubt, 0))


def shuffled_table(counts: Matrix, random: np.random.Generator) -> Matrix:
    """Return the counts that pairing the same labels at random would give."""
    rows, columns = (counts.sum(axis=axis).astype(np.int64) for axis in (1, 0))
    if len(rows) * len(columns) < rows.sum() / 10 and rows.sum() > 20_000:
        from scipy.stats import random_table  # slow to import, and needed only here

        return sparse.csr_array(random_table(rows, columns).rvs(random_state=random))
    require_within("the total count", rows.sum(), MAX_SHUFFLED, "use fewer labels")
    first, second = (np.repeat(np.arange(len(each)), each) for each in (rows, columns))
    return sparse.csr_array(
        (np.ones(len(first)), (first, random.permutation(second))), counts.shape
    )


def _from_table(counts: Matrix) -> Statistic:
    cells = sparse.coo_array(counts)
    filled = cells.data > 0
    return _from_cells(cells.row[filled], cells.col[filled], cells.data[filled].astype(float))


def _from_cells(rows: Indices, columns: Indices, counts: Array) -> Statistic:
    total, by_row, by_column = counts.sum(), np.bincount(rows, counts), np.bincount(columns, counts)
    (row, row_pull), (column, column_pull), (both, pull) = map(
        _entropy, (by_row, by_column, counts)
    )
    influence = row_pull[rows] + column_pull[columns] - pull
    variance = counts @ (influence - counts @ influence / total) ** 2 / total**2
    freedom = (np.count_nonzero(by_row) - 1) * (np.count_nonzero(by_column) - 1)
    raw, singles = _raw(counts, by_row, by_column), np.count_nonzero(counts == 1) / total
    return Statistic(row + column - both, variance, raw, singles, len(counts), int(freedom))


def _entropy(counts: Array) -> tuple[float, Array]:
    """Return the entropy, and the jackknife's influence on it of one sample from each label."""
    total, (once, twice) = counts.sum(), (np.count_nonzero(counts == n) for n in (1, 2))
    terms, fewer = (n * special.digamma(np.maximum(n, 1)) for n in (counts, counts - 1))
    unseen = _unseen(once, twice)
    without = [_unseen(once - 1, twice), _unseen(once + 1, twice - 1), _unseen(once, twice + 1)]
    after = np.array([unseen, *without, unseen])[np.minimum(counts, 4).astype(int)]
    return special.digamma(total) - (terms.sum() - unseen) / total, fewer - terms - after


def _unseen(once: int, twice: int) -> float:
    """Return the sample size times the entropy that hides in labels not yet seen."""
    if once < 2:
        return 0.0
    typical_count = min(2 * (max(twice, 0) + 1) / (once - 1), 500)
    return once * math.exp(typical_count) * special.exp1(typical_count)


def _raw(counts: Array, by_row: Array, by_column: Array) -> float:
    total = counts.sum()
    return (xlogx(counts).sum() - xlogx(by_row).sum() - xlogx(by_column).sum()) / total + math.log(
        total
    )


def _from_series(first: Indices, second: Indices) -> Statistic:
    width = second.max() + 1
    cell_of, keys = pd.factorize(first * width + second)
    rows, columns, counts = keys // width, keys % width, np.bincount(cell_of).astype(float)
    found, left_out = _from_cells(rows, columns, counts), []
    for start, stop in block_edges(len(first)):
        rest = counts - np.bincount(cell_of[start:stop], minlength=len(counts))
        left_out.append(_raw(rest, np.bincount(rows, rest), np.bincount(columns, rest)))
    bias, variance = jackknife(found.raw, np.array(left_out))
    # The entropies have already removed the bias that independent samples would have.
    margins = (
        counts,
        np.bincount(rows, counts),
        np.bincount(columns, counts),
        counts.sum(keepdims=True),
    )
    independent = np.array([_one_out(each) for each in margins]) @ [1, -1, -1, 1] / len(first)
    return found._replace(value=found.value - (bias - independent), variance=float(variance))


def _one_out(counts: Array) -> float:
    """Return the sample size times the leave-one-out jackknife's bias in -entropy, to a constant."""
    several = counts[counts > 1]
    return float(several @ ((several - 1) * np.log1p(-1 / several))) + counts.sum()
