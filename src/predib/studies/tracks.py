"""The usable samples of a table of tracks, and an account of the rest."""

from dataclasses import dataclass

import numpy as np

from predib.estimation import discrete
from predib.estimation.intervals import TooLittleDataError
from predib.information import Array, Indices
from predib.reading.tables import Table, ranks
from predib.reading.tracks import choose_columns, in_order, runs
from predib.studies.options import Trajectory
from predib.studies.record import Record

SHORTEST_TRACK = 4


@dataclass(frozen=True)
class Tracks:
    """Samples in order of track and then time. A run is an unbroken stretch of one track."""

    values: Array
    track: Indices
    run: Indices
    step: float  # the usual interval, in the time column's units


def load_tracks(table: Table, options: Trajectory) -> tuple[Tracks, np.ndarray, Record]:
    wanted = options.columns or (table.columns if table.is_array else None)
    columns = choose_columns(table, wanted, options.time, options.track)
    frame = table.read(
        [*columns.signal, *columns.likelihoods, columns.time], [columns.track], not columns.time
    )
    record = Record(len(frame))
    roles = {"signal": ", ".join(columns.signal), "time": columns.time, "track": columns.track}
    record.note(
        "Columns: " + "; ".join(f"{role} {name}" for role, name in roles.items() if name) + "."
    )
    time, track = columns.time or " row", columns.track or " track"
    if not columns.time:  # rows are numbered before any are dropped, so that those leave gaps
        by_track = (
            frame.groupby(track, observed=True).cumcount()
            if columns.track
            else np.arange(len(frame))
        )
        frame[time] = by_track
    if columns.track:  # TrackMate's word for a spot outside every track
        frame = record.drop(frame, frame[track] == "None", "in no track")
    frame = record.complete(frame)
    frame[track] = ranks(frame, [columns.track])
    order, repeats = in_order(table, frame, time, frame[track].to_numpy())
    frame = record.drop(frame.iloc[order], repeats, "an exact copy of another row")
    step = runs(
        table, frame[time].to_numpy(), frame[track].to_numpy(), None if columns.time else 1.0
    )[1]
    doubtful = (frame[columns.likelihoods] < options.confidence).any(axis=1)
    frame = record.drop(frame, doubtful, f"likelihood under {options.confidence:g}")
    sizes = np.bincount(frame[track])[frame[track]]
    frame = record.drop(
        frame, sizes < SHORTEST_TRACK, f"in a track of under {SHORTEST_TRACK} samples"
    )
    if frame.empty:
        raise TooLittleDataError(f"{table.name}: too little data: no usable rows. {record.account}")
    owner, values = discrete.compact(frame[track].to_numpy()), frame[columns.signal].to_numpy()
    varies = (np.diff(values, axis=0)[np.diff(owner) == 0] != 0).any(axis=0)
    if not varies.any():
        raise table.error(f"{columns.signal} never change within a track; choose other `columns`")
    names = np.array(columns.signal)
    if not varies.all():
        record.note(f"Left out because they never change: {', '.join(names[~varies])}.")
    run = runs(table, frame[time].to_numpy(), owner, step)[0]
    return Tracks(np.ascontiguousarray(values[:, varies]), owner, run, step), names[varies], record
