"""Which of Bialek, Nemenman and Tishby's three classes a curve of block information is in."""

import numpy as np

from predib.information import Array

UNDETERMINED = "undetermined"
# A short memory can mimic anything over a few symbols, so each verdict needs blocks this long.
LONG_ENOUGH_FOR_FINITE, LONG_ENOUGH_FOR_GROWTH = 4, 32
NO_GAIN = 0.02  # bits
STEADY = 0.1  # the most by which the gains of two doublings may differ in the logarithmic class


def growth_class(lengths: Array, low: Array, high: Array) -> str:
    """Name the class, if all values between `low` and `high` agree, from the last two doublings.

    The gain per doubling dies away in the finite class, stays level in the logarithmic class, and
    rises in the power-law class.
    """
    longest = max((n for n in lengths if n / 2 in lengths and n / 4 in lengths), default=0)
    if longest < LONG_ENOUGH_FOR_FINITE:
        return UNDETERMINED
    at = np.searchsorted(lengths, [longest / 4, longest / 2, longest])
    least, most = low[at][1:] - high[at][:-1], high[at][1:] - low[at][:-1]
    if most[1] < NO_GAIN:
        return "finite"
    if longest < LONG_ENOUGH_FOR_GROWTH or least.min() < NO_GAIN:
        return UNDETERMINED
    if least[1] > (1 + STEADY) * most[0]:
        return "power law"
    is_level = most[1] < (1 + STEADY) * least[0] and least[1] > (1 - STEADY) * most[0]
    return "logarithmic" if is_level else UNDETERMINED
