"""Mutual information between labels, from independent pairs or from two series.

The statistic is also computed on shuffled or time-shifted data. That shows what bias it has left,
and its variance near 0, where the jackknife's is twice too large.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from predib.checks import require_within
from predib.errors import TooLittleDataError
from predib.estimation.counting import Statistic, of_series, of_table
from predib.estimation.intervals import (
    BLOCKS,
    Estimate,
    information_interval,
    symmetric,
)
from predib.estimation.labels import paired
from predib.information import LN2, Array, Indices, Matrix

SHUFFLES, SHIFTS = 60, 20
LONG_SERIES = 2_000_000  # the null is then known to 1e-3 bits from one shift
MIN_PAIRS, MIN_SERIES = 30, 200
# The most that may be pairs seen only once: past it, the estimate is mostly guesswork.
SPARSEST_PAIRS, SPARSEST_SERIES = 0.65, 0.2
MAX_SHUFFLED = 50_000_000


class Null(NamedTuple):
    mean: Statistic
    variance: float


def symbols(values: Array, count: int) -> Indices:
    """Return a label for each row, from `count` levels of each column."""
    labels = reduce(paired, (levels(column, count) for column in values.T))
    return (np.bincount(labels) > 0).cumsum()[labels] - 1


def levels(values: np.ndarray, count: int) -> Indices:
    """Cut values into about equally filled levels. Values that are already few stay apart."""
    # Values that differ only by rounding, as a computed sine's do, must share a level.
    values = np.round((values - values.min()) / (np.ptp(values) or 1), 11)
    distinct = pd.unique(values)
    if len(distinct) <= count:
        return np.searchsorted(np.sort(distinct), values)
    edges = np.quantile(values, np.arange(1, count) / count, method="lower")
    return np.searchsorted(np.unique(edges.clip(max=np.nextafter(values.max(), -np.inf))), values)


def table_information(counts: Matrix, seed: int = 0) -> tuple[Estimate, float]:
    """Return the information in a table of counts of independent pairs, and its raw value."""
    found, random = of_table(counts), np.random.default_rng(seed)
    _require_enough(counts.sum(), MIN_PAIRS, found, SPARSEST_PAIRS)
    null = _null(of_table(shuffled_table(counts, random)) for _ in range(SHUFFLES))
    return _estimate(found, null, 10**6), found.raw / LN2


def pointwise(first: Indices, second: Indices) -> Array:
    """Return each pair's term in the raw information, in nats."""
    together, *alone = (np.bincount(each)[each] for each in (paired(first, second), first, second))
    return np.log(len(first) * together / alone[0] / alone[1])


def shift_null(first: Indices, second: Indices) -> Null:
    """Return the statistic on series slid far apart, which keeps each one's own memory."""
    shifts = SHIFTS if len(first) < LONG_SERIES else SHIFTS // 5
    shares = 0.1 + 0.8 * (np.arange(shifts) + np.random.default_rng(0).random(shifts)) / shifts
    null = _null(of_series(first, np.roll(second, int(share * len(first)))) for share in shares)
    if null.mean.value > 5 * null.mean.variance**0.5 + 2 * null.mean.singles:
        # Periodic series stay related at any shift, and what they share is neither bias nor noise.
        random = np.random.default_rng(0)
        shuffled = _null(of_series(first, random.permutation(second)) for _ in range(shifts))
        return shuffled._replace(mean=shuffled.mean._replace(raw=null.mean.raw))
    return null


def series_information(
    first: Indices, second: Indices, pairs: Indices | None = None
) -> tuple[Estimate, float]:
    """Return the information between two aligned series of labels, and its raw value.

    `pairs` labels the two together, if that is at hand.
    """
    _require_enough(len(first), MIN_SERIES, None, SPARSEST_SERIES)
    found = of_series(first, second, pairs)
    _require_enough(len(first), MIN_SERIES, found, SPARSEST_SERIES)
    if found.singles < 1e-3 and found.value**2 > 1e4 * found.variance > 0:
        # With no rare pairs, and a hundred standard errors from 0, the null has nothing to add.
        return symmetric(found.value / LN2, found.variance / LN2**2, BLOCKS), found.raw / LN2
    return _estimate(found, shift_null(first, second), BLOCKS), found.raw / LN2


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
    # This bias comes from pairs not yet seen, so it can be no more than their share allows.
    value = found.value - min(sparseness * null.mean.value, 2 * found.singles)
    signal = found.variance - spread * null.mean.variance
    estimate = information_interval(
        value, signal, spread * null.variance, int(found.freedom), blocks
    )
    # Unseen pairs may be more or less even than the correction takes them to be. The null measures
    # that at independence; away from it, the interval makes room.
    doubt = 0.5 * found.singles * min(estimate.value / (estimate.value + 1), 1 - sparseness / 2)
    return Estimate(estimate.value, max(estimate.low - doubt, 0), estimate.high + doubt / 2)


def shuffled_table(counts: Matrix, random: np.random.Generator) -> Matrix:
    """Return the counts that pairing the same labels at random would give."""
    rows, columns = (counts.sum(axis=axis).astype(np.int64) for axis in (1, 0))
    if len(rows) * len(columns) < rows.sum() / 10 and rows.sum() > 20_000:
        from scipy.stats import random_table  # slow to import, and needed only here

        return sparse.csr_array(random_table(rows, columns).rvs(random_state=random))
    require_within("the total count", int(rows.sum()), MAX_SHUFFLED, "use fewer labels")
    first, second = (np.repeat(np.arange(len(each)), each) for each in (rows, columns))
    return sparse.csr_array(
        (np.ones(len(first)), (first, random.permutation(second))), counts.shape
    )
