"""The direct method: what a word says about the moment of a repeated stimulus.

That is its entropy less its entropy across repeats (Strong, Koberle, de Ruyter van Steveninck and
Bialek 1998), and it assumes nothing about the cell.
"""

import numpy as np

from predib.estimation.intervals import BLOCKS
from predib.estimation.tally import Tallied
from predib.information import Array, Indices, entropy, xlogx

# With fewer repeats for each word in common use, the bias is more than its correction can remove.
REPEATS_PER_WORD = 10
SHUFFLES = 3


def direct_information(word: np.ndarray, moment: Indices, block: np.ndarray) -> Tallied | None:
    """Return the information, if there are enough repeats. Blocks must be stretches of moments."""
    is_used = (word >= 0) & (block >= 0)
    word, moment, block = word[is_used].astype(np.intp), moment[is_used], block[is_used]
    shares = np.bincount(word) / len(word)
    if np.median(np.bincount(moment)[moment]) < REPEATS_PER_WORD * 2 ** entropy(shares):
        return None
    surprise = -np.log(shares[word])
    terms = surprise - _noise_entropy(word, moment)
    # Rare words leave some bias, which shuffling shows.
    shuffles = (np.random.default_rng(seed).permutation(word) for seed in range(SHUFFLES))
    left = np.mean([surprise.mean() - _noise_entropy(each, moment).mean() for each in shuffles])
    influence = np.bincount(block, terms - terms.mean(), BLOCKS) / len(terms)
    freedom = (np.count_nonzero(np.bincount(moment)) - 1) * (np.count_nonzero(shares) - 1)
    # That bias is less where the word is more certain.
    value = terms.mean() - left * (1 - terms.mean() / (surprise.mean() + 1e-300))
    return Tallied(value, influence, freedom / (2 * len(terms)), int(freedom), len(terms))


def _noise_entropy(word: Indices, moment: Indices) -> Array:
    """Return the entropy of the words at each bin's moment, by a jackknife over its repeats."""
    width = word.max() + 1
    pairs = np.bincount(moment * width + word, minlength=(moment.max() + 1) * width)
    counts: np.ndarray = pairs.reshape(-1, width).astype(float)
    repeats = counts.sum(axis=1)

    def step(count: Array) -> Array:
        return xlogx(count) - xlogx(np.maximum(count - 1, 0))

    return (step(repeats) - (counts * step(counts)).sum(axis=1) / np.maximum(repeats, 1))[moment]
