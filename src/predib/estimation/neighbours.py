"""Kraskov's nearest-neighbour estimate for one column of past and one of future.

Neighbours are taken from other blocks only, because samples that are near in time are near in
value whatever the information is. Distances are in ranks, where counting is a subtraction.
"""

import numpy as np
from scipy import special

from predib.compiled import compiled
from predib.information import Array, Indices

# In the plane the estimate's bias grows in proportion to the number of neighbours, so two numbers
# extrapolate to none. Fewer would add noise, and more would pass the range where that holds.
FEW, MANY = 6, 24
# Neighbours in different blocks share the luck of being near, which doubles its variance: this
# much more, over the number of samples. It is about 1.5 trigamma(FEW), by the extrapolation.
SHARED_NOISE = 0.3


def pointwise(past: Array, future: Array, block: Indices) -> tuple[Array, float]:
    """Return each sample's term in nats, and how much the extrapolation added to their mean."""
    count, order = len(past), np.argsort(past)
    height, block = np.argsort(np.argsort(future))[order], block[order]
    # Whole ranks would tie in distance.
    x, y = np.array([np.arange(count), height]) + np.random.default_rng(0).random((2, count))
    reaches = _reaches(x, y, block)
    terms = special.digamma([[FEW], [MANY]]) + np.log(count - np.bincount(block)[block] + 0.5)
    for place, rank in (x, np.arange(count)), (y, height):
        low, high = np.maximum(place - reaches, 0), np.minimum(place + reaches, count)
        own = _own_between(low, high, rank, block)
        terms = terms - np.log(np.maximum(high - low - own + 0.5, 1))  # digamma(n + 1)
    gain = (terms[0] - terms[1]) * FEW / (MANY - FEW)
    return (terms[0] + gain)[np.argsort(order)], float(gain.mean())


@compiled
def _reaches(x: Array, y: Array, block: Indices) -> Array:
    """Return the half-width of the squares that hold FEW and MANY neighbours. `x` is rising."""
    count = len(x)
    reaches, nearest = np.empty((2, count)), np.empty(MANY)
    for own in range(count):
        nearest[:] = count
        furthest, offset = float(count), 1
        while offset < furthest + 1:
            for other in (own - offset, own + offset):
                if (
                    0 <= other < count
                    and abs(y[other] - y[own]) < furthest
                    and block[other] != block[own]
                ):
                    distance, place = max(abs(y[other] - y[own]), abs(x[other] - x[own])), MANY - 1
                    if distance < furthest:
                        while place and nearest[place - 1] > distance:
                            nearest[place] = nearest[place - 1]
                            place -= 1
                        nearest[place] = distance
                        furthest = nearest[-1]
            offset += 1
        reaches[0, own], reaches[1, own] = nearest[FEW - 1], furthest
    return reaches


def _own_between(low: Array, high: Array, rank: Indices, block: Indices) -> Indices:
    """Return how many samples of each sample's own block have ranks within its bounds."""
    below = np.zeros((block.max() + 1, len(rank) + 1), np.int32)
    below[block, rank + 1] = 1
    below = below.cumsum(axis=1, dtype=np.int32)
    return below[block, np.rint(high).astype(np.intp)] - below[block, np.rint(low).astype(np.intp)]
