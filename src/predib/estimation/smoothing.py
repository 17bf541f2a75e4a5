"""Signs that a recording was filtered, which gives any motion the look of inertia."""

import numpy as np

from predib.information import Array, Indices

SHORTEST_SEGMENT, LONGEST_SEGMENT, FEWEST_SEGMENTS, MOST_SEGMENTS = 32, 256, 16, 400
# An oscillator's acceleration, with or without noise, loses at most 2/3 of its power in an octave.
STEEPEST_FALL = 0.1


def smoothing(column: Array, run: Indices) -> str | None:
    """Return what shows that a column was smoothed, if anything does."""
    steps = np.abs(np.diff(column)[np.diff(run) == 0])
    if 0.1 < (repeats := np.mean(steps == 0)) < 1:
        # Rounding repeats values too, but then the least step is as common as none.
        least = np.mean((steps > 0) & (steps < 1.5 * steps[steps > 0].min()))
        if repeats > 3 * least:
            return "it repeats its values, as after a median filter"
    if (power := _acceleration_spectrum(column, run)) is not None:
        for high in range(6, len(power)):
            if power[high] < STEEPEST_FALL * power[high // 2 : 3 * high // 4 + 1].min():
                return "its spectrum falls as only a filter makes it fall"
    return None


def _acceleration_spectrum(column: Array, run: Indices) -> Array | None:
    length = LONGEST_SEGMENT
    while length >= SHORTEST_SEGMENT:
        starts = np.arange(0, len(column) - length - 1, length // 2)
        starts = starts[run[starts] == run[starts + length + 1]][:MOST_SEGMENTS]
        if len(starts) >= FEWEST_SEGMENTS:
            segments = np.diff(column[starts[:, None] + np.arange(length + 2)], 2)
            return (np.abs(np.fft.rfft(segments * np.hanning(length))) ** 2).mean(axis=0)
        length //= 2
    return None
