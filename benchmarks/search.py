"""How often a limit on clusters leaves the solver short of the best known code, and its cost."""

import argparse
from functools import partial

import numpy as np

import predib
from benchmarks.measure import cpu_seconds, header, row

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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[100, 101, 102])
    cases = [case for seed in parser.parse_args().seeds for case in tables(seed)]
    curve(*cases[0])  # compiles
    runs = {
        effort: cpu_seconds(partial(worths, cases, effort=effort, seed=seed))
        for seed, effort in enumerate([1, 3, 16])
    }
    best = np.max([found for found, _ in runs.values()], axis=0)
    header("Effort", "Points", "Losing over 1e-3 bits", "Worst loss", "CPU, s")
    for effort, (found, seconds) in runs.items():
        losses = best - found
        shares = f"{(losses > 1e-3).mean():.1%}", f"{losses.max():.4f}"
        row(effort, losses.size, *shares, f"{seconds:.0f}")
