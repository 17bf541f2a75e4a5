"""The damped oscillator that best matches one recorded coordinate.

The fit is to the mean squared change over each lag, `2 variance (1 - correlation) + 2 noise`,
which no track's offset enters. It is made in logarithms, whose errors are least at short lags.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.optimize import least_squares

from predib.estimation.intervals import BLOCKS, Estimate, jackknife, quantile
from predib.information import Array, Indices
from predib.models.oscillator import transition

type Pairs = Callable[[int], tuple[Indices, Indices]]  # the rows that are a lag apart

LAGS = np.unique(np.rint(1.25 ** np.arange(60)).astype(int))
MIN_LAGS, MIN_PAIRS = 8, 400
LOG_ZETA_RANGE = np.log([0.01, 1000])
# A fit passes if no correlation is missed by more than this, or by more than 4 standard errors.
GOOD_ENOUGH = 0.03


@dataclass(frozen=True)
class Fit:
    zeta: Estimate
    relaxation: Estimate  # samples
    lags: Indices
    measured: Array  # correlation at each lag
    fitted: Array
    passes: bool


def fit_oscillator(signal: Array, pairs: Pairs) -> Fit | None:
    """Return the fit to a centred signal, or None if its memory or its runs are too short."""
    lags, sums, counts = _squared_changes(signal / signal.std(), pairs)
    if len(lags) < MIN_LAGS or sums[0].sum() > 1.6 * counts[0].sum():
        return None
    changes = sums.sum(axis=1) / counts.sum(axis=1)
    left_out = (sums.sum(axis=1) - sums.T) / (counts.sum(axis=1) - counts.T)
    weights = 1 / np.sqrt(jackknife(0, np.log(left_out))[1] + 1e-12)

    def model(point: Array) -> Array:
        zeta, relaxation, variance = np.exp(point[:3])
        shape = 2 * variance * (1 - transition(zeta, lags / relaxation)[0][:, 0, 0])
        # The noise may be negative: a camera's blur does that, and a bound would skew intervals.
        return np.maximum(shape + point[3] * changes[0], 1e-300)

    bounds = [LOG_ZETA_RANGE[0], -20, -5, -5], [LOG_ZETA_RANGE[1], 20, 5, 1]
    best = least_squares(
        lambda point: weights * np.log(model(point) / changes),
        _start(changes, weights),
        bounds=bounds,
        ftol=1e-3,
        jac="3-point",  # one-sided slopes would magnify rounding along a flat valley
    )
    # One Gauss-Newton step from the fit stands in for a refit with each block left out.
    shifts = (weights * np.log(left_out / changes)) @ np.linalg.pinv(best.jac, rcond=1e-12).T
    reach = np.minimum(quantile(BLOCKS) * np.sqrt(jackknife(0, shifts)[1]), 50)
    reach[np.linalg.norm(best.jac, axis=0) < 1e-3] = 50  # the fit does not depend on it
    log_zeta, log_relaxation = (best.x[at] + np.array([0, -1, 1]) * reach[at] for at in (0, 1))
    zeta = Estimate(*np.exp(log_zeta))
    if log_zeta[2] > LOG_ZETA_RANGE[1] or reach[0] > 1:
        # No inertia shows at this sampling: the relaxation time is only known to be under a step.
        slow = 4 * np.exp(2 * best.x[0] + best.x[1])
        zeta = Estimate(np.nan, min(np.sqrt(slow) / 2, zeta.value), np.inf)
        log_relaxation[:] = np.nan, -np.inf, max(log_relaxation[0], 0)
    elif best.x[0] < LOG_ZETA_RANGE[0] + 0.05:  # no damping shows, so there are only limits
        zeta = Estimate(np.nan, 0, zeta.high)
        log_relaxation[[0, 2]] = np.nan, np.inf
    misses, errors = np.abs(model(best.x) - changes) / 2, np.sqrt(jackknife(0, left_out)[1]) / 2
    passes = bool((misses < np.maximum(GOOD_ENOUGH, 4 * errors)).all())
    return Fit(
        zeta,
        Estimate(*np.exp(log_relaxation)),
        lags,
        1 - changes / 2,
        1 - model(best.x) / 2,
        passes,
    )


def _squared_changes(signal: Array, pairs: Pairs) -> tuple[Indices, Array, Array]:
    """Return lags out to a few correlation times, with each block's sum and count of changes."""
    sums, counts, forgotten_at = [], [], np.inf
    for lag in LAGS:
        if lag > max(6 * forgotten_at, 12) or lag >= len(signal) // 8:
            break
        first, second = pairs(lag)
        changes = (signal[second] - signal[first]) ** 2
        if len(changes) < max(MIN_PAIRS, len(signal) // 4):
            break
        edges = len(changes) * np.arange(BLOCKS + 1) // BLOCKS
        sums.append(np.add.reduceat(changes, edges[:-1]))
        counts.append(np.diff(edges))
        if changes.mean() > 2 * (1 - 1 / np.e):
            forgotten_at = min(forgotten_at, lag)
    return LAGS[: len(sums)], np.array(sums), np.array(counts)


@cache
def _grid(count: int) -> tuple[Array, Array, Array]:
    """Return oscillators of many dampings and speeds, and their changes at the first lags."""
    lags = LAGS[:count]
    zetas, times = np.meshgrid(np.geomspace(0.03, 30, 8), np.geomspace(0.3, lags[-1], 40))
    relaxations = times / (2 * zetas * (1 + 2 * zetas))
    shapes = 2 * (1 - transition(zetas[..., None], lags / relaxations[..., None])[0][..., 0, 0])
    return zetas, relaxations, shapes


def _start(changes: Array, weights: Array) -> Array:
    """Return the best point of the grid."""
    zetas, relaxations, shapes = _grid(len(changes))
    noises = (changes[0] - shapes[..., :1]).clip(0)
    costs = ((weights * np.log((shapes + noises) / changes)) ** 2).sum(axis=-1)
    at = np.unravel_index(costs.argmin(), costs.shape)
    return np.array(
        [np.log(zetas[at]), np.log(relaxations[at]), 0, 0.999 * noises[at][0] / changes[0]]
    )
