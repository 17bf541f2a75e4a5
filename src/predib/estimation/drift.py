"""The rate of genetic drift, 1 / (number of gene copies), from how frequencies spread in time.

Under Wright-Fisher drift, `E (p' - p)^2 = p (1 - p) (1 - (1 - rate)^t)` after t generations.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq, minimize_scalar

from predib.errors import TooLittleDataError
from predib.estimation.intervals import Estimate, jackknife, symmetric
from predib.information import Array, Indices

MIN_SERIES, MAX_BLOCKS = 10, 50
CLEAR_POOL = 1.2  # half intervals above 0, which 1 data set in 100 reaches with no pool
SIMULATIONS = 500
MOST_SIMULATED = 500


@dataclass(frozen=True)
class Drift:
    rate: Estimate
    spans: Array  # generations
    spread: Array  # the measured share of p (1 - p) turned into variance over each span
    sampling: Estimate | None = None  # one over the gene copies in a pool, if that was fitted


def expected_spread(rate: float | Array, spans: Array | float) -> Array:
    return -np.expm1(spans * np.log1p(-rate))


def from_reads(
    series: Indices,
    block: Indices,
    generation: Array,
    frequency: Array,
    depth: Array,
    fits_pool: bool = False,
) -> Drift:
    """Estimate drift from sampled frequencies, sorted by series and then generation.

    Both sides of the equation have unbiased estimates from binomial samples (as in Jorde and Ryman
    2007). The interval is a jackknife over `block`, which keeps linked series together. Drawing a
    pool adds the same to the spread over every span, and is fitted if it clearly shows.
    """
    longest = np.bincount(series).max().item() - 1
    offsets = np.union1d(2 ** np.arange(longest.bit_length()), max(longest, 1))
    pairs = [(at := np.flatnonzero(series[:-k] == series[k:]), at + k) for k in offsets]
    early, late = np.concatenate(pairs, axis=1)
    x, y, noise = frequency[early], frequency[late], frequency * (1 - frequency) / (depth - 1)
    change, variance = (y - x) ** 2 - noise[early] - noise[late], (x + y) / 2 - x * y
    informative = len(np.unique(series[early][variance > 0]))
    blocks, block = np.unique(block[early], return_inverse=True)
    if min(informative, len(np.unique(block[variance > 0]))) < MIN_SERIES:
        raise TooLittleDataError(
            f"too little data: {informative} series vary and are seen twice, "
            f"where {MIN_SERIES} are needed"
        )
    spans, span = np.unique(generation[late] - generation[early], return_inverse=True)
    changes, variances = np.zeros((2, len(blocks), len(spans)))
    np.add.at(changes, (block, span), change)
    np.add.at(variances, (block, span), variance)

    def rate(change: Array, variance: Array) -> float:
        def excess(rate: float) -> float:
            return float(variance @ expected_spread(rate, spans) - change.sum())

        # Sampling noise can make the rate negative. It stays so here, to keep the interval honest.
        low, high = -min(0.5, 5 / spans[-1]), 1 - 1e-9
        return low if excess(low) >= 0 else high if excess(high) <= 0 else brentq(excess, low, high)

    totals = changes.sum(axis=0), variances.sum(axis=0)
    spread = totals[0] / np.maximum(totals[1], 1e-300)
    rest = (totals[0] - changes) / np.maximum(totals[1] - variances, 1e-300)
    if (spread + 3 * np.sqrt(jackknife(spread, rest)[1]) >= 1)[totals[1] > 0].all():
        raise TooLittleDataError(
            "too little data: the loci may all have fixed between samples, which any small size "
            "would explain; sample sooner, or more loci"
        )
    left_out = np.array([*map(rate, totals[0] - changes, totals[1] - variances, strict=True)])
    whole, sampling, least = rate(*totals), None, np.inf
    if fits_pool and len(spans) > 1:
        both = _with_pool(spans, *totals)
        rests = np.array(
            [
                _with_pool(spans, totals[0] - c, totals[1] - v)
                for c, v in zip(changes, variances, strict=True)
            ]
        )
        found = symmetric(both[1], float(jackknife(both[1], rests[:, 1])[1]), len(blocks))
        if found.value > CLEAR_POOL * (found.value - found.low):
            whole, left_out, sampling = float(both[0]), rests[:, 0], found
        elif found.high > 0:  # a pool that is too faint to fit may still pass for drift
            least = symmetric(both[0], float(jackknife(both[0], rests[:, 0])[1]), len(blocks)).low
    estimate = symmetric(whole, float(jackknife(whole, left_out)[1]), len(blocks))
    # A variance is known to a share of itself, so the interval leans the way a logarithm's does.
    lean = (estimate.high - whole) ** 2 / (2 * max(whole, estimate.high - whole) + 1e-300)
    lean *= np.clip(change.sum() / ((y - x) ** 2).sum(), 0, 1)
    estimate = Estimate(whole, min(estimate.low + lean, least), estimate.high + lean)
    pooled = sampling.value if sampling else 0
    return Drift(estimate, spans, (spread - 2 * pooled) / (1 - pooled), sampling)


def _with_pool(spans: Array, change: Array, variance: Array) -> Array:
    """Return the rate and the sampling that best give `spread + sampling (2 - spread)`."""
    kept, weights = 2 - change / (variance + 1e-300), variance / (spans + spans.mean()) ** 2

    def fitted(rate: float) -> tuple[float, float]:
        shape = 2 - expected_spread(rate, spans)
        share = (weights * shape) @ kept / (weights @ shape**2)
        return float(weights @ (kept - share * shape) ** 2), float(1 - share)

    limits = -min(0.5, 0.5 / spans[-1]), min(0.9, 1 / spans[0], 5 / spans[-1])
    rate = minimize_scalar(lambda x: fitted(x)[0], bounds=limits, options={"xatol": 1e-10}).x
    return np.array([rate, fitted(rate)[1]])


def from_histograms(generations: Array, counts: Array, random: np.random.Generator) -> Drift:
    """Estimate drift from counts of populations by generation (rows) and allele copies (columns).

    Heterozygosity falls by the rate each generation. The first generation is left out of the fit,
    so that it matters not whether later ones are censuses or samples. The interval is from
    simulating as many populations from the same start.
    """
    copies, populations, spans = (
        counts.shape[1] - 1,
        counts.sum(axis=1),
        generations - generations[0],
    )
    frequencies = np.arange(copies + 1) / copies
    variances = counts @ (frequencies * (1 - frequencies)) / populations
    if populations.min() < MIN_SERIES or np.count_nonzero(variances[1:]) < 2:
        raise TooLittleDataError(
            f"too little data: histograms need {MIN_SERIES} populations, and two generations after "
            "the first in which some are not fixed"
        )
    rate = _decay_rates(spans[1:], variances[None, 1:])[0]
    size = int(np.clip(np.rint(1 / max(rate, 1e-6)), 2, None))
    simulated = min(int(populations.mean()), MOST_SIMULATED)
    state = random.choice(frequencies, (SIMULATIONS, simulated), p=counts[0] / populations[0])
    is_sample, history = size > 1.2 * copies, []
    if is_sample:  # the populations were less spread at the start than their samples are
        shrink = np.sqrt(max(1 - variances[0] / (copies - 1) / (state.var() + 1e-300), 0))
        state = state.mean() + shrink * (state - state.mean())
    for gap in np.diff(np.rint(generations).astype(int)):
        # Long gaps are crossed in fewer steps of a smaller population that drifts as far.
        steps = int(np.clip(gap, 1, max(10, 10 * gap // size)))
        smaller = max(round(1 / float(expected_spread(1 / size, max(gap, 1) / steps))), 1)
        for _ in range(steps):
            state = random.binomial(smaller, state) / smaller
        seen = random.binomial(copies, state) / copies if is_sample else state
        history.append((seen * (1 - seen)).mean(axis=1))
    errors = (_decay_rates(spans[1:], np.array(history).T) - 1 / size) * np.sqrt(
        simulated / populations.mean()
    )
    above, below = np.quantile(errors, [0.975, 0.025])
    # Errors grow in proportion to the rate, unless it is too small to be told from 0.
    in_proportion = rate > -2 * below
    low, high = (rate / (1 + e * size) if in_proportion else rate - e for e in (above, below))
    return Drift(
        Estimate(rate, low, high), spans[1:], 1 - variances[1:] / max(variances[0], 1e-300)
    )


def selection_in_histograms(generations: Array, counts: Array) -> Estimate:
    """Return selection from the change in the mean frequency, which is `s p (1 - p)` a generation.

    Drift leaves the mean alone, and its variance gives the interval.
    """
    frequencies, shares = np.linspace(0, 1, counts.shape[1]), counts / counts.sum(axis=1)[:, None]
    means, squares = shares @ frequencies, shares @ frequencies**2
    exposure = np.trapezoid(means - squares, generations)
    gained = max((squares - means**2)[-1] - (squares - means**2)[0], 0)
    populations = counts.sum(axis=1)[-1]
    return symmetric(
        (means[-1] - means[0]) / exposure, gained / populations / exposure**2, populations
    )


def _decay_rates(spans: Array, variances: Array) -> Array:
    """Fit `c (1 - rate)^span` to each row, by a line through logarithms weighted by the values."""
    weights = variances / (spans + 1) + 1e-300
    centred = spans - (weights @ spans / weights.sum(axis=1))[:, None]
    slopes = (weights * centred * np.log(variances + 1e-12)).sum(axis=1) / (
        weights * centred**2
    ).sum(axis=1)
    return -np.expm1(slopes)
