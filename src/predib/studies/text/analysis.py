"""Words clustered by the word that follows them, and nouns by their verbs."""

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import TooLittleDataError
from predib.information import Indices, Matrix, mutual_information
from predib.recordings.counts import count_pairs
from predib.recordings.language import Words
from predib.studies import clustering
from predib.studies.record import Record
from predib.studies.text.options import Options

# A word seen less often than this has no distribution to cluster by.
MIN_WORD_COUNT, MIN_NOUN_COUNT = 5, 4
HELD_OUT_SHARE = 0.2
NOUN_CLUSTERS = 8


def analyse(recording: Words, options: Options) -> xr.Dataset:
    tokens, words, sentence = recording.tokens, recording.vocabulary, recording.sentence
    record = Record(recording)
    random = np.random.default_rng(options.seed)
    held_out = (random.random(sentence.max(initial=0) + 1) < HELD_OUT_SHARE)[sentence]
    common = _commonest(tokens[~held_out], len(words), options.vocabulary, MIN_WORD_COUNT)
    if len(common) < 2 * options.clusters:
        raise TooLittleDataError(
            f"too little data: {len(common)} words occur {MIN_WORD_COUNT} times or more, and "
            f"{options.clusters} clusters need {2 * options.clusters}"
        )
    # All rarer words are one last row and column; only the column is kept.
    rank = np.full(len(words), len(common))
    rank[common] = np.arange(len(common))
    ranks = rank[tokens]
    is_common = ranks < len(common)
    record.count_dropped(np.count_nonzero(~is_common), "too rare to cluster")
    learn = np.flatnonzero((is_common & ~held_out)[:-1])
    counts = count_pairs(ranks[learn], ranks[learn + 1])
    labels, pooled = clustering.cluster(counts, options.clusters)
    record.add("information_kept", mutual_information(pooled / pooled.sum()), "bits, in sample")
    for word, label in zip(words[common], labels, strict=True):
        record.add("cluster", label + 1, "number", word)
    record.note(f"Clusters are learnt on {1 - HELD_OUT_SHARE:.0%} of the sentences.")
    variables = clustering.merging_curve(counts, pooled) | clustering.members(
        "word", labels, counts, words[common]
    )
    if recording.tag is None:
        record.note("Without tags and a parse (CoNLL-U), nouns are not clustered by their verbs.")
        return record.result(variables)
    if (tested := is_common & held_out).sum() >= 100:
        tags = recording.tag[tested]
        record.add(
            "tag_agreement",
            clustering.agreement(labels[ranks[tested]], tags, options.seed),
            "AMI",
            "held out",
        )
        # The baseline deals the same words into clusters of the same sizes at random.
        baseline = [
            clustering.agreement(random.permutation(labels)[ranks[tested]], tags, 0)
            for _ in range(5)
        ]
        record.add("tag_agreement", float(np.mean(baseline)), "AMI", "shuffled")
        variables |= clustering.contingency(labels[ranks[tested]], tags)
    return record.result(variables | _nouns(recording, options, record))


def _commonest(tokens: Indices, kinds: int, most: int, least_count: int) -> Indices:
    counts = np.bincount(tokens, minlength=kinds)
    order = np.argsort(-counts, kind="stable")[:most]
    return order[counts[order] >= least_count]


def _nouns(words: Words, options: Options, record: Record) -> dict[str, xr.Variable]:
    tag, lemma, head = words.tag, words.lemma, words.head
    if tag is None or lemma is None or head is None:
        return {}
    governed = (tag == "NOUN") & (head >= 0) & (tag[head] == "VERB")
    (nouns, names), (verbs, _) = pd.factorize(lemma[governed]), pd.factorize(lemma[head[governed]])
    common = _commonest(nouns, len(names), options.vocabulary, MIN_NOUN_COUNT)
    if len(common) < 2 * NOUN_CLUSTERS:
        record.note("Too few nouns recur with a verb to cluster them.")
        return {}
    counts: Matrix = count_pairs(nouns, verbs)[common]
    labels, _ = clustering.cluster(counts, NOUN_CLUSTERS)
    for noun, label in zip(names[common], labels, strict=True):
        record.add("noun_cluster", label + 1, "number", noun)
    record.note(
        f"Nouns rest on {counts.sum():,.0f} pairs with a verb; meanings need many thousands."
    )
    return clustering.members("noun", labels, counts, names[common])
