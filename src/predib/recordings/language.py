"""Running text, collections of documents, and sequences of symbols."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from predib.checks import require_within
from predib.errors import InputError
from predib.information import Indices
from predib.recordings.counts import frozen, labelled_counts
from predib.recordings.recording import Account, Recording, counted

MAX_SYMBOLS = 100_000_000


class Symbols(Recording):
    """A sequence of states. No block of symbols spans a gap.

    Parameters
    ----------
    labels : the states in order. None or NaN marks a gap.
    account : for readers: how the rows were read.

    Examples
    --------
    >>> predib.Symbols(["A", "C", None, "A"]).symbols
    array([ 0,  1, -1,  0])
    """

    symbols: Indices  # a place in `alphabet`, or -1 in a gap
    alphabet: np.ndarray

    def __init__(self, labels: Any, *, account: Account | None = None) -> None:
        require_within("the number of symbols", len(labels), MAX_SYMBOLS, "analyse a part")
        symbols, alphabet = _coded(labels)
        account = account or Account(len(symbols), "symbols")
        account.count_dropped(np.count_nonzero(symbols < 0), "a gap")
        self._hold(account, symbols=symbols, alphabet=alphabet)

    def describe(self) -> str:
        gaps = np.count_nonzero(np.diff(self.symbols < 0, prepend=True) & (self.symbols < 0))
        return (
            f"{counted(np.count_nonzero(self.symbols >= 0), 'symbol')} of {len(self.alphabet):,} "
            f"kinds, with {counted(gaps, 'gap')}."
        )


class Words(Recording):
    """Running text.

    Parameters
    ----------
    words : in order.
    sentence : the number of each word's sentence. By default, a sentence ends at . ! or ?
    tag, lemma, head : each word's part of speech, its dictionary form, and the place of the word
        that governs it or -1, if the text is parsed.
    account : for readers: how the rows were read.

    Examples
    --------
    >>> predib.Words("it rains . it pours .".split()).sentence
    array([0, 0, 0, 1, 1, 1])
    """

    tokens: Indices  # a place in `vocabulary`
    vocabulary: np.ndarray
    sentence: Indices
    tag: np.ndarray | None
    lemma: np.ndarray | None
    head: Indices | None

    LONGEST_SENTENCE = 200  # so that a part of a text without full stops can be held out

    def __init__(
        self,
        words: Any,
        sentence: ArrayLike | None = None,
        *,
        tag: ArrayLike | None = None,
        lemma: ArrayLike | None = None,
        head: ArrayLike | None = None,
        account: Account | None = None,
    ) -> None:
        tokens, vocabulary = _coded(words)
        if sentence is None:
            ends = np.isin(vocabulary, [".", "!", "?"])[tokens[:-1]].cumsum()
            sentence = (
                np.r_[0, ends][: len(tokens)] + np.arange(len(tokens)) // self.LONGEST_SENTENCE
            )
        given = {"sentence": sentence, "tag": tag, "lemma": lemma, "head": head}
        fields = {name: None if each is None else np.array(each) for name, each in given.items()}
        if (tokens < 0).any() or any(
            each is not None and len(each) != len(tokens) for each in fields.values()
        ):
            raise InputError("no word may be missing, and each needs one of whatever else is given")
        self._hold(
            account or Account(len(tokens), "words"), tokens=tokens, vocabulary=vocabulary, **fields
        )

    def describe(self) -> str:
        sentences = counted(len(np.unique(self.sentence)), "sentence")
        parsed = "" if self.tag is None else ", with parts of speech"
        return (
            f"{counted(len(self.tokens), 'word')} of {len(self.vocabulary):,} kinds in "
            f"{sentences}{parsed}."
        )


class Documents(Recording):
    """How often each document uses each word.

    Parameters
    ----------
    counts : documents by words: dense, sparse or a DataFrame.
    names, words : the labels of the rows and columns. By default, a DataFrame's own or 1, 2, ...
    group : each document's known group, to compare clusters with. An empty label is none.
    account : for readers: how the rows were read.

    Examples
    --------
    >>> predib.Documents([[2, 0], [0, 3]], words=["sea", "land"]).describe()
    '2 documents over 2 words; 0 have a group.'
    """

    counts: sparse.csr_array
    names: np.ndarray
    words: np.ndarray
    group: np.ndarray

    def __init__(
        self,
        counts: Any,
        names: ArrayLike | None = None,
        words: ArrayLike | None = None,
        group: ArrayLike | None = None,
        *,
        account: Account | None = None,
    ) -> None:
        counts, names, words = labelled_counts(counts, names, words)
        group = np.full(len(names), "") if group is None else np.array(group, str)
        if group.shape != names.shape:
            raise InputError(f"`labels` has {len(group):,} lines for {len(names):,} documents")
        group[np.isin(group, ["nan", "None", "<NA>"])] = ""
        account = account or Account(len(names), "documents")
        self._hold(account, counts=frozen(counts), names=names, words=words, group=group)

    def describe(self) -> str:
        known = np.count_nonzero(self.group != "")
        return (
            f"{counted(len(self.names), 'document')} over {counted(len(self.words), 'word')}; "
            f"{known:,} have a group."
        )


def _coded(labels: Any) -> tuple[Indices, np.ndarray]:
    if isinstance(labels, str):
        labels = [*labels]
    if np.ndim(labels) != 1:
        raise InputError(f"the labels have shape {np.shape(labels)}, but must be one list")
    codes, used = pd.factorize(pd.Series(labels))
    return codes, np.array(used, dtype=object)
