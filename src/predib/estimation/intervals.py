"""Estimates with 95% intervals, and the jackknife that most of them rest on."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from predib.information import LN2, Array

TAIL = 0.025
# A series is cut into this many stretches: enough for a variance, and each long against its memory.
BLOCKS = 20
FEW_UNITS = 200  # from here on, plain percentiles do as well, and are what others publish


class Estimate(NamedTuple):
    value: float
    low: float = math.nan
    high: float = math.nan


def block_edges(count: int, blocks: int = BLOCKS) -> list[tuple[int, int]]:
    return [(count * block // blocks, count * (block + 1) // blocks) for block in range(blocks)]


def jackknife(whole: float | Array, left_out: Array) -> tuple[Any, Any]:
    """Return the bias and variance of a statistic, from its values with each block left out."""
    blocks = len(left_out)
    return (blocks - 1) * (left_out.mean(axis=0) - whole), (blocks - 1) * left_out.var(axis=0)


def quantile(blocks: float) -> float:
    """Return how many standard errors span half an interval, given how many blocks measured one."""
    return special.stdtrit(blocks - 1, 1 - TAIL)


def symmetric(value: float, variance: float, blocks: float) -> Estimate:
    reach = quantile(blocks) * math.sqrt(variance)
    return Estimate(value, value - reach, value + reach)


def percentile_interval(value: float, draws: Array, units: int) -> Estimate:
    """Return a bootstrap's interval.

    With few units, percentiles of a spread run low and narrow. They are then moved by Efron's bias
    correction, and widened to Student's (Hesterberg 2015).
    """
    shares = np.array([TAIL, 1 - TAIL])
    if units < FEW_UNITS:
        bias = special.ndtri(np.mean(draws < value).clip(0.25, 0.75))
        reach = quantile(units) * math.sqrt(units / (units - 1))
        shares = special.ndtr(2 * bias + np.array([-reach, reach]))
    return Estimate(value, *np.quantile(draws, shares))


def jackknifed_information(
    value: float, bias: float, variance: float, freedom: int, samples: float, blocks: float
) -> Estimate:
    """Return in bits the interval of an information whose bias and variance a jackknife gave."""
    # Under independence the raw value is a chi-squared whose mean is the bias.
    faint = min(max(bias, freedom / (2 * samples)), freedom * max(variance, 1 / samples))
    null = 2 * float(faint) ** 2 / max(freedom, 1)
    return information_interval(value, variance - 2 * null, null, freedom, blocks)


def information_interval(
    value: float, signal_variance: float, null_variance: float, freedom: int, blocks: float
) -> Estimate:
    """Return in bits the interval of a bias-corrected information given in nats.

    Near 0 such an estimate is skewed, and its variance grows with the truth. So it is modelled as
    a scaled noncentral chi-squared, and the interval is the set of truths that could have given
    it. `null_variance` is the variance under independence, and `signal_variance` the rest.
    """
    if null_variance <= 0:
        return Estimate(*np.maximum(symmetric(value, max(signal_variance, 0), BLOCKS), 0) / LN2)
    # Variance per nat of truth: as measured, or as theory has it where the truth is too faint.
    faint, in_theory = 2 * math.sqrt(null_variance), math.sqrt(8 * null_variance / max(freedom, 1))
    slope = (max(signal_variance, 0) + faint * in_theory) / (max(value, 0) + faint)
    scale, z, value = slope / 4, quantile(blocks), max(value, 0)
    degrees = max(null_variance / (2 * scale**2), 1)
    seen, tail = value / scale + degrees, special.ndtr(-z)
    if seen > 2_000:  # the normal limit
        reach = z * math.sqrt(null_variance + slope * value + (z * slope / 2) ** 2)
        low, high = value + z * z * slope / 2 - reach, value + z * z * slope / 2 + reach
    else:
        is_clear_of_zero = special.chdtr(degrees, seen) > 1 - tail
        low = scale * special.chndtrinc(seen, degrees, 1 - tail) if is_clear_of_zero else 0.0
        high = scale * special.chndtrinc(seen, degrees, tail)
    return Estimate(value / LN2, min(max(low, 0), value) / LN2, high / LN2)
