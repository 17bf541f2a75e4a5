"""Pairs of past and future whose information is known exactly, in bits.

Each function takes a generator and a number of samples, and returns past, future and the answer.
"""

from functools import cache, partial
from itertools import accumulate

import numpy as np
from scipy import special, stats

NORMAL = stats.norm()


def bits(correlation):
    return -np.log2(1 - correlation**2) / 2


def table_bits(table):
    table = table / table.sum() + 1e-100
    return special.rel_entr(table, np.outer(table.sum(1), table.sum(0))).sum() / np.log(2)


def gaussian(random, n, columns=1, correlations=(0.9,)):
    past, future = random.standard_normal((2, n, columns))
    tied = np.array(correlations)
    future[:, : len(tied)] = (
        tied * past[:, : len(tied)] + np.sqrt(1 - tied**2) * future[:, : len(tied)]
    )
    return past, future, bits(tied).sum()


def changed(make, of_past, of_future=None):
    """A change that can be undone leaves the information alone."""

    def sample(random, n):
        past, future, exact = make(random, n)
        return of_past(past), (of_future or of_past)(future), exact

    return sample


def rotation(values):
    return values @ stats.ortho_group.rvs(values.shape[1], random_state=1)


def swirl(values, strength):
    angle, values = strength * (values**2).mean(axis=1), values.copy()
    turned = (values[:, 0] + 1j * values[:, 1]) * np.exp(1j * angle)
    values[:, 0], values[:, 1] = turned.real, turned.imag
    return values


def shear(values):
    return values + 0.7 * np.c_[np.zeros(len(values)), values[:, :-1] ** 2]


def channel(density, draw):
    """A normal past, and a future with this density given it."""

    @cache
    def exact():
        past, future = np.linspace(-6, 6, 1500)[:, None], np.sinh(np.linspace(-5, 5, 4001)) / 2
        given = density(future, past) * np.gradient(future)
        return table_bits(stats.norm.pdf(past) * given / given.sum(1, keepdims=True))

    def sample(random, n):
        past = random.standard_normal((n, 1))
        return past, draw(random, past), exact()

    return sample


def noisy(mean, spread, noise=NORMAL):
    return channel(
        lambda y, x: noise.pdf((y - mean(x)) / spread(x)),
        lambda random, x: mean(x) + spread(x) * noise.rvs(x.shape, random_state=random),
    )


def student(random, n, columns=1, freedom=2, correlation=0.0):
    def entropy(size):
        half = (freedom + size) / 2
        return (
            special.betaln(size / 2, freedom / 2)
            - special.gammaln(size / 2)
            + half * (special.digamma(half) - special.digamma(freedom / 2))
        )

    past, future, linear = gaussian(random, n, columns, (correlation,))
    scale = np.sqrt(freedom / random.chisquare(freedom, (n, 1)))
    return (
        past * scale,
        future * scale,
        linear + (2 * entropy(columns) - entropy(2 * columns)) / np.log(2),
    )


def circle(random, n, concentration=8):
    past = random.uniform(-np.pi, np.pi, (n, 1))
    future = np.angle(np.exp(1j * random.vonmises(past, concentration)))
    return past, future, (np.log(2 * np.pi) - stats.vonmises.entropy(concentration)) / np.log(2)


def ring(random, n):
    """A point that wanders along a circle, at a radius that is drawn afresh."""
    *angles, exact = circle(random, n)
    return *(
        np.c_[np.cos(a), np.sin(a)] * np.exp(0.1 * random.standard_normal((n, 1))) for a in angles
    ), exact


def switching(random, n, columns=1, spread=0.2, states=3):
    table = np.roll(np.eye(states), 1, axis=1) * 0.85 + 0.15 / states
    pairs = np.divmod(random.choice(table.size, n, p=table.ravel() / states), states)
    places = 2.0 * np.array([np.roll(np.arange(states), column) for column in range(columns)]).T
    return *(
        places[state] + spread * random.standard_normal((n, columns)) for state in pairs
    ), table_bits(table)


def bursts(random, n):
    """Silent, or active with a size that is drawn afresh."""
    table = np.array([[0.68, 0.02], [0.02, 0.28]])
    pairs = np.divmod(random.choice(4, (n, 1), p=table.ravel()), 2)
    return *(state * random.exponential(size=(n, 1)) for state in pairs), table_bits(table)


def counts(random, n, mean=4):
    """Molecules that each survive with chance 0.8, as others arrive."""
    levels = np.arange(20 + 3 * mean)
    arrivals = stats.poisson.pmf(levels - levels[:, None], 0.2 * mean)
    table = stats.poisson.pmf(levels, mean)[:, None] * (
        stats.binom.pmf(levels, levels[:, None], 0.8) @ arrivals
    )
    past = random.poisson(mean, (n, 1))
    return past, random.binomial(past, 0.8) + random.poisson(0.2 * mean, (n, 1)), table_bits(table)


def glitches(random, n, share=0.01):
    """A glitch says nothing, and it is plain which samples are glitches."""
    *sides, exact = gaussian(random, n)
    return *(
        np.where(random.random((n, 1)) < share, 80 + random.random((n, 1)), s) for s in sides
    ), exact * (1 - share) ** 2


def beside(*makers, noise=0):
    """Independent signals, whose information adds, and columns of noise."""

    def sample(random, n):
        pasts, futures, exact = zip(*(make(random, n) for make in makers), strict=True)
        return *(
            np.hstack([*side, random.standard_normal((n, noise))]) for side in (pasts, futures)
        ), sum(exact)

    return sample


def folded_path(random, n):
    """A map that folds, as a series in time, with its information one step ahead."""

    def step(x):
        return 1 - 2.5 * np.abs(np.tanh(x))

    path = [*accumulate(0.15 * random.standard_normal(n), lambda x, kick: step(x) + kick)]
    grid = np.linspace(-2.5, 2, 500)
    kernel = stats.norm.pdf(grid, step(grid)[:, None], 0.15)
    kernel /= kernel.sum(axis=1, keepdims=True)
    return np.array(path), table_bits(np.linalg.matrix_power(kernel, 256)[0][:, None] * kernel)


def wrapped(values):
    return np.angle(np.exp(1j * (np.pi + 0.7 * values)))


fold = noisy(lambda x: 1 - 2.5 * np.abs(np.tanh(x)), lambda x: 0.15)
parabola = noisy(np.square, lambda x: 0.7)
volatility = noisy(lambda x: 0, lambda x: np.exp(0.7 * x))
two_modes = partial(gaussian, correlations=(0.8, 0.8))


def place_cells(random, n, cells=30):
    """So many cells, with so little noise, show the angle all but exactly."""
    *angles, exact = circle(random, n)
    fields = np.linspace(0, 2 * np.pi, cells, endpoint=False)
    rates = (np.exp(3 * np.cos(angle - fields) - 3) for angle in angles)
    return *(rate + 0.02 * random.standard_normal(rate.shape) for rate in rates), exact


def patterns(random, n, states=10, columns=20):
    table = 0.85 * np.eye(states) + 0.15 / states
    pairs = np.divmod(random.choice(table.size, n, p=table.ravel() / states), states)
    means = np.random.default_rng(1).standard_normal((states, columns))
    return *(random.normal(means[state], 0.4) for state in pairs), table_bits(table)


# The estimator was developed on these.
FAMILY = {
    "Gaussian": gaussian,
    "skewed": changed(gaussian, lambda x: np.exp(1.5 * x)),
    "skewed, 50 columns": changed(partial(two_modes, columns=50), np.exp),
    "heavy tails": partial(student, freedom=1, correlation=0.7),
    "heavy-tailed noise": noisy(lambda x: x, lambda x: 0.3, stats.t(3)),
    "outliers": glitches,
    "fold": fold,
    "parabola": parabola,
    "volatility": volatility,
    "angle": circle,
    "wrapped heading": changed(gaussian, wrapped),
    "ring": ring,
    "switching": switching,
    "switching, 3 columns": partial(switching, columns=3),
    "10 states in 20 columns": patterns,
    "30 place cells": place_cells,
    "ring in 12 columns": changed(beside(ring, noise=10), rotation),
    "bursts": bursts,
    "counts": counts,
    "shared scale, 2 columns": partial(student, columns=2),
    "shared scale, 5 columns": partial(student, columns=5),
    "shared scale, 25 columns": partial(student, columns=25, freedom=3),
    "swirl, 2 columns": changed(partial(two_modes, columns=2), partial(swirl, strength=0.5)),
    "swirl, 3 columns": changed(partial(two_modes, columns=3), partial(swirl, strength=1)),
    "shear, 3 columns": changed(partial(two_modes, columns=3), shear),
    "2 directions in 50": changed(partial(two_modes, columns=50), rotation),
    "fold and angle in 20 columns": beside(fold, circle, noise=18),
    "parabola along a direction in 50": changed(beside(parabola, noise=49), rotation),
}


def box(random, n, width=0.1):
    past = random.random((n, 1))
    return (
        past,
        past + random.uniform(-width, width, (n, 1)),
        (width - np.log(2 * width)) / np.log(2),
    )


def rolled(values):
    turn = 1.5 * np.pi * (1 + 2 * special.ndtr(values))
    return np.c_[turn * np.cos(turn), turn * np.sin(turn)]


# No setting was chosen by these.
UNSEEN = {
    "uniform noise": box,
    "sine": noisy(lambda x: np.sin(4 * x), lambda x: 0.3),
    "two branches": channel(
        lambda y, x: stats.norm.pdf(y, x, 0.3) + stats.norm.pdf(y, -x, 0.3),
        lambda random, x: random.normal(x * random.choice([-1, 1], x.shape), 0.3),
    ),
    "steps": noisy(np.floor, lambda x: 0.25, stats.laplace()),
    "wiggles": changed(gaussian, lambda x: x + 0.3 * np.sin(3 * x)),
    "swiss roll": changed(partial(gaussian, correlations=(0.75,)), rolled, lambda y: y),
    "large counts": partial(counts, mean=60),
    "counts and bursts": beside(counts, bursts),
    "5 states in 8 columns": partial(switching, columns=8, states=5),
    "heavy tails, 3 columns": partial(student, columns=3, freedom=3, correlation=0.8),
    "10 folds": beside(*[fold] * 10),
    "swirl, 5 columns": changed(partial(two_modes, columns=5), partial(swirl, strength=1)),
    "swirl, 25 columns": changed(partial(two_modes, columns=25), partial(swirl, strength=1)),
    "volatility in 30 columns": beside(volatility, noise=29),
    "50 weak modes": changed(partial(gaussian, columns=50, correlations=[0.2] * 50), np.cbrt),
}
