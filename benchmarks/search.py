"""How often a limit on clusters leaves the solver short of the best known code, and its cost."""

import argparse
from functools import partial
from unittest.mock import patch

import numpy as np
from scipy import stats

import predib
from benchmarks.measure import cpu_seconds, header, row
from predib.solvers.discrete.partitions import Partitioner

BETAS = np.geomspace(1, 80, 20)
SHAPES = [(45, 25, 5), (80, 20, 4), (150, 30, 6), (60, 60, 12), (100, 40, 8)]  # and clusters


def tables(seed):
    """Yield tables with no order in their states, each with its limit on clusters."""
    random = np.random.default_rng(seed)
    for rows, columns, clusters in SHAPES:
        cells = random.dirichlet([0.2] * rows * columns).reshape(rows, columns)
        yield predib.DiscreteJoint(cells), clusters


def curve(joint, clusters, **options):
    return predib.bottleneck(joint, beta=BETAS, clusters=clusters, **options)


def worths(cases, **options):
    """Return bits of prediction, less what the memory costs at each beta."""
    curves = (curve(*case, **options) for case in cases)
    return np.array([each.i_future - each.i_past / BETAS for each in curves])


def lumpy_lines(seed):
    """Yield tables whose states lie along a line, with most of the probability in a few lumps."""
    random = np.random.default_rng(seed)
    for states in 60, 60, 120, 120, 300, 300:
        places, lumps = np.linspace(-4, 4, states)[:, None], random.integers(3, 9)
        shapes = stats.norm.pdf(places, *random.uniform([-3.5, 0.08], [3.5, 0.4], (lumps, 2)).T)
        prior = shapes @ random.random((lumps, 1)) + 1e-3
        spread = random.uniform(0.12, 0.35) * (1 + 0.4 * np.cos(places))
        channel = stats.norm.pdf(places.T, places + 0.3 * np.sin(2 * places), spread)
        table = prior * channel / channel.sum(axis=1, keepdims=True)
        yield predib.DiscreteJoint(table), random.integers(2, 7)


def as_if_unordered(cases):
    with patch.object(Partitioner, "is_ordered", False):
        return worths(cases, effort=2)


def compare(name, searches):
    """Print each search's losses against the best of them all."""
    runs = {label: cpu_seconds(search) for label, search in searches.items()}
    best = np.max([found for found, _ in runs.values()], axis=0)
    for label, (found, seconds) in runs.items():
        losses = best - found
        shares = f"{(losses > 1e-3).mean():.1%}", f"{losses.max():.4f}"
        row(name, label, losses.size, *shares, f"{seconds:.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[200, 201, 202])
    seeds = parser.parse_args().seeds
    unordered = [case for seed in seeds for case in tables(seed)]
    lines = [case for seed in seeds for case in lumpy_lines(seed)]
    curve(*unordered[0])  # compiles
    header("Tables", "Search", "Points", "Losing over 1e-3 bits", "Worst loss", "CPU, s")
    efforts = {
        f"effort {effort}": partial(worths, unordered, effort=effort, seed=seed)
        for seed, effort in enumerate([1, 3, 12])
    }
    compare("no order", efforts)
    compare(
        "lumpy lines",
        {"effort 1": partial(worths, lines), "as if unordered": partial(as_if_unordered, lines)},
    )
