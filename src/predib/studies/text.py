"""Words clustered by the word that follows them, and nouns by their verbs."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import TooLittleDataError
from predib.information import Indices, Matrix, mutual_information
from predib.reading import corpus
from predib.studies import clustering
from predib.studies.options import Text
from predib.studies.record import Record

# A word seen less often than this has no distribution to cluster by.
MIN_WORD_COUNT, MIN_NOUN_COUNT = 5, 4
HELD_OUT_SHARE = 0.2
NOUN_CLUSTERS = 8
LONGEST_SENTENCE = 200  # so that a part of a text without full stops can be held out


def analyse(data: Any, options: Text) -> xr.Dataset:
    text, parsed = corpus.read_prose(data), None
    if corpus.is_conllu(text):
        parsed = corpus.read_conllu(
            text, Path(data).name if isinstance(data, str | Path) else "the text"
        )
        tokens, words = pd.factorize(parsed.form.to_numpy())
        sentence = parsed.sentence.to_numpy()
    else:
        tokens, words = corpus.encode(text, corpus.TOKEN)
        sentence = np.r_[0, np.isin(words, [".", "!", "?"])[tokens[:-1]].cumsum()][: len(tokens)]
        sentence += np.arange(len(tokens)) // LONGEST_SENTENCE
    record = Record(len(tokens), "words")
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
    counts = clustering.count_pairs(ranks[learn], ranks[learn + 1])
    labels, pooled = clustering.cluster(counts, options.clusters)
    record.add("information_kept", mutual_information(pooled / pooled.sum()), "bits, in sample")
    for word, label in zip(words[common], labels, strict=True):
        record.add("cluster", label + 1, "number", word)
    record.note(f"Clusters are learnt on {1 - HELD_OUT_SHARE:.0%} of the sentences.")
    variables = clustering.merging_curve(counts, pooled) | clustering.members(
        "word", labels, counts, words[common]
    )
    if parsed is None or (parsed.tag == "_").all():
        record.note("Without tags and a parse (CoNLL-U), nouns are not clustered by their verbs.")
        return record.result(variables)
    if (tested := is_common & held_out).sum() >= 100:
        tags = parsed.tag.to_numpy()[tested]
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
    return record.result(variables | _nouns(parsed, options, record))


def _commonest(tokens: Indices, kinds: int, most: int, least_count: int) -> Indices:
    counts = np.bincount(tokens, minlength=kinds)
    order = np.argsort(-counts, kind="stable")[:most]
    return order[counts[order] >= least_count]


def _nouns(parsed: pd.DataFrame, options: Text, record: Record) -> dict[str, xr.Variable]:
    heads = parsed.iloc[parsed["head"]]
    governed = ((parsed.tag == "NOUN") & (parsed["head"] >= 0)).to_numpy() & (
        heads.tag == "VERB"
    ).to_numpy()
    (nouns, names), (verbs, _) = (
        pd.factorize(side.lemma.to_numpy()[governed]) for side in (parsed, heads)
    )
    common = _commonest(nouns, len(names), options.vocabulary, MIN_NOUN_COUNT)
    if len(common) < 2 * NOUN_CLUSTERS:
        record.note("Too few nouns recur with a verb to cluster them.")
        return {}
    counts: Matrix = clustering.count_pairs(nouns, verbs)[common]
    labels, _ = clustering.cluster(counts, NOUN_CLUSTERS)
    for noun, label in zip(names[common], labels, strict=True):
        record.add("noun_cluster", label + 1, "number", noun)
    record.note(
        f"Nouns rest on {counts.sum():,.0f} pairs with a verb; meanings need many thousands."
    )
    return clustering.members("noun", labels, counts, names[common])
