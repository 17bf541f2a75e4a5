"""Time and memory of a genome scan: a million loci, at 5 times in 3 replicates."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import header, python, row
from tests import simulated

LOCI = 1_000_000


def write(folder):
    selection = np.where(np.arange(LOCI) % 1000 == 0, 0.1, 0)
    long = simulated.evolving(
        np.random.default_rng(0), 400, selection, range(0, 41, 10), LOCI, 3, 80
    )
    long.to_csv(folder / "long.csv", index=False)
    wide = long.pivot(index="locus", columns=["generation", "replicate"])
    wide.columns = [f"F{generation}_R{line}_{role}" for role, generation, line in wide.columns]
    wide.to_csv(folder / "wide.csv")


if __name__ == "__main__":
    header("Table", "CPU, s", "Peak, MB", "pandas' read, s", "Ratio")
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch))
        for name in "wide", "long":
            path = f"{scratch}/{name}.csv"
            ours = python(f"import predib; predib.study({path!r}, 'alleles')")
            theirs = python(f"import pandas; pandas.read_csv({path!r})")
            row(
                name,
                f"{ours.cpu:.1f}",
                f"{ours.megabytes:.0f}",
                f"{theirs.cpu:.1f}",
                f"{ours.cpu / theirs.cpu:.1f}",
            )
