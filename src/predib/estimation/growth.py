"""Which of Bialek, Nemenman and Tishby's three classes a curve of block information is in."""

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
    place = {length: at for at, length in enumerate(lengths)}
    for length, at in place.items():
        # The longest blocks are the least certain, so they need only not contradict a plateau.
        if length >= LONG_ENOUGH_FOR_FINITE and length / 2 in place:
            ceiling = low[place[length / 2]] + NO_GAIN
            if high[at] < ceiling and low[at:].max() < ceiling:
                return "finite"
    longest = max((n for n in place if n / 4 in place and n / 2 in place), default=0)
    if longest < LONG_ENOUGH_FOR_GROWTH:
        return UNDETERMINED
    last = [place[longest / 4], place[longest / 2], place[longest]]
    least, most = low[last][1:] - high[last][:-1], high[last][1:] - low[last][:-1]
    if least.min() < NO_GAIN:
        return UNDETERMINED
    if least[1] > (1 + STEADY) * most[0]:
        return "power law"
    is_level = most[1] < (1 + STEADY) * least[0] and least[1] > (1 - STEADY) * most[0]
    return "logarithmic" if is_level else UNDETERMINED
