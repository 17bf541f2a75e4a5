"""Tracks from plain tables and from DeepLabCut and TrackMate exports."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from predib.information import Array, Indices
from predib.reading.tables import Table

# An interval further than this share from the usual one is a gap; some jitter is not.
JITTER = 0.4
TRACK_NAMES = (
    *("track_id", "track", "particle", "trajectory", "traj", "id"),
    *("cell", "cell_id", "animal", "individual", "subject", "trial"),
)


@dataclass(frozen=True)
class Columns:
    signal: list[str]
    likelihoods: list[str]
    time: str | None
    track: str | None


def choose_columns(
    table: Table, wanted: list[str] | None, time: str | None, track: str | None
) -> Columns:
    time = table.find(time, "frame", "time", "t", "frame*", "time*")
    track = table.find(track, *TRACK_NAMES)
    if table.is_array and not wanted:
        time = time or _clock(table)
        wanted = [name for name in table.columns if name not in (time, track)]
    parts = [
        name.removesuffix(" likelihood") for name in table.columns if name.endswith(" likelihood")
    ]
    signal: list[str] = []
    for name in wanted or parts[:1] or [""]:
        if not name or not table.find(None, name):
            # A body part stands for its coordinates, and "x" for TrackMate's POSITION_X.
            guesses = [(f"{name} {axis}", f"position {name}{axis}") for axis in "xyz"]
            guesses.append((f"position {name}", f"pos {name}"))
            if found := [column for guess in guesses if (column := table.find(None, *guess))]:
                signal += found
                continue
        others = [column for column in table.named_columns if column not in (time, track)]
        signal.append(table.require("columns", name or None, *others[: len(others) == 1]))
    used = [part for part in parts if any(name[:-2] == part for name in signal)]
    return Columns(signal, [f"{part} likelihood" for part in used], time, track)


def _clock(table: Table) -> str | None:
    """Return the first of an array's several columns that rises in nearly equal steps."""
    steps = table.read(table.columns).head(1000).diff()
    is_even = ((steps / steps.median().clip(0) - 1).abs() < 0.1).mean() > 0.7
    return is_even.idxmax() if is_even.any() and len(is_even) > 1 else None


def in_order(
    table: Table, frame: pd.DataFrame, time: str, track: Indices
) -> tuple[Indices, np.ndarray]:
    """Return the order by track and time, and which rows in that order repeat the one before.

    Rows that share a time but differ in value are refused.
    """
    times = frame[time].to_numpy()
    is_sorted = (np.diff(track) >= 0).all() and ((np.diff(times) >= 0) | (np.diff(track) > 0)).all()
    order = np.arange(len(times)) if is_sorted else np.lexsort((times, track))
    repeats = np.r_[False, (np.diff(times[order]) == 0) & (np.diff(track[order]) == 0)][
        : len(order)
    ]
    at = np.flatnonzero(repeats)
    differs = (frame.iloc[order[at]].to_numpy() != frame.iloc[order[at - 1]].to_numpy()).any(axis=1)
    if differs.any():
        first, second = order[at[differs][0] - 1], order[at[differs][0]]
        problem = (
            f"duplicate time {times[second]:.12g}, also at {frame.index[first]}, "
            "with other values; remove one, or tell tracks apart with `track`"
        )
        raise table.error(problem, frame.index[second], time)
    return order, repeats


def usual_interval(table: Table, times: Array, track: Indices) -> float:
    within = np.diff(times)[np.diff(track) == 0]
    step = float(np.median(within)) if len(within) else 1.0
    if np.count_nonzero(within < (1 - JITTER) * step) > 0.1 * len(within):
        raise table.error(
            "the times are unevenly spaced; resample them onto a regular clock or, if they are "
            "only rounded, set `time` to none"
        )
    return step


def runs(times: Array, track: Indices, step: float) -> Indices:
    """Return the unbroken run that each sample belongs to."""
    breaks = (np.diff(track) != 0) | (np.abs(np.diff(times) / step - 1) > JITTER)
    return np.r_[0, np.cumsum(breaks)]
