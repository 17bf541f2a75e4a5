"""The joints that the solvers are measured on, and the lowest objectives known for them."""

import json
from pathlib import Path

import numpy as np
from scipy import sparse

import predib

HERE = Path(__file__).parent
BETAS = np.geomspace(1, 100, 30)
# Keyed by "joint/clusters": the objective in bits at each of BETAS. These are the lowest that
# long searches had found before predib's solver was written; their script is not kept. Only the
# binary symmetric one is exact. zipf_counts.npz was simulated for those searches.
LOWEST = json.loads((HERE / "lowest_objectives.json").read_text())


def table(name):
    if name == "binary_symmetric":
        counts = np.array([[9, 1], [1, 9]])
    elif name == "dirichlet":
        counts = np.random.default_rng(0).dirichlet(np.ones(32 * 32)).reshape(32, 32)
    elif name == "zipf":  # simulated: 2,000 rows with Zipf's totals, around 20 topics
        counts = np.load(HERE / "zipf_counts.npz")["counts"]
    else:
        lag = int(name.removeprefix("wright_fisher_lag"))
        counts = predib.WrightFisher(100, 0.2, 0.001).joint(lag).table
    return counts / counts.sum()


def topics(rows, columns, groups, tokens, seed=0):
    """Return sparse counts in which each row draws half its tokens from its group's columns."""
    random = np.random.default_rng(seed)
    row = np.repeat(np.arange(rows), tokens)
    rank = (columns ** random.random(len(row))).astype(int) - 1
    shift = np.where(random.random(len(row)) < 0.5, random.integers(groups, size=rows)[row], 0)
    column = (rank + shift * (columns // groups)) % columns
    return sparse.csr_array((np.ones(len(row)), (row, column)), (rows, columns))
