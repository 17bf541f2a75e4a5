"""Means and differences whose intervals rest on the spread between independent units."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from predib.estimation.intervals import BLOCKS, TAIL, Estimate, quantile

type Spread = tuple[float, float]  # a variance, and its degrees of freedom


@dataclass(frozen=True)
class Mean:
    estimate: Estimate
    spread: Spread

    @classmethod
    def of(cls, units: Sequence[Estimate]) -> Self:
        """Return Student's interval; or for a single unit its own, from the level below."""
        values, lows, highs = np.array(units).T
        if len(units) == 1:
            reach = (highs - lows) / 2 if np.isfinite(highs[0]) else values - lows
            return cls(units[0], ((reach[0] / quantile(BLOCKS)) ** 2, BLOCKS - 1))
        found = interval(values.mean(), [spread := spread_of(values)])
        if (lows >= 0).all():
            # Estimates that stop at 0 have a mean above it even where there is nothing.
            is_nothing = special.bdtrc((lows > 0).sum() - 1, len(units), TAIL) > TAIL
            found = found._replace(low=0 if is_nothing else max(found.low, 0))
        return cls(found._replace(high=np.inf) if np.isinf(highs).any() else found, spread)

    def minus(self, other: Self) -> Estimate:
        return interval(self.estimate.value - other.estimate.value, [self.spread, other.spread])


def spread_of(values: ArrayLike) -> Spread:
    """Return that of the mean of independent values."""
    return float(np.var(np.asarray(values), ddof=1)) / np.size(values), np.size(values) - 1


def interval(value: float, spreads: Iterable[Spread]) -> Estimate:
    """Return Welch's interval for a value with these independent sources of error."""
    variances, freedoms = np.array([*spreads]).T
    if not (total := variances.sum()):
        return Estimate(value, value, value)
    reach = quantile(1 + total**2 / (variances**2 / freedoms).sum()) * math.sqrt(total)
    return Estimate(value, value - reach, value + reach)


def differ(parts: Sequence[Estimate], pooled: Estimate) -> bool:
    """Say whether parts disagree with each other, or with their pool, clearly and by a tenth."""
    values = np.array([each.value for each in parts])
    variances = np.array([Mean.of([each]).spread[0] for each in parts]) + 1e-300
    mean, least = np.average(values, weights=1 / variances), 0.1 * abs(pooled.value)
    chance = special.chdtrc(len(parts) - 1, ((values - mean) ** 2 / variances).sum())
    error = math.sqrt(Mean.of([pooled]).spread[0] + variances.sum() / len(parts) ** 2)
    beyond = max(pooled.value - values.max(), values.min() - pooled.value)
    return bool((chance < 1e-4 and np.ptp(values) > least) or beyond > max(4 * error, least))
