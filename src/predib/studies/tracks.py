"""The usable samples of a table of tracks, and an account of the rest."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from predib.errors import TooLittleDataError
from predib.estimation import discrete
from predib.estimation.offsets import SHORTEST_TRACK, jumps_at_gaps
from predib.information import Array, Indices
from predib.reading.tables import Table, ranks
from predib.reading.tracks import Columns, choose_columns, in_order, runs, usual_interval
from predib.studies.options import Trajectory
from predib.studies.record import Record

TRACK, RUN, ROW = " track", " run", " row"  # no header starts with a space


@dataclass(frozen=True)
class Tracks:
    """Samples in order of track and then time. A run is an unbroken stretch of one track."""

    values: Array
    track: Indices
    run: Indices
    step: float  # the usual interval, in the time column's units

    def only(self, kept: np.ndarray) -> "Tracks":
        """Return the tracks whose samples are marked."""
        return Tracks(
            self.values[kept], discrete.compact(self.track[kept]), self.run[kept], self.step
        )


def load_tracks(table: Table, options: Trajectory) -> tuple[Tracks, np.ndarray, Record]:
    columns = choose_columns(table, options.columns, options.time, options.track)
    if not (columns.time or columns.track or options.track):
        table.require_ungrouped("track", [*columns.signal, *columns.likelihoods])
    numbers = [*columns.signal, *columns.likelihoods, columns.time]
    frame = table.read(numbers, [columns.track], keep_gaps=not columns.time)
    if columns.track and not options.track and frame[columns.track].is_unique:
        frame, columns = frame.drop(columns=columns.track), replace(columns, track=None)  # row ids
    record = Record(len(frame))
    record.note_columns(
        table.named_columns, signal=columns.signal, time=[columns.time], track=[columns.track]
    )
    frame, step = _on_a_clock(table, frame, columns, record)
    frame = record.complete(frame)
    doubtful = (frame[columns.likelihoods] < options.confidence).any(axis=1)
    frame = record.drop(frame, doubtful, f"likelihood under {options.confidence:g}")
    frame = _in_runs(frame, columns, step, record)
    is_short = np.bincount(frame[TRACK])[frame[TRACK]] < SHORTEST_TRACK
    frame = record.drop(frame, is_short, f"in a track of under {SHORTEST_TRACK} samples")
    if frame.empty:
        raise TooLittleDataError(f"{table.name}: too little data: no usable rows. {record.account}")
    track, values = discrete.compact(frame[TRACK].to_numpy()), frame[columns.signal].to_numpy()
    names, varies = (
        np.array(columns.signal),
        np.diff(values, axis=0)[np.diff(track) == 0].any(axis=0),
    )
    if not varies.any():
        raise table.error(f"{columns.signal} never change within a track; choose other `columns`")
    if not varies.all():
        record.note(f"Left out because they never change: {', '.join(names[~varies])}.")
    run = frame[RUN].to_numpy()
    return Tracks(np.ascontiguousarray(values[:, varies]), track, run, step), names[varies], record


def _in_runs(frame: pd.DataFrame, columns: Columns, step: float, record: Record) -> pd.DataFrame:
    """Number the unbroken runs, and make each a track if it has an offset of its own."""
    track = frame[TRACK].to_numpy()
    run = runs(frame[columns.time or ROW].to_numpy(), track, step)[: len(frame)]
    has_gaps = (np.diff(run) > np.diff(track)).any()
    if has_gaps and jumps_at_gaps(frame[columns.signal].to_numpy(), track, run):
        record.note("The signal jumps at its gaps, so each unbroken run is taken as a track.")
        track = run
    frame = frame.assign(**{TRACK: track, RUN: run})
    return record.drop(frame, np.bincount(run)[run] == 1, f"no neighbour {step:.6g} away in time")


def _on_a_clock(
    table: Table, frame: pd.DataFrame, columns: Columns, record: Record
) -> tuple[pd.DataFrame, float]:
    """Sort the rows and find their interval, before rows without a signal leave gaps."""
    if columns.track:  # "None" is TrackMate's word for a spot outside every track
        frame = record.drop(
            frame, frame[columns.track].isna() | (frame[columns.track] == "None"), "in no track"
        )
    frame = frame.assign(**{TRACK: ranks(frame, [columns.track])}).drop(columns=columns.track or [])
    if not columns.time:
        record.note("With no time column, rows are taken to be evenly spaced and in order.")
        frame[ROW] = frame.groupby(TRACK).cumcount()
    time = columns.time or ROW
    frame = record.drop(frame, frame[time].isna(), "no time")
    order, repeats = in_order(table, frame, time, frame[TRACK].to_numpy())
    frame = record.drop(frame.iloc[order], repeats, "an exact copy of another row")
    return frame, usual_interval(table, frame[time].to_numpy(), frame[TRACK].to_numpy())
