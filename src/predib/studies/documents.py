"""Documents clustered by their words."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import InputError, TooLittleDataError
from predib.information import Matrix, mutual_information
from predib.reading import corpus
from predib.reading.matrices import is_sparse, read_counts
from predib.reading.tables import Table
from predib.reading.text import read_text
from predib.studies import clustering
from predib.studies.options import Documents
from predib.studies.record import Record

DEFAULT_CLUSTERS = 10
DOCUMENTS_PER_CLUSTER = 3


def analyse(data: Any, options: Documents) -> xr.Dataset:
    counts, names, words, groups = _load(data, options)
    if options.labels is not None:
        is_file = isinstance(options.labels, str | Path)
        groups = np.array(
            read_text(Path(options.labels)).strip().split("\n") if is_file else options.labels, str
        )
        if len(groups) != len(names):
            raise InputError(f"`labels` has {len(groups):,} lines for {len(names):,} documents")
    record = Record(len(names), "documents")
    spread = (counts > 0).sum(axis=0)
    kept = np.sort(
        np.argsort(-spread, kind="stable")[: min(options.vocabulary, (spread > 1).sum())]
    )
    counts, words = counts[:, kept], words[kept]
    # Documents often come sorted by group, and their order must give nothing away.
    rows = np.random.default_rng(options.seed).permutation(np.flatnonzero(counts.sum(axis=1)))
    record.count_dropped(len(names) - len(rows), "no word shared with another document")
    groups = np.full(len(rows), "") if groups is None else groups[rows]
    known = ~np.isin(groups, ["", "nan", "None"])
    clusters = options.clusters or len(set(groups[known])) or DEFAULT_CLUSTERS
    if len(rows) < DOCUMENTS_PER_CLUSTER * clusters:
        raise TooLittleDataError(
            f"too little data: {len(rows)} documents for {clusters} clusters; ask for fewer"
        )
    counts = counts[rows]
    if options.weights == "equal":
        counts = (counts / counts.sum(axis=1)[:, None]).tocsr()
    labels, pooled = clustering.cluster(counts, clusters)
    joint = pooled.toarray() / pooled.sum()
    record.add("information_kept", mutual_information(joint), "bits, in sample")
    # A cluster's leading words are those that add most to the information kept.
    scores = joint * np.log(joint / np.outer(joint.sum(axis=1), joint.sum(axis=0)) + 1e-300)
    variables = clustering.merging_curve(counts, pooled) | clustering.word_lists(
        "word", scores, words, joint.sum(axis=1)
    )
    if known.any():
        agreement = clustering.agreement(labels[known], groups[known], options.seed)
        record.add("group_agreement", agreement, "AMI")
        record.note(f"Agreement is over the {known.sum():,} documents that have a group.")
        variables |= clustering.contingency(labels[known], groups[known])
    for at in np.argsort(rows):
        record.add("cluster", labels[at] + 1, "number", names[rows[at]])
    return record.result(variables)


def _load(
    data: Any, options: Documents
) -> tuple[Matrix, np.ndarray, np.ndarray, np.ndarray | None]:
    """Return counts of documents by words, the names of both, and any known groups."""
    groups = None
    if isinstance(data, str | Path) and Path(data).is_dir():
        paths = [path.relative_to(data) for path in sorted(Path(data).rglob("*")) if path.is_file()]
        paths = [path for path in paths if not any(part.startswith(".") for part in path.parts)]
        texts, names = (
            [corpus.read_prose(data / path) for path in paths],
            [path.as_posix() for path in paths],
        )
        if len({path.parts[0] for path in paths if path.parent.name}) > 1:
            groups = np.array([path.parts[0] if path.parent.name else "" for path in paths])
    elif is_sparse(data):
        return *read_counts(data), None
    else:
        table = Table(data, options.sheet)
        if not (column := table.find(options.text, "text", "body", "document", "abstract")):
            return *read_counts(table, options.row_names), None
        group = table.find(options.group, "group", "label", "category")
        frame = table.read(labels=[column, group], keep_gaps=True).astype(object).fillna("")
        texts, names = frame[column].tolist(), [str(number + 1) for number in range(len(frame))]
        groups = frame[group].to_numpy(str) if group else None
    found = [corpus.WORD.findall(text.casefold()) for text in texts]
    tokens, words = pd.factorize(np.array([word for each in found for word in each], dtype=object))
    if not len(tokens):
        raise TooLittleDataError("too little data: the documents hold no words")
    counts = clustering.count_pairs(np.repeat(np.arange(len(found)), [*map(len, found)]), tokens)
    counts.resize(len(found), len(words))
    return counts, np.array(names), words, groups
