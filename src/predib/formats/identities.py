"""Which rows belong to one track, when its id takes several columns or is used twice."""

from itertools import pairwise, starmap

import numpy as np
import pandas as pd

from predib.formats.table import Table
from predib.information import Array, Indices
from predib.recordings import clock
from predib.recordings.recording import Account

NOUNS = (
    "track",
    "particle",
    "trajectory",
    "traj",
    "cell",
    "animal",
    "individual",
    "subject",
    "trial",
)
# Within each of these, ids start again.
CONTAINERS = (
    "movie",
    "video",
    "file",
    "filename",
    "recording",
    "session",
    "experiment",
    "well",
    "fov",
    "channel",
)
ENDINGS = ("", "_id", "_number", "_name", "_index")
LONG_PIECE = 200  # rows: cutting a track into pieces this long costs it next to nothing


def usual_names(nouns: tuple[str, ...]) -> list[str]:
    return [noun + ending for noun in nouns for ending in ENDINGS]


def track_columns(
    table: Table, used: list[str | None], times: Array | None, values: Array
) -> list[str]:
    """Return the columns that together tell tracks apart: by their names, or by what they do."""
    named = [
        name for name in table.find_all(None, *usual_names(CONTAINERS + NOUNS)) if name not in used
    ]
    if not table.find_all(None, *usual_names(NOUNS)):
        named += [name for name in table.find_all(None, "id") if name not in used]
    # A column that is empty or different in every row names no tracks.
    columns = [
        name
        for name in named
        if table.label_columns([name], 1.5) or table.labels(name).nunique() == 1
    ]
    for name in table.label_columns(table.unused(*used, *columns)):
        track, labels = _codes(table, columns), table.labels(name).cat.codes.to_numpy()
        if _tells_apart(track, labels, times, values):
            columns.append(name)
        elif times is None and not columns and not table.holds_fractions(name):
            remedy = "name it with `track`, or set `track` to none to pool all rows"
            raise table.error(f"this may tell tracks apart; {remedy}", column=name)
    return columns


def _codes(table: Table, columns: list[str]) -> Indices:
    identity = table.identity(columns)
    return (
        np.zeros(len(table), np.intp) if identity is None else identity.cat.codes.to_numpy(np.intp)
    )


def _tells_apart(track: Indices, labels: Indices, times: Array | None, values: Array) -> bool:
    order = np.argsort(track, kind="stable") if times is None else np.lexsort((times, track))
    within, changes = np.diff(track[order]) == 0, np.diff(labels[order]) != 0
    if not (cuts := within & changes).any():
        return False
    if times is not None and (repeats := within & (np.diff(times[order]) == 0)).any():
        finer = np.lexsort((times, labels, track))
        same = (np.diff(track[finer]) == 0) & (np.diff(labels[finer]) == 0)
        intervals = np.diff(times[finer])[same]
        # A label that only happens to differ between two rows leaves their tracks in tatters.
        is_steady = np.mean(intervals > 1.5 * np.median(intervals)) < 0.3
        return is_steady and np.count_nonzero(intervals == 0) < 0.7 * repeats.sum()
    pieces = len(np.unique(track * (labels.max() + 2) + labels))
    if cuts.sum() + np.count_nonzero(~within) + 1 > pieces:  # a state comes back, and a movie never
        return False
    if not (within & ~changes).any():
        return False
    steps = np.nansum(np.diff(values[order], axis=0) ** 2, axis=1)
    return (
        len(track) > LONG_PIECE * pieces or steps[cuts].mean() > 4 * steps[within & ~changes].mean()
    )


def untangled(
    table: Table,
    frame: pd.DataFrame,
    time: str,
    track: pd.Series | None,
    is_position: bool,
    account: Account,
) -> tuple[np.ndarray, pd.Series | None]:
    """Return the rows to keep, and their tracks, with no two rows of a track at one time."""
    codes = np.zeros(len(frame), np.intp) if track is None else track.cat.codes.to_numpy(np.intp)
    times, kept = frame[time].to_numpy(), np.ones(len(frame), bool)
    if (np.diff(codes) >= 0).all() and ((np.diff(times) > 0) | (np.diff(codes) > 0)).all():
        return kept, track
    order, repeats = _repeats(codes, times)
    if not repeats.any() or clock.is_coarse(np.diff(times[order])[np.diff(codes[order]) == 0]):
        return kept, track
    kept = ~frame.assign(**{" track": codes}).duplicated().to_numpy()
    account.count_dropped(np.count_nonzero(~kept), "an exact copy of another row")
    frame, codes, times = frame[kept], codes[kept], times[kept]
    order, repeats = _repeats(codes, times)
    if not repeats.any():
        return kept, None if track is None else track[kept]

    tangled = np.isin(codes, codes[order][repeats])
    piece, reason = _by_restarts(codes, times), "time starts again"
    if np.count_nonzero(tangled) < 10 * len(np.unique(np.c_[codes, piece][tangled], axis=0)):
        has_lone_rows = (
            not _is_constant(repeats[tangled[order]]) or repeats.sum() < 0.05 * tangled.sum()
        )
        if track is None or not is_position or not has_lone_rows:
            first, second = order[repeats.argmax() - 1], order[repeats.argmax()]
            problem = (
                f"duplicate time {times[second]:.12g}, also at {frame.index[first]}, with other "
                "values; remove one, tell tracks apart with `track`, or set `time` to none if "
                "times are only rounded"
            )
            raise table.error(problem, frame.index[second], time)
        piece, reason = np.zeros(len(codes), np.intp), "a track splits or merges"
        rows = order[tangled[order]]
        piece[rows] = _by_nearness(
            codes[rows], times[rows], frame.drop(columns=time).to_numpy()[rows]
        )
    names = pd.Series("all", frame.index) if track is None else track[kept].astype(object)
    names = names.mask(tangled, names + " #" + pd.Series(piece + 1, frame.index).astype(str))
    account.note(
        f"Where {reason}, {len(set(codes[tangled])):,} ids were cut into "
        f"{names[tangled].nunique():,} tracks."
    )
    return kept, names


def _is_constant(repeats: np.ndarray) -> bool:
    """Say whether as many rows share every time, as with animals that lack labels."""
    sizes = np.diff(np.flatnonzero(np.r_[~repeats, True]))
    return bool(np.mean(sizes == np.median(sizes)) > 0.95)


def _repeats(codes: Indices, times: Array) -> tuple[Indices, np.ndarray]:
    order = np.lexsort((times, codes))
    return order, np.r_[False, (np.diff(times[order]) == 0) & (np.diff(codes[order]) == 0)] & (
        codes[order] >= 0
    )


def _by_restarts(codes: Indices, times: Array) -> Indices:
    """Number the stretches of each id in which, in the file's order, time rises."""
    restarts = pd.Series(times).groupby(codes).diff() <= 0
    return restarts.groupby(codes).cumsum().to_numpy(np.intp)


def _by_nearness(codes: Indices, times: Array, points: Array) -> Indices:
    """Number the branches, which end at a split or merge or where the next point is unclear."""
    starts = np.flatnonzero(np.r_[True, (np.diff(codes) != 0) | (np.diff(times) != 0), True])
    piece, count, before = np.zeros(len(codes), np.intp), 0, slice(0)
    for now in starmap(slice, pairwise(starts)):
        if not before.stop or codes[before.start] != codes[now.start]:
            count, before = 0, slice(0, 0)
        distances = np.linalg.norm(points[now, None] - points[before], axis=-1)
        for spot, row in enumerate(distances):
            nearest = row.argmin() if len(row) else 0
            rivals = (
                np.r_[np.delete(row, nearest), np.delete(distances[:, nearest], spot)]
                if len(row)
                else row
            )
            if len(row) and (rivals > 2 * row[nearest]).all():
                piece[now.start + spot] = piece[before.start + nearest]
            else:
                piece[now.start + spot], count = count, count + 1
        before = now
    return piece
