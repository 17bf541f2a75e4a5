"""Tracks from tables and arrays, and from DeepLabCut, SLEAP, trackpy and TrackMate."""

import re
from typing import Any

import numpy as np

from predib.errors import InputError
from predib.formats import deeplabcut, identities, lost_points, sleap
from predib.formats.grid import as_path
from predib.formats.options import TrackOptions
from predib.formats.table import UNIT, Table, normalised, open_table
from predib.recordings.tracks import Tracks

# A coordinate of a body part: "snout x", "head.x", "x_head", "POSITION_X", or plain "x".
COORDINATE = re.compile(r"(?:(.*?)[\s._-]+)?([xyz])|([xyz])[\s._-]+(.*)", re.IGNORECASE)
OTHER_CLOCKS = ("t_s", "t_ms", "sec", "seconds", "ms", "slice*", "image_number")
WHOLE = ("", "position", "pos", "centroid", "center", "centre", "location")


def read_tracks(source: Any, **options: Any) -> Tracks:
    """Read a signal or tracks from a file, a DataFrame or an array.

    Parameters
    ----------
    source : a table (text or .xlsx), .npy, .npz or .mat; or DeepLabCut's, SLEAP's or trackpy's .h5.
    **options : `columns`, `time`, `track`, `score`, `confidence` and `missing`, and those of any
        table. What is left out is guessed, and printing the result says how.

    Returns
    -------
    `Tracks`. Print it to see what was read, dropped and guessed.

    Examples
    --------
    >>> table = pd.DataFrame({"frame": [0, 1, 3], "x": [0.5, 0.7, 0.2], "area": [9, 8, 9]})
    >>> predib.read_tracks(table).columns
    ('x',)
    """
    checked = TrackOptions.checked(options)
    table = open_tracks(source, checked)
    time = table.find(checked.time, "frame", "time", "t", "frame*", "time*", *OTHER_CLOCKS)
    time = time or (None if checked.time else _dated_index(table))
    named = (
        []
        if checked.track
        else table.find_all(
            None, "id", *identities.usual_names(identities.NOUNS + identities.CONTAINERS)
        )
    )
    given = table.find_all(checked.track) if checked.track else []
    if not table.has_header and not checked.columns:
        _require_upright(table, checked)
        time = time or (None if checked.time else _clock(table))
    signal, parts = _signal(table, checked.columns, [time, *named, *given])
    scores = (
        table.find_all(checked.score)
        if checked.score
        else lost_points.score_columns(table, parts, signal)
    )
    flags = (
        []
        if checked.score
        else [name for name in table.find_all(None, *lost_points.FLAGS) if name not in signal]
    )
    frame = table.read([*signal, *scores, *flags, time], keep_gaps=time is None)
    table = table.part(frame.index, table.name) if len(frame) < len(table) else table
    account, values = table.account(len(frame)), frame[signal].to_numpy()

    times = frame[time].to_numpy() if time is not None else None
    ids = (
        given
        if checked.track
        else identities.track_columns(table, [*signal, *scores, *flags, time], times, values)
    )
    track = table.identity(ids)
    if track is not None and "None" in track.cat.categories:  # TrackMate's word for no track
        track = track.cat.remove_categories("None")
    table.guess(
        checked, columns=signal, time=time, track=ids, **{"score": scores} if scores else {}
    )
    if 0 < len(unused := table.unused(*signal, *scores, *flags, time, *ids)) < 10:
        account.note(f"Not used: {', '.join(unused)}.")
    if time is not None:
        kept, track = identities.untangled(
            table, frame[[*signal, time]], time, track, bool(parts), account
        )
        if not kept.all():
            frame, values = frame[kept], values[kept]
    else:
        account.note("With no time column, rows are taken to be evenly spaced and in order.")

    # A lost sample stays as a hole in its place, so that the clock still counts it.
    is_lost = lost_points.doubtful(frame[scores], checked.confidence, account)
    if flags:
        is_flagged = (frame[flags] == 1).any(axis=1).to_numpy() & ~is_lost
        account.count_dropped(is_flagged.sum(), f"marked as {' or '.join(flags)}")
        is_lost |= is_flagged
    values = np.where(is_lost[:, None], np.nan, values) if is_lost.any() else values
    is_lost |= lost_points.written_for_lost(table, values, checked, account)
    try:
        return Tracks(
            values,
            frame[time] if time is not None else None,
            track,
            columns=signal,
            account=account,
            is_counter="frame" in normalised(time),
            lost=is_lost,
        )
    except InputError as error:
        if table.name in str(error):
            raise
        raise table.error(str(error), column=time) from None


def open_tracks(source: Any, options: TrackOptions) -> Table:
    if (path := as_path(source)) and path.suffix.lower() in (".h5", ".hdf5", ".hdf"):
        poses = sleap.read_analysis(path)
        source = Table(
            deeplabcut.read_hdf(path, options.variable) if poses is None else poses, name=path.name
        )
    table = open_table(source, options)
    return deeplabcut.flatten(table) if deeplabcut.is_deeplabcut(table) else table


def _require_upright(table: Table, options: TrackOptions) -> None:
    if options.transpose is None and len(table.columns) > len(table):
        raise table.error(
            f"it has {len(table):,} rows and {len(table.columns):,} columns, but time should run "
            "down the rows; set `transpose` to true if each row is one channel of a signal"
        )


def _signal(
    table: Table, wanted: list[str] | None, others: list[str | None]
) -> tuple[list[str], set[str]]:
    """Return the signal's columns, and the body parts that any are coordinates of."""
    rest = table.unused(*others)
    coordinates: dict[str, tuple[str, str]] = {}
    for name in rest:
        if found := COORDINATE.fullmatch(UNIT.sub("", name).strip()):
            coordinates[name] = (
                normalised(found[1] or found[4] or ""),
                (found[2] or found[3]).casefold(),
            )

    def of_part(part: str, axes: str = "xyz") -> list[str]:
        own = [
            name for name, (owner, axis) in coordinates.items() if owner == part and axis in axes
        ]
        return sorted(own, key=lambda name: coordinates[name][1])

    def of_the_whole(axes: str = "xyz") -> list[str]:
        return next(filter(None, (of_part(part, axes) for part in WHOLE)), [])

    signal: list[str] = []
    for name in wanted or ():
        # A body part stands for its coordinates, and "x" for TrackMate's POSITION_X.
        is_column = name in table.columns or table.find(None, name)
        own = (
            []
            if is_column
            else of_part(normalised(name)) or of_the_whole(name.casefold()) * (len(name) == 1)
        )
        signal += own or [table.require("columns", name)]
    if not wanted:
        parts = [of_part(part) for part, _ in coordinates.values()]
        measured = [name for name in rest if not lost_points.is_score(name)] or rest
        only = measured if len(measured) == 1 or table.is_array else []
        signal = (
            of_the_whole()
            or next((own for own in parts if len(own) > 1), only)
            or [table.require("columns", None)]
        )
    return signal, {coordinates[name][0] for name in signal if name in coordinates}


def _dated_index(table: Table) -> str | None:
    """Return the nameless first column in which pandas writes an index of dates."""
    first = table.columns[0]
    if first not in ("", "Unnamed: 0") or table.columns.count(first) > 1 or not len(table):
        return None
    top = table.part(table.filled_rows[:1], table.name).labels(first).iloc[0]
    return first if re.match(r"\d{4}-\d\d-\d\d|\d+ days ", str(top)) else None


def _clock(table: Table) -> str | None:
    """Return the first of several unnamed columns that rises in nearly equal steps."""
    if not table.is_array or len(table.columns) == 1:
        return None
    steps = table.part(np.arange(min(len(table), 1000)), table.name).read(table.columns).diff()
    is_rising = (steps.iloc[1:] >= 0).mean() > 0.9
    is_even = is_rising & (((steps / steps.median().clip(0) - 1).abs() < 0.6).mean() > 0.7)
    return is_even.idxmax() if is_even.any() else None
