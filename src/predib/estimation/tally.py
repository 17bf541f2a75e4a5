"""Information between a word and a state in each bin, counted by block for its bias and interval.

Words, states and blocks are small whole numbers, and a bin counts unless one of them is negative.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from predib.compiled import compiled
from predib.errors import TooLittleDataError
from predib.estimation.discrete import MIN_SERIES, SPARSEST_SERIES
from predib.estimation.intervals import BLOCKS, Estimate, jackknifed_information
from predib.information import Array, xlogx

MOST_CELLS = 2_000_000  # of words by states


@dataclass(frozen=True)
class Tallied:
    """In nats."""

    value: float
    influence: Array  # of each block on the value
    bias: float
    freedom: int
    samples: float
    doubt: float = 0  # a standard error that the blocks do not show
    may_be_chance: bool = False  # for what was searched for, and found no stronger than noise

    @property
    def variance(self) -> float:
        return float(self.influence @ self.influence) * BLOCKS / (BLOCKS - 1) + self.doubt**2

    @cached_property
    def estimate(self) -> Estimate:
        """The value and its interval in bits."""
        found = jackknifed_information(
            self.value, self.bias, self.variance, self.freedom, self.samples, BLOCKS
        )
        return found._replace(low=0) if self.may_be_chance else found

    @classmethod
    def of(cls, counts: np.ndarray) -> Self:
        """Return the information in counts by block, word and state."""
        sizes = counts.sum(axis=(1, 2))
        if (total := int(sizes.sum())) < MIN_SERIES or sizes.max() == total:
            raise TooLittleDataError(
                f"too little data: {total} bins, where {MIN_SERIES} are needed"
            )
        sums, singles, freedom = _entropy_sums(counts, _xlogx_up_to(1 << total.bit_length()))
        if singles > SPARSEST_SERIES * total:
            raise TooLittleDataError(
                f"too little data: {singles / total:.0%} of the samples are pairs seen only once; "
                "collect more, or use fewer cells or a shorter window"
            )
        left = total - np.r_[sizes, 0]
        *left_out, raw = sums / left + np.log(left)
        changes = (np.array(left_out) - raw) * (1 - sizes / total)
        bias = float(changes.sum())
        return cls(raw - bias, bias * sizes / total - changes, bias, freedom, total)


def tally(word: np.ndarray, state: np.ndarray, block: np.ndarray, lag: int = 0) -> np.ndarray:
    """Count each word with the state `lag` bins later, by block."""
    shape = BLOCKS, max(int(word.max()), 0) + 1, max(int(state.max()), 0) + 1
    if shape[1] * shape[2] > MOST_CELLS:
        raise TooLittleDataError(
            "too little data: most words are seen only once; use fewer cells or a shorter window"
        )
    counts = np.zeros(shape, np.int32)
    first, last = max(-lag, 0), max(len(word) - max(lag, 0), max(-lag, 0))
    _count(word[first:last], state[first + lag : last + lag], block[first:last], counts)
    return counts


def blocks_of(is_used: np.ndarray, place: np.ndarray) -> np.ndarray:
    """Cut the bins in use into even blocks by their place, so that repeats of one share a block."""
    filled = np.bincount(place[is_used], minlength=place.max() + 1).cumsum()
    by_place = (np.maximum(filled - 1, 0) * BLOCKS // max(filled[-1], 1)).astype(np.int8)
    return np.where(is_used, by_place[place], np.int8(-1))


@compiled
def _count(word: np.ndarray, state: np.ndarray, block: np.ndarray, counts: np.ndarray) -> None:
    for at in range(len(word)):
        if (word[at] | state[at] | block[at]) >= 0:
            counts[np.uint32(block[at]), np.uint32(word[at]), np.uint32(state[at])] += 1


@compiled
def _entropy_sums(counts: np.ndarray, terms: Array) -> tuple[Array, int, int]:
    """Return the sum of n ln n over pairs less those over words and over states.

    There is one for each block left out, and then one for none. Also return the number of pairs
    seen once, and the table's degrees of freedom.
    """
    blocks, words, states = counts.shape
    whole = np.zeros((words, states), np.int64)
    for block in range(blocks):
        whole += counts[block]
    sums = np.zeros(blocks + 1)
    for block in range(blocks + 1):
        by_state = np.zeros(states, np.int64)
        for word in range(words):
            by_word = 0
            for state in range(states):
                rest = whole[word, state] - (counts[block, word, state] if block < blocks else 0)
                sums[block] += terms[rest]
                by_word += rest
                by_state[state] += rest
            sums[block] -= terms[by_word]
        sums[block] -= terms[by_state].sum()
    freedom = (np.count_nonzero(whole.sum(axis=1)) - 1) * (np.count_nonzero(by_state) - 1)
    return sums, int(np.count_nonzero(whole == 1)), int(freedom)


@lru_cache(4)
def _xlogx_up_to(count: int) -> Array:
    return xlogx(np.arange(count + 1.0))
