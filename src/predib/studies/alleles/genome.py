"""Many loci: the drift of the neutral majority, and each locus's selection against it."""

from dataclasses import replace

import numpy as np
from scipy import special

from predib.errors import InputError
from predib.estimation import drift
from predib.estimation.selection import (
    Model,
    Peaks,
    Samples,
    chances_of,
    false_discovery_rates,
    neutral_drift,
)
from predib.information import Array

MOST_LOCI = 50_000  # for the drift, which they fix to about 1%
FALSE_DISCOVERIES = 0.05
SCREENED_FROM, SCREEN = 10_000, 2  # loci; standard errors
TAIL_KNOWN_FROM = 5_000  # loci, of which 25 then lie in the tail
DRIFT_PER_STEP = 0.05  # of p (1 - p), in the likelihood's steps through time
# Below this share of p (1 - p), a pool of 100 gene copies would be over a fifth of the spread.
POOL_MATTERS = 0.1


def neutral_majority(
    samples: Samples, model: Model, fits_pool: bool
) -> tuple[drift.Drift, Model, Samples]:
    """Return the drift of the loci that show no selection, the model with it, and those loci."""
    some = samples.only(slice(None, None, 1 + len(samples.count) // MOST_LOCI))
    neutral, fit = some, drift_of(some, model, fits_pool)
    for turn in range(4):
        peaks = _peaks(some, _with(model, fit))
        gains = (peaks.height - peaks.neutral).clip(0)
        if not turn and gains.any():  # sweeps that swell the drift hardly move the median
            gains /= np.clip(np.median(gains[gains > 0]) / (special.chdtri(1, 0.5) / 2), 0.01, 1)
        is_neutral = false_discovery_rates(chances_of(gains)) > FALSE_DISCOVERIES
        if is_neutral.sum() == len(neutral.count) or is_neutral.mean() < 0.5:
            break
        neutral = some.only(is_neutral)
        fit = drift_of(neutral, model, fits_pool)
    if fits_pool and len(fit.spans) == 1 and fit.rate.low > 0 and fit.spread[0] < POOL_MATTERS:
        raise InputError(
            "with two generations, drift cannot be told from the sampling of a pool; give `pool`, "
            "the individuals in each, or set it to none if there were far more of them than reads"
        )
    return fit, _with(model, fit), neutral


def drift_of(samples: Samples, model: Model, fits_pool: bool) -> drift.Drift:
    locus, sample = np.nonzero((samples.depth >= 2) & (samples.count >= 0))
    line, depth = (samples.gaps < 0).cumsum()[sample], samples.depth[locus, sample]
    series = np.unique(locus * (line.max() + 1) + line, return_inverse=True)[1]
    units = locus if len(samples.count) >= 2 * drift.MIN_SERIES else series
    blocks = units * drift.MAX_BLOCKS // (units.max() + 1)
    reads = 1 / (1 - (1 - 1 / depth) * (1 - model.sampling))  # drawing a pool is sampling too
    # Times restart in each replicate, so that equal spans stay exactly equal.
    times = samples.gaps.clip(0).cumsum()
    times = (times - np.maximum.accumulate(times * (samples.gaps < 0))).round(9)
    is_censored = (samples.count < 0).any()
    frequency = samples.count[locus, sample] / depth
    fit = drift.from_reads(
        series, blocks, times[sample], frequency, reads, fits_pool and not is_censored
    )
    if not is_censored:
        return fit
    count = len(samples.count)
    rate = neutral_drift(
        samples,
        model._replace(step=_with(model, fit).step),
        np.arange(count) * min(drift.MAX_BLOCKS, count) // count,
    )
    return replace(fit, rate=rate)


def scan(samples: Samples, model: Model) -> tuple[Peaks, Array]:
    """Return each locus's peak, and the false discovery rate at which it is called selected."""
    peaks = _peaks(samples, model)
    gains = (peaks.height - peaks.neutral).clip(0)
    neutral = gains[false_discovery_rates(chances_of(gains)) > FALSE_DISCOVERIES]
    return peaks, false_discovery_rates(chances_of(gains / max(_inflation(neutral), 1)))


def _inflation(gains: Array) -> float:
    """Return how far neutral loci's gains exceed half a chi-squared, as in genomic control."""
    if len(gains) >= TAIL_KNOWN_FROM:
        return float(np.quantile(gains, 0.995) / (special.chdtri(1, 0.005) / 2))
    return 2 * float(gains.mean()) if len(gains) else 1


def _peaks(samples: Samples, model: Model) -> Peaks:
    """Among very many loci, climb the likelihood only where a quick estimate is not near 0."""
    if len(samples.count) < SCREENED_FROM or model.mutation or model.dominance != 0.5:
        return samples.peaks(model, settled=0.5)
    parts = (
        samples.only(slice(at, at + MOST_LOCI)) for at in range(0, len(samples.count), MOST_LOCI)
    )
    advantage, error = np.hstack([_by_moments(part, model) for part in parts])
    peaks = Peaks(advantage, error, (advantage / error) ** 2 / 2, np.zeros(len(error)))
    is_open = ~(np.abs(advantage) < SCREEN * error)
    for every, own in zip(peaks, samples.only(is_open).peaks(model, settled=0.5), strict=True):
        every[is_open] = own
    return peaks


def _by_moments(samples: Samples, model: Model) -> Array:
    """Return each locus's whole change over its sum of p (1 - p), and the error of that.

    Both are NaN for a locus that lacks a sample, or never varies.
    """
    depth = np.where(samples.depth > 1, samples.depth, np.nan)
    frequency = np.where(samples.count < 0, np.nan, samples.count) / depth
    spread, gaps, is_first = frequency * (1 - frequency), samples.gaps.clip(0), samples.gaps < 0
    exposure = spread @ (gaps + np.roll(gaps, -1)) / 2
    exposure[exposure <= 0] = np.nan
    ends = np.roll(is_first, -1).astype(float) - is_first
    noise = (spread * (1 / depth + model.sampling)) @ np.abs(ends)
    return np.array([frequency @ ends, np.sqrt(model.drift * exposure + noise + 1e-12)]) / exposure


def _with(model: Model, fit: drift.Drift) -> Model:
    sampling = fit.sampling.value if fit.sampling else model.sampling
    rate = max(fit.rate.value, 0)
    step = np.clip(DRIFT_PER_STEP / (rate + 1e-12), 1, fit.spans[-1] / 2 + 1)
    return model._replace(drift=rate, sampling=sampling, step=step)
