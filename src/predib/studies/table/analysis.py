"""The information between two sets of labels, its curve, and the clusters of the first."""

import numpy as np
import xarray as xr

from predib.estimation.discrete import shuffled_table, table_information
from predib.information import Matrix, Sparse, mutual_information
from predib.joint.discrete import DiscreteJoint
from predib.labelled import quantity
from predib.recordings.counts import CountTable
from predib.solvers.bottleneck import bottleneck
from predib.studies import clustering
from predib.studies.record import Record
from predib.studies.table.options import Options

SHUFFLES = 10
# Past this many cells times rows, the curve is traced by hard codes.
SOFT_CURVE_WORK = 3e6
HARD_CURVE_CLUSTERS = 32
SHOWN_STATES = 40


def analyse(recording: CountTable, options: Options) -> xr.Dataset:
    counts, pasts, futures = recording.counts, recording.past, recording.future
    record = Record(recording)
    estimate, raw = table_information(counts, options.seed)
    record.add("mutual_information", estimate, "bits")
    record.add("raw_information", raw, "bits")
    if estimate.low == 0:
        record.note("The labels are consistent with independence, so the clusters may be noise.")
    labels, _ = clustering.cluster(counts, options.clusters)
    for name, label in zip(pasts, labels, strict=True):
        record.add("cluster", label + 1, "number", name)
    rows, columns = (
        np.argsort(-counts.sum(axis=axis), kind="stable")[:SHOWN_STATES] for axis in (1, 0)
    )
    rows, columns = rows[np.lexsort((rows, labels[rows]))], np.sort(columns)
    conditional = counts[rows][:, columns].toarray() / counts.sum(axis=1)[rows, None]
    return record.result(
        {
            **_curve(counts, np.random.default_rng(options.seed)),
            "past": quantity("past", pasts, "label of the past"),
            "cluster": quantity("past", labels + 1, "its cluster"),
            "common_past": quantity("common_past", pasts[rows], "the commonest labels of the past"),
            "common_future": quantity("common_future", futures[columns], "and of the future"),
            "conditional": quantity(
                ("common_past", "common_future"), conditional, "p(future | past)"
            ),
        }
    )


def _curve(counts: Sparse, random: np.random.Generator) -> dict[str, xr.Variable]:
    """Learn codes on half of the samples, and score them on the other half less chance."""
    learn = counts.astype(np.int64)
    learn.data = random.binomial(learn.data, 0.5)
    held_out, joint = counts - learn, DiscreteJoint(learn)
    if np.prod(counts.shape) * counts.shape[0] <= SOFT_CURVE_WORK:
        budgets = joint.past_entropy * np.linspace(0, 1, 13)
        encoders = [*bottleneck(joint, i_past=budgets, tolerance=1e-4).encoder.values]
    else:
        sizes = [2**power for power in range(HARD_CURVE_CLUSTERS.bit_length())]
        encoders = [np.eye(size)[clustering.cluster(learn, size)[0]] for size in sizes]
    prior, chances = (
        held_out.sum(axis=1) / held_out.sum(),
        [shuffled_table(held_out, random) for _ in range(SHUFFLES)],
    )

    def predicted(encoder: np.ndarray, table: Matrix) -> float:
        return mutual_information(encoder.T @ table / table.sum())

    i_past = [mutual_information(encoder * prior[:, None]) for encoder in encoders]
    tested = [
        predicted(e, held_out) - np.mean([predicted(e, table) for table in chances])
        for e in encoders
    ]
    return {
        "i_past": quantity(
            "point", i_past, "information that the code holds about the past", "bits"
        ),
        "i_future": quantity(
            "point", np.maximum(tested, 0), "what it predicts of held-out samples", "bits"
        ),
        "i_future_in_sample": quantity(
            "point",
            [predicted(e, learn) for e in encoders],
            "what it seems to predict of its own",
            "bits",
        ),
    }
