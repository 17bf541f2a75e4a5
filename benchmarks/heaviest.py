"""The heaviest work, timed beside another checkout's, whose Python is the argument."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.features import prose
from benchmarks.measure import header, row, run

# Each is an expression that gives a list of curves.
WORK = {
    "sparse 100,000 x 10,000, 50 clusters": "[solve(topics(100_000, 10_000, 50, 30), 50)]",
    "Wright-Fisher 10,000, 16 clusters": "[solve(population(10_000).table, 16)]",
    "Wright-Fisher 1,000, unlimited": "[solve(population(1_000).table, None)]",
    "a whole curve, 600 states, 6 clusters": (
        "[predib.bottleneck(predib.WrightFisher(600, 0.5, 1).joint(3), clusters=6)]"
    ),
    "10 tables with no order, 20 betas": "[curve(*case) for n in (100, 101) for case in tables(n)]",
    "`sequence` on 12 MB": "[predib.study(sys.argv[1], 'sequence')][:0]",
}
CALL = """
import json, sys, time
import numpy as np, predib
from benchmarks.cases import BETAS, topics
from benchmarks.search import curve, tables

def solve(table, clusters):
    return predib.bottleneck(predib.DiscreteJoint(table), beta=BETAS, clusters=clusters)

def population(size):
    return predib.WrightFisher(size, 0.2, 0.001).joint(1)

solve(topics(60, 20, 3, 30), 3), solve(population(50).table, 3)  # loads the compiled code
start = time.process_time()
curves = {work}
seconds = time.process_time() - start
print(json.dumps([seconds, [np.c_[c.i_past, c.i_future, c.beta].tolist() for c in curves]]))
"""


def measured(python, work, text):
    cost = run(python, "-c", CALL.format(work=work), str(text), env={"OMP_NUM_THREADS": "1"})
    seconds, curves = json.loads(cost.output.splitlines()[-1])
    return seconds, cost.megabytes, np.concatenate(curves) if curves else None


def gains(ours, theirs):
    """Return the mean and the least of what each point predicts more, net of its memory's cost."""
    if ours is None:
        return "", ""
    past, future = (ours[:, :2] - theirs[:, :2]).T
    gain = future - past / np.fmax(ours[:, 2], 1)
    return f"{gain.mean():+.0e}", f"{gain.min():+.0e}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    other = parser.parse_args().python
    header("Work", "CPU, s", "Peak, MB", "The other, s", "Ratio", "Mean gain, bits", "Least gain")
    with tempfile.TemporaryDirectory() as scratch:
        text = Path(scratch, "book.txt")
        text.write_text(prose(np.random.default_rng(0), 2_000_000), encoding="utf-8")
        for name, work in WORK.items():
            seconds, megabytes, ours = measured(sys.executable, work, text)
            before, _, theirs = measured(other, work, text)
            costs = f"{seconds:.1f}", f"{megabytes:.0f}", f"{before:.1f}", f"{before / seconds:.1f}"
            row(name, *costs, *gains(ours, theirs))
