"""Whole numbers from 0 that stand for pairs of labels, and for runs of symbols."""

import numpy as np

from predib.compiled import compiled

SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio: Knuth's multiplicative hash


def paired(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return a label for each pair of labels, counting up as new pairs appear."""
    first, second = (each.astype(np.uint32, copy=False) for each in (first, second))
    firsts = int(first.max()) + 1
    most = min(len(first), firsts * (int(second.max()) + 1))
    return _numbered(first, second, firsts, most, max(most.bit_length() - 2, 16))


class Runs:
    """Labels for the runs of symbols in a series, each length built from shorter ones."""

    def __init__(self, series: np.ndarray) -> None:
        self.known = {1: (series - series.min()).astype(np.uint32)}

    def of(self, length: int) -> np.ndarray:
        """Return a label for the run that starts at each place. Half the length must be known."""
        if length not in self.known:
            head = max(each for each in self.known if each < length)
            tail = min(each for each in self.known if each >= length - head)
            self.known[length] = paired(
                self.known[head][: head - length], self.known[tail][length - tail :]
            )
        return self.known[length]

    def forget_below(self, length: int) -> None:
        self.known = {each: runs for each, runs in self.known.items() if not 1 < each < length}


@compiled
def _numbered(
    first: np.ndarray, second: np.ndarray, firsts: int, most: int, bits: int
) -> np.ndarray:
    """A long run mostly goes on in one way, so each first label keeps its usual pair at hand.

    Only the other pairs go through a chained hash table. `pandas.factorize` hashes them all, and
    takes three to ten times as long. Numbers here start at 1, so that 0 can mean none.
    """
    labels, count = np.empty(len(first), np.uint32), 0
    usual, latest = np.zeros(firsts, np.uint32), np.zeros(1 << bits, np.uint32)
    pairs, earlier = np.empty(most + 1, np.uint64), np.empty(most + 1, np.uint32)
    for at in range(len(first)):
        pair = np.uint64(first[at]) << np.uint64(32) | np.uint64(second[at])
        number = usual[first[at]]
        if not number:
            number = count = count + 1
            usual[first[at]], pairs[number] = number, pair
        elif pairs[number] != pair:
            slot = pair * SCATTER >> np.uint64(64 - bits)
            number = latest[slot]
            while number and pairs[number] != pair:
                number = earlier[number]
            if not number:
                number = count = count + 1
                pairs[number], earlier[number], latest[slot] = pair, latest[slot], number
        labels[at] = number - 1
    return labels
