"""Selection and drift from allele counts in time, by the likelihood of the frequency filter.

An advantage is ln(1 + s) for each unit of time, and the rate of drift is one over the gene copies.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import optimize, special
from scipy.interpolate import CubicSpline

from predib.estimation.frequency_filter import on_grids
from predib.estimation.intervals import TAIL, Estimate, symmetric
from predib.information import Array

STRONGEST = 40.0  # change of the log odds over a whole series, past which all look alike
DROP = 1.92  # of the log likelihood, at the ends of a 95% interval
# The gain in it that a parameter must bring. For a pool, chance gives that once in 100; a pull
# toward a mean is more easily seen in noise, as with Dickey and Fuller's test.
WORTH_FITTING = {"sampling": 2.7, "mutation": 6}
STEPS = 30  # in a series of few loci
RATES, ADVANTAGES, POOLS = 32, 33, 5  # points of the grid


class Model(NamedTuple):
    drift: float = 0.0
    sampling: float = 0.0  # one over the gene copies in each sequenced pool
    mutation: float = 0.0
    dominance: float = 0.5
    step: float = 1.0  # generations; it stays fixed within a fit, so that the likelihood is smooth


class Peaks(NamedTuple):
    """Of each locus's log likelihood."""

    advantage: Array
    error: Array
    height: Array
    neutral: Array  # its value with no selection


@dataclass(frozen=True)
class Samples:
    """Loci by samples, as `frequency_filter.log_likelihood` takes them."""

    count: Array
    depth: Array
    gaps: Array
    crowding: Array

    def only(self, loci: np.ndarray | slice) -> Self:
        crowding = self.crowding[loci] if len(self.crowding) > 1 else self.crowding
        own = (
            np.ascontiguousarray(each) for each in (self.count[loci], self.depth[loci], crowding)
        )
        return replace(self, **dict(zip(("count", "depth", "crowding"), own, strict=True)))

    @cached_property
    def duration(self) -> float:
        return float(np.bincount((self.gaps < 0).cumsum(), self.gaps.clip(0)).max())

    def log_likelihoods(self, advantages: Array, model: Model) -> Array:
        grids = np.ascontiguousarray(
            np.broadcast_to(advantages, (len(self.count), advantages.shape[-1]))
        )
        # Once an allele has fixed, any stronger selection fits as well, so a wide prior ends that.
        prior = -((4 * grids * self.duration / STRONGEST) ** 2) / 2
        return prior + on_grids(
            self.count, self.depth, self.crowding, self.gaps, grids, np.array(model, float)
        )

    def peaks(self, model: Model, settled: float = 0.05) -> Peaks:
        """Climb each locus's likelihood by parabolas, until a step is so many errors or fewer."""
        count, most = len(self.count), STRONGEST / self.duration
        best, error, height = np.zeros(count), np.full(count, 0.3 / self.duration), np.zeros(count)
        climbing, neutral = np.arange(count), height.copy()
        for turn in range(25):
            step = np.minimum(error[climbing], 1 / self.duration)
            points = best[climbing, None] + step[:, None] * [-1, 0, 1]
            below, here, above = (
                (self.only(climbing) if turn else self).log_likelihoods(points, model).T
            )
            slope, bend = (above - below) / (2 * step), (2 * here - above - below) / step**2
            bend = np.maximum(bend, 1 / most**2)
            move = (slope / bend).clip(-(2 + turn) / self.duration, (2 + turn) / self.duration)
            move = (best[climbing] + move).clip(-most, most) - best[climbing]
            best[climbing] += move
            error[climbing], height[climbing] = bend**-0.5, here + move * (slope - bend * move / 2)
            neutral = neutral if turn else here
            if not len(climbing := climbing[np.abs(move) > settled * bend**-0.5]):
                break
        return Peaks(best, error, height, neutral)


@dataclass(frozen=True)
class Fit:
    model: Model
    drift: Estimate
    advantages: list[Estimate]
    chances: Array  # of so clear a sign under drift alone
    extras: dict[str, Estimate]  # sampling or mutation, where the data call for them


def fit_few(samples: Samples, model: Model, free: list[str]) -> Fit:
    """Fit a few loci with one rate of drift, each integrated over what the rest leave open.

    Priors are all but flat in the advantage, and flat in the logarithm of drift plus sampling.
    Where the noise is normal, that gives Student's intervals.
    """
    floor = _noise_floor(samples)
    model = model._replace(step=max(samples.duration / STEPS, 1))
    model, tried = _with_extras(samples, model, free, floor)
    extras = {
        name: found for name, found in tried.items() if getattr(model, name) == found.value > 0
    }
    rates = _plausible_rates(samples, [model], floor)
    grids, logs = (
        np.array(each)
        for each in zip(
            *(_across(samples, model._replace(drift=rate)) for rate in rates), strict=True
        )
    )
    by_locus = special.logsumexp(logs, axis=2)  # rate by locus
    by_rate = by_locus.sum(axis=1)
    weights = special.softmax(logs + (by_rate[:, None] - by_locus)[..., None], axis=(0, 2))
    advantages, chances = [], []
    for grid, weight in zip(grids.swapaxes(0, 1), weights.swapaxes(0, 1), strict=True):
        places = np.unique(np.r_[grid.ravel(), 0])
        below = sum(
            np.interp(places, x, w.cumsum() - w / 2, 0, w.sum())
            for x, w in zip(grid, weight, strict=True)
        )
        advantages.append(Estimate(*np.interp([0.5, TAIL, 1 - TAIL], below, places)))
        chances.append(1 - abs(1 - 2 * np.interp(0, places, below)))
    drift = _from_profile(rates, by_rate, floor)
    if pool := tried.get("sampling"):
        # A pool passes for drift, even one that is too faint to be fitted.
        models = [model._replace(sampling=each) for each in np.linspace(pool.low, pool.high, POOLS)]
        rates = _plausible_rates(samples, [models[0], models[-1]], floor)[::2]
        _, low, high = _from_profile(rates, _profile(samples, models, rates), floor)
        drift = Estimate(drift.value, min(low, drift.low), max(high, drift.high))
    return Fit(model._replace(drift=drift.value), drift, advantages, np.array(chances), extras)


def false_discovery_rates(chances: Array) -> Array:
    """Return Benjamini and Hochberg's q for each chance."""
    order = np.argsort(chances)[::-1]
    rates = np.empty(len(chances))
    rates[order] = np.minimum.accumulate(chances[order] * len(order) / np.arange(len(order), 0, -1))
    return rates


def chances_of(gains: Array) -> Array:
    """Return how often one more parameter would gain so much log likelihood by chance."""
    return special.erfc(np.sqrt(gains))


def _noise_floor(samples: Samples) -> float:
    """Return the rate of drift that would be as large as the reads' own noise, over a series."""
    return 4 / (float(np.nanmedian(samples.depth[samples.depth > 0])) * samples.duration)


def _integrated(samples: Samples, model: Model) -> float:
    peaks = samples.peaks(model)
    return float((peaks.height + np.log(peaks.error.clip(max=4 / samples.duration))).sum())


def _profile(samples: Samples, models: list[Model], rates: Array) -> Array:
    """Return the best of the models' log likelihoods at each rate of drift."""
    heights = [
        [_integrated(samples, each._replace(drift=rate)) for rate in rates] for each in models
    ]
    return np.array(heights, float).max(axis=0)


def _plausible_rates(samples: Samples, models: list[Model], floor: float) -> Array:
    """Return rates, even in the logarithm of themselves plus the floor, around the likely ones."""
    ends = floor, 0.5 + floor
    for _ in range(2):
        rates = (np.geomspace(*ends, 14) - floor).clip(0)
        heights = _profile(samples, models, rates)
        likely = np.flatnonzero(heights > heights.max() - 8)
        ends = tuple(rates[[max(likely[0] - 1, 0), min(likely[-1] + 1, 13)]] + floor)
    return (np.geomspace(*ends, RATES) - floor).clip(0)


def _across(samples: Samples, model: Model) -> tuple[Array, Array]:
    """Return for each locus a grid of advantages, and the log likelihood times its spacing."""
    peaks, most = samples.peaks(model), STRONGEST / samples.duration
    stretch = np.linspace(-2.7, 2.7, ADVANTAGES)  # fine near the peak, and reaching 7 errors
    error = peaks.error.clip(max=most / 4)[:, None]
    grids = peaks.advantage[:, None] + error * np.sinh(stretch)
    logs = samples.log_likelihoods(grids, model) + np.log(error * np.cosh(stretch))
    return grids, logs


def _from_profile(values: Array, heights: Array, floor: float) -> Estimate:
    places = np.log(values + floor)
    fine = np.linspace(places[0], places[-1], 400)
    curve = CubicSpline(places, heights)(fine)
    within = fine[curve > curve.max() - DROP]
    found = np.exp([fine[curve.argmax()], within[0], within[-1]]) - floor
    return Estimate(*np.where(found > 1e-6 * floor, found, 0))


def _with_extras(
    samples: Samples, model: Model, free: list[str], floor: float
) -> tuple[Model, dict[str, Estimate]]:
    """Fit each free parameter in turn, and put it in the model if the data clearly call for it."""

    def best(trial: Model) -> float:
        def cost(level: float) -> float:
            rate = max(np.exp(level) - floor, 0)
            return -float(samples.peaks(trial._replace(drift=rate), settled=0.5).height.sum())

        return -optimize.minimize_scalar(
            cost, bounds=np.log([floor, 0.5]), options={"xatol": 0.1}
        ).fun

    extras, least = (
        {},
        {"sampling": floor * samples.duration / 20, "mutation": 1e-4 / samples.duration},
    )
    for name in free:
        values = (
            np.geomspace(
                least[name],
                least[name] + (0.2 if name == "sampling" else 10 / samples.duration),
                10,
            )
            - least[name]
        ).clip(0)
        heights = np.array([best(model._replace(**{name: value})) for value in values])
        extras[name] = _from_profile(values, heights, least[name])
        if heights.max() - heights[0] > WORTH_FITTING[name]:
            model = model._replace(**{name: extras[name].value})
    return model, extras


def neutral_drift(samples: Samples, model: Model, block: np.ndarray) -> Estimate:
    """Return the rate of drift of many neutral loci. Blocks of linked loci give its interval."""
    floor, no_selection = _noise_floor(samples), np.zeros(1)

    def by_locus(level: float) -> Array:
        return samples.log_likelihoods(
            no_selection, model._replace(drift=max(np.exp(level) - floor, 0))
        )[:, 0]

    level = optimize.minimize_scalar(
        lambda x: -by_locus(x).sum(), bounds=np.log([floor, 0.5]), options={"xatol": 1e-3}
    ).x
    middle = max(level, np.log(floor) + 0.1)
    below, here, above = (by_locus(middle + shift) for shift in (-0.1, 0, 0.1))
    slopes, bend = np.bincount(block, above - below) / 0.2, (2 * here - above - below).sum() / 0.01
    found = symmetric(level, slopes.var(ddof=1) * len(slopes) / bend**2, len(slopes))
    return Estimate(*np.exp(found) - floor)
