"""What the workflow costs: from cold, with nothing to do, and as a sweep grows."""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import yaml

from benchmarks.measure import header, python, row, run
from predib.cli import SNAKEFILE

IMPORTS = "import numpy, scipy, xarray, matplotlib"


def snakemake(folder, *arguments, snakefile=SNAKEFILE):
    # An empty cache for compiled code makes the first run as cold as a new clone's.
    env = {"NUMBA_CACHE_DIR": str(folder / "compiled")}
    command = sys.executable, "-m", "snakemake", "--snakefile", str(snakefile), *arguments
    return run(*command, cwd=folder, env=env)


def median(measure, name):
    return statistics.median(getattr(measure(), name) for _ in range(7))


def from_cold(folder):
    imports = median(lambda: python(IMPORTS), "cpu")
    header(
        "Target, from cold",
        "Wall, s",
        "CPU, s",
        f"CPU / imports ({imports:.2f} s)",
        "Largest job, MB",
    )
    for name, targets in {
        "paper": ["paper"],
        "all but claims and report": ["paper", "companions", "sweeps"],
        "all": [],
    }.items():
        for old in folder.iterdir():
            shutil.rmtree(old)
        cost = snakemake(folder, *targets)
        row(
            name,
            f"{cost.wall:.0f}",
            f"{cost.cpu:.0f}",
            f"{cost.cpu / imports:.0f}",
            f"{cost.megabytes:.0f}",
        )
    assert "Nothing to be done" in snakemake(folder).output
    (folder / "empty.smk").write_text("rule all:\n    input: 'empty.smk'\n")
    idle = median(lambda: snakemake(folder), "wall")
    empty = median(lambda: snakemake(folder, "--cores", "all", snakefile="empty.smk"), "wall")
    header("Nothing to do, s", "An empty workflow, s", "Ratio")
    row(f"{idle:.2f}", f"{empty:.2f}", f"{idle / empty:.2f}")


def sweeps(folder):
    header("Sweep: cells", "Shards", "Cores", "Wall, s", "Largest job, MB")
    for cells, shards, cores in (160, 2, 2), (1600, 20, 2), (1600, 20, 1):
        grid = {"n_mu": {"low": 0.1, "high": 10, "points": cells}, "size": 100, "lag": 1}
        sweep = {"model": "wright_fisher", "grid": grid, "solve": {"beta": 9, "clusters": 3}}
        (folder / "sweep.yaml").write_text(
            yaml.safe_dump({"sweeps": {"s": sweep | {"shards": shards}}})
        )
        shutil.rmtree(folder / "results/sweeps", ignore_errors=True)
        cost = snakemake(
            folder, "results/sweeps/s.nc", "--cores", str(cores), "--configfile", "sweep.yaml"
        )
        row(cells, shards, cores, f"{cost.wall:.1f}", f"{cost.megabytes:.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        from_cold(Path(scratch))
        sweeps(Path(scratch))
