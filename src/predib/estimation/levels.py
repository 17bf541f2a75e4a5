"""Signals that move between levels: states that all tracks share, or a baseline that jumps."""

import numpy as np

from predib.estimation import offsets
from predib.information import Array, Indices

MOST_STATES = 8
SHARP = 0.15  # a state's own spread, against the distance to the next
FEWEST_SWITCHES = 10  # fewer are accidents of the recording, and no part of the signal
SHORT_TRACK = 50  # memories; a longer one shows its own share of each state
JUMP = 8  # times the usual step


def has_slow_states(column: Array, track: Indices) -> bool:
    """Say whether tracks switch between a few common levels, too seldom to show their own mean."""
    sample = np.sort(column[:: 1 + len(column) // 5_000])
    ranks = np.arange(0, len(sample), max(len(sample) // 500, 1))
    gaps = np.diff(sample[ranks])
    borders = (sample[ranks[1:]] - gaps / 2)[gaps > SHARP * np.ptp(sample) / 2]
    if not 0 < len(borders) < MOST_STATES:
        return False
    state, within = np.searchsorted(borders, column), np.diff(track) == 0
    spread = offsets.centre(column[:, None], state).std()
    switches = np.count_nonzero(np.diff(state)[within])
    is_sharp = spread < SHARP * np.diff(offsets.group_means(column[:, None], state).ravel()).min()
    is_slow = (
        np.median(np.bincount(track))
        < SHORT_TRACK * offsets.memory(column[:, None] - column.mean(), track)[0]
    )
    return bool(is_sharp and is_slow and switches >= FEWEST_SWITCHES)


def cut_at_jumps(values: Array, track: Indices) -> Indices:
    """Number the tracks anew, with a cut wherever a baseline shifts at once and for good."""
    is_cut = np.diff(track) != 0
    for column in values.T if values.shape[1] <= 3 else ():
        steps = np.abs(np.diff(column))
        usual = np.median(steps[:: 1 + len(steps) // 5_000]) / 0.6745  # as a normal's deviation
        jumps = np.flatnonzero((steps > JUMP * usual) & ~is_cut)
        for at in jumps if len(jumps) < FEWEST_SWITCHES else ():
            before, after = column[max(at - 999, 0) : at + 1], column[at + 1 : at + 1001]
            shift = abs(np.median(after) - np.median(before))
            is_cut[at] = min(len(before), len(after)) > 100 and shift > before.std() + after.std()
    return np.r_[0, is_cut.cumsum()]
