"""Documents clustered by their words."""

import numpy as np
import xarray as xr
from scipy import sparse

from predib.errors import TooLittleDataError
from predib.information import mutual_information
from predib.recordings.language import Documents
from predib.studies import clustering
from predib.studies.documents.options import Options
from predib.studies.record import Record

DEFAULT_CLUSTERS = 10
DOCUMENTS_PER_CLUSTER = 3


def analyse(recording: Documents, options: Options) -> xr.Dataset:
    counts, names, words, record = (
        recording.counts,
        recording.names,
        recording.words,
        Record(recording),
    )
    spread = (counts > 0).sum(axis=0)
    kept = np.sort(
        np.argsort(-spread, kind="stable")[: min(options.vocabulary, (spread > 1).sum())]
    )
    counts, words = counts[:, kept], words[kept]
    # Documents often come sorted by group, and their order must give nothing away.
    rows = np.random.default_rng(options.seed).permutation(np.flatnonzero(counts.sum(axis=1)))
    record.count_dropped(len(names) - len(rows), "no word shared with another document")
    groups = recording.group[rows]
    known = groups != ""
    clusters = options.clusters or len(set(groups[known])) or DEFAULT_CLUSTERS
    if len(rows) < DOCUMENTS_PER_CLUSTER * clusters:
        raise TooLittleDataError(
            f"too little data: {len(rows)} documents for {clusters} clusters; ask for fewer"
        )
    counts = counts[rows]
    if options.weights == "equal":
        counts = (counts / counts.sum(axis=1)[:, None]).tocsr()
    labels, pooled = clustering.cluster(counts, clusters)
    joint = sparse.csr_array(pooled).toarray() / pooled.sum()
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
