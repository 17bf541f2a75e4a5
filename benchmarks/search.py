"""How often a limit on clusters leaves the solver short of the best known code, and its cost."""

import argparse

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


def worth(joint, clusters, **options):
    """Return bits of prediction, less what the memory costs at each beta."""
    curve = predib.bottleneck(joint, beta=BETAS, clusters=clusters, **options)
    return (curve.i_future - curve.i_past / BETAS).values


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[100, 101, 102, 103])
    cases = [case for seed in parser.parse_args().seeds for case in tables(seed)]
    worth(*cases[0])  # compiles
    found, seconds = cpu_seconds(lambda: [worth(*case) for case in cases])
    losses = np.maximum([worth(*case, effort=32, seed=1) for case in cases], found) - found
    header("Tables", "Points", "Losing over 1e-3 bits", "Worst loss", "CPU, s")
    row(
        len(cases),
        losses.size,
        f"{(losses > 1e-3).mean():.1%}",
        f"{losses.max():.4f}",
        f"{seconds:.1f}",
    )
