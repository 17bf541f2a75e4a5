"""What the studies of tables, words and documents share: clusters, their words, their curve."""

import numpy as np
import pandas as pd
import xarray as xr

from predib.information import Array, Indices, Matrix, entropy, mutual_information
from predib.joint.discrete import DiscreteJoint
from predib.labelled import known, quantity
from predib.recordings.counts import count_pairs
from predib.solvers.discrete.hard import agglomerate, partition

LISTED = 12
SHUFFLES = 20


def cluster(counts: Matrix, clusters: int) -> tuple[Indices, Matrix]:
    """Return each row's cluster, numbered from the heaviest, and the counts of the clusters."""
    labels = partition(DiscreteJoint(counts), clusters).labels.values
    labels = np.argsort(np.argsort(-np.bincount(labels, counts.sum(axis=1)), kind="stable"))[labels]
    return labels, count_pairs(labels, np.arange(len(labels))) @ counts


def merging_curve(counts: Matrix, pooled: Matrix) -> dict[str, xr.Variable]:
    """Return the path through the information plane as the clusters are merged into one."""
    tree, joint = agglomerate(DiscreteJoint(pooled)), DiscreteJoint(counts)
    return {
        **known("level", i_past=tree.i_past, i_future=tree.i_future),
        **known((), information=joint.information),
        "past_entropy": quantity((), joint.past_entropy, "H(past)", "bits"),
    }


def word_lists(name: str, scores: Array, words: np.ndarray, sizes: Array) -> dict[str, xr.Variable]:
    """Return each cluster's best-scoring words as one line of text, and its share of the data."""
    lines = [
        "  ".join(words[at] for at in np.argsort(-row, kind="stable")[:LISTED] if row[at] > 0)
        for row in scores
    ]
    return {
        f"{name}_words": quantity(name, lines, "the cluster's leading members"),
        f"{name}_share": quantity(name, sizes / sizes.sum(), "its share of the data"),
    }


def members(
    name: str, labels: Indices, counts: Matrix, words: np.ndarray
) -> dict[str, xr.Variable]:
    """Return `word_lists` of each cluster's commonest rows."""
    scores = count_pairs(labels, np.arange(len(labels)), counts.sum(axis=1)).toarray()
    return word_lists(name, scores, words, scores.sum(axis=1))


def agreement(found: Indices, known_labels: np.ndarray, seed: int) -> float:
    """Return the adjusted mutual information (Vinh et al. 2010), with chance level by shuffling."""
    truth, random = pd.factorize(known_labels)[0], np.random.default_rng(seed)

    def information(labels: Indices) -> float:
        return mutual_information(count_pairs(labels, truth) / len(truth))

    chance = np.mean([information(random.permutation(found)) for _ in range(SHUFFLES)])
    most = sum(entropy(np.bincount(labels) / len(truth)) for labels in (found, truth)) / 2
    return float((information(found) - chance) / (most - chance)) if most > chance else 0.0


def contingency(found: Indices, known_labels: np.ndarray) -> dict[str, xr.Variable]:
    truth, names = pd.factorize(known_labels, sort=True)
    return {
        "known": quantity("known", np.asarray(names, str), "known group or tag"),
        "overlap": quantity(
            ("found", "known"), count_pairs(found, truth).toarray(), "count in both"
        ),
    }
