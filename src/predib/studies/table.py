"""The information between two sets of labels, its curve, and the clusters of the first."""

from typing import Any

import numpy as np
import xarray as xr

from predib.errors import TooLittleDataError
from predib.estimation.discrete import shuffled_table, table_information
from predib.information import Matrix, mutual_information
from predib.joint.discrete import DiscreteJoint
from predib.labelled import quantity
from predib.reading.matrices import is_sparse, read_counts
from predib.reading.tables import Table
from predib.solvers.bottleneck import bottleneck
from predib.studies import clustering
from predib.studies import options as kinds
from predib.studies.record import Record

SHUFFLES = 10
# Past this many cells times rows, the curve is traced by hard codes.
SOFT_CURVE_WORK = 3e6
HARD_CURVE_CLUSTERS = 32
SHOWN_STATES = 40


def analyse(data: Any, options: kinds.Table) -> xr.Dataset:
    counts, pasts, futures, record = _load(data, options)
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


def _load(data: Any, options: kinds.Table) -> tuple[Matrix, np.ndarray, np.ndarray, Record]:
    table = None if is_sparse(data) else Table(data, options.sheet)
    count = table.find(options.count, "count", "counts", "n", "freq") if table else None
    if table and (names := _paired_columns(table, count, options)):
        counts, pasts, futures, record = _pairs(table, names, count)
        record.note(
            f"Read as pairs of {names[0]} and {names[1]}"
            + (f", tallied in {count}." if count else ".")
        )
    else:
        counts, pasts, futures = read_counts(table or data, options.row_names)
        record = Record(len(pasts))
        record.note(f"Read as a matrix of {len(pasts):,} by {len(futures):,} counts.")
        record.count_dropped(np.count_nonzero(counts.sum(axis=1) == 0), "all counts are 0")
    if not counts.sum():
        raise TooLittleDataError("too little data: there are no counts")
    # Labels are sorted, so that the order of the rows in a file changes nothing.
    rows, columns = (
        (used := np.flatnonzero(counts.sum(axis=axis)))[
            np.argsort(np.char.zfill(labels[used], 12), kind="stable")
        ]
        for axis, labels in ((1, pasts), (0, futures))
    )
    return counts[rows][:, columns].sorted_indices(), pasts[rows], futures[columns], record


def _paired_columns(table: Table, count: str | None, options: kinds.Table) -> list[str]:
    """Return the two columns of labels, or none if the table is a matrix."""
    if options.columns:
        return [table.require("columns", name) for name in options.columns]
    rest = [name for name in table.named_columns if name != count]
    if len(rest) != 2 or options.row_names is not None:
        return []
    is_guess = count in ("n", "N") and not options.count
    if is_guess and table.holds_numbers(rest[1]) and not table.repeats(rest[0]):
        raise table.error(
            f"{count!r} could tally pairs or be a column of a count matrix; set `count` or "
            "`row_names: true`"
        )
    is_alone = table.has_header and len(table.columns) == 2
    if count or is_alone or not all(map(table.holds_numbers, rest)):
        return rest
    if not table.has_header and len(table.read(rest)) > 2:
        raise table.error(
            "two columns could be pairs or counts; set `columns: [1, 2]` or `row_names: false`"
        )
    return []


def _pairs(
    table: Table, names: list[str], count: str | None
) -> tuple[Matrix, np.ndarray, np.ndarray, Record]:
    frame = table.read([count], names)
    record = Record(len(frame))
    frame = record.complete(frame)
    if frame.empty:
        raise TooLittleDataError(f"{table.name}: too little data: no complete rows")
    table.require_counts(frame[[count] if count else []])
    for name in names:
        table.require_labels(frame[name])
    first, second = (frame[name].cat.remove_unused_categories().cat for name in names)
    counts = clustering.count_pairs(
        first.codes, second.codes, frame[count].to_numpy() if count else None
    )
    return counts, first.categories.to_numpy(str), second.categories.to_numpy(str), record


def _curve(counts: Matrix, random: np.random.Generator) -> dict[str, xr.Variable]:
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
