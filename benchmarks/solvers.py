"""Time the discrete solver beside embo, bioib and sib-clustering, and score all alike."""

import argparse
from functools import partial

import numpy as np
from scipy import sparse

import predib
from benchmarks import cases, peers
from benchmarks.cases import BETAS
from benchmarks.measure import cpu_seconds, header, row

CASES = [
    ("wright_fisher_lag1", 101, "bioib"),
    ("wright_fisher_lag10", 101, "bioib"),
    ("wright_fisher_lag1", 2, "embo, tight"),
    ("wright_fisher_lag10", 2, "embo, tight"),
    ("wright_fisher_lag1", 8, "embo, tight"),
    ("wright_fisher_lag10", 8, "embo, tight"),
    ("zipf", 20, "embo, default"),
    ("dirichlet", 32, "embo, tight"),
    ("binary_symmetric", 2, "embo, tight"),
]


def ours(table, clusters):
    limit = clusters if clusters < len(table) else None
    return predib.bottleneck(predib.DiscreteJoint(table), beta=BETAS, clusters=limit).encoder.values


def worst_excess(encoders, table, lowest):
    scores = [predib.evaluate(encoder, predib.DiscreteJoint(table)) for encoder in encoders]
    objectives = [s.i_past - beta * s.i_future for s, beta in zip(scores, BETAS, strict=True)]
    return f"{np.max(np.array(objectives) - lowest):.0e}"


def curves(_):
    header("Joint", "Clusters", "predib, s", "Excess", "Peer", "Peer, s", "Excess", "Ratio")
    ours(cases.table("dirichlet"), 3)  # loading and compiling are left out on both sides
    peers.bioib(cases.table("binary_symmetric"), BETAS)
    peers.embo(cases.table("binary_symmetric"), [2.0], 2, peers.EMBO_DEFAULT)
    for name, clusters, peer in CASES:
        table, lowest = cases.table(name), cases.LOWEST[f"{name}/{clusters}"]
        settings = peers.EMBO_TIGHT if "tight" in peer else peers.EMBO_DEFAULT
        rival = partial(peers.embo, clusters=clusters, settings=settings)
        rival = peers.bioib if peer == "bioib" else rival
        mine, seconds = cpu_seconds(partial(ours, table, clusters), repeats=3)
        theirs, peer_seconds = cpu_seconds(partial(rival, table, BETAS))
        row(
            *(name, clusters, f"{seconds:.3f}", worst_excess(mine, table, lowest)),
            *(peer, f"{peer_seconds:.2f}", worst_excess(theirs, table, lowest)),
            f"{peer_seconds / seconds:.0f}",
        )


def partitions(arguments):
    counts = cases.topics(20_000, 10_000, 20, 100)
    counts = sparse.load_npz(arguments.counts) if arguments.counts else counts
    # Rows sorted by their true group would hand a contiguous start the answer.
    counts = counts[np.random.default_rng(0).permutation(counts.shape[0])]
    predib.partition(predib.DiscreteJoint(cases.table("dirichlet")), 3)
    header("Partition into 20", "CPU, s", "Information, bits")
    for name, solve in {
        "predib": lambda: predib.partition(predib.DiscreteJoint(counts), 20).labels.values,
        "sib-clustering, 10 starts": lambda: peers.sib(counts, 20),
    }.items():
        labels, seconds = cpu_seconds(solve)
        score = predib.evaluate(np.eye(20)[labels], predib.DiscreteJoint(counts))
        row(name, f"{seconds:.1f}", f"{score.i_future.item():.4f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (curves, partitions)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--counts", help="a SciPy .npz to partition; by default, simulated topics")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments)
