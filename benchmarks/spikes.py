"""Time and memory of a population's study. Give another checkout's Python to compare with it."""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np

import predib
from benchmarks.measure import header, row, run

CALL = """
import predib, time
options = dict(bin={bin}, groups={groups}, lags=[*range(-10, 10)])
start = time.process_time()
predib.study("spikes.csv", "spikes", stimulus="stimulus.csv", **options)
print(time.process_time() - start)
"""


def timed(python, folder, cells, bins, groups):
    random = np.random.default_rng(cells)
    retina = predib.Retina(angles=random.uniform(0, 360, cells), latency=2, threshold=1.8)
    if not (folder / "spikes.csv").exists():
        for name, table in zip(("spikes", "stimulus"), retina.simulate(bins), strict=True):
            table.round(4).to_csv(folder / f"{name}.csv", index=False)
    drawn = {
        f"g{n}": random.choice(cells, 2 + n % 4, replace=False).tolist() for n in range(groups)
    }
    cost = run(python, "-c", CALL.format(groups=drawn, bin=retina.step), cwd=folder)
    return float(cost.output.split()[-1]), cost.megabytes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?", help="the Python of another checkout")
    other = parser.parse_args().other
    header("Cells", "Bins", "Groups of 2 to 5", "CPU, s", "Peak, MB", "The other, s", "Ratio")
    for size, is_compared in (
        ((5, 2000, 2), None),
        ((50, 100_000, 200), True),
        ((500, 216_000, 0), False),
    ):
        with tempfile.TemporaryDirectory() as scratch:
            seconds, peak = timed(sys.executable, Path(scratch), *size)
            theirs = timed(other, Path(scratch), *size)[0] if other and is_compared else np.nan
        if is_compared is not None:  # the first only compiles
            row(*size, f"{seconds:.1f}", f"{peak:.0f}", f"{theirs:.1f}", f"{theirs / seconds:.1f}")
