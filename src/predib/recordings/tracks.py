"""Signals sampled on a regular clock: one long one, or many tracks."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, Self, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from predib.checks import as_floats, as_signal, require_moderate
from predib.errors import InputError, TooLittleDataError
from predib.estimation.wandering import readings_of
from predib.information import Array, Indices
from predib.joint.sample import SampleJoint
from predib.joint.series import Series, motions_of
from predib.recordings import clock
from predib.recordings.recording import Account, Recording, counted, numbered

type Signal = Literal["auto", "position", "displacement"]


class Tracks(Recording):
    """Samples of a signal, in order of track and then of time.

    Parameters
    ----------
    values : a row for each sample and a column for each coordinate. NaN marks a lost sample.
    time : the time or frame of each row. By default, rows are evenly spaced and in order.
    track : the label of each row's track. By default there is one.
    columns : names for the coordinates. By default, a DataFrame's own or 1, 2 and so on.
    account, is_counter, lost : for readers: how the rows were read, whether `time` counts frames
        exactly, and rows that the account already gives as dropped.

    Examples
    --------
    >>> tracks = predib.Tracks([0.1, 0.4, np.nan, 0.2], time=[0, 0.5, 1, 1.5])
    >>> tracks.frame, tracks.step
    (array([0, 1, 3]), 0.5)
    """

    values: Array
    frame: Indices  # counted from the start of each track
    track: Indices  # a place in `names`
    names: tuple[str, ...]
    columns: tuple[str, ...]
    step: float  # the time of one frame

    def __init__(
        self,
        values: ArrayLike,
        time: ArrayLike | None = None,
        track: Any = None,
        *,
        columns: Sequence[str] | None = None,
        account: Account | None = None,
        is_counter: bool = False,
        lost: np.ndarray | None = None,
    ) -> None:
        if columns is None and isinstance(values, pd.DataFrame):
            columns = [*map(str, values.columns)]
        values = as_signal("values", values)
        columns = tuple(columns or map(str, range(1, values.shape[1] + 1)))
        if len(columns) != values.shape[1]:
            raise InputError(f"there are {len(columns)} names for {values.shape[1]} columns")
        account = account or Account(len(values))
        track, names = numbered("track", track, len(values))
        times = None if time is None else as_floats("time", time)
        if times is not None and times.shape != track.shape:
            raise InputError(f"time has shape {times.shape}, but there are {len(values)} rows")

        rows = in_order(track, times, account)
        values, track = values[rows], track[rows]
        frame, step = _frames(track, None if times is None else times[rows], is_counter)
        is_lost = np.zeros(len(values), bool) if lost is None else lost[rows]
        if is_lost.any() or not np.isfinite(values).all():
            is_whole = np.isfinite(values).all(axis=1) & ~is_lost
            account.count_dropped(np.count_nonzero(~is_whole & ~is_lost), "a value is missing")
            values, frame, track = values[is_whole], frame[is_whole], track[is_whole]
        require_moderate(values, columns)
        self._hold(
            account,
            values=values,
            frame=frame,
            track=track,
            names=names,
            columns=columns,
            step=step,
        )
        if not len(values):
            raise TooLittleDataError(
                f"{account.source}: too little data: no usable rows. {account.tally}"
            )

    def joint(self, lag: int = 1, window: int = 1, *, signal: Signal = "auto") -> SampleJoint:
        """Return the joint of a past and a future of `window` samples each.

        Parameters
        ----------
        lag : samples from the last of the past to the first of the future.
        window : samples on each side. A row holds the oldest sample's columns first.
        signal : "position", "displacement", or "auto" for the displacements of each column that
            does not return to a mean. Where the data cannot tell, "auto" asks.

        Examples
        --------
        >>> path = predib.Oscillator(0.5).sample(20_000, 0.25)
        >>> round(predib.Tracks(path).joint(lag=4).information, 1)
        1.5
        """
        first, *others = self.readings(signal)
        if others:
            raise InputError(
                "the tracks are too short to show whether the signal returns to a mean; "
                "set `signal` to position or displacement"
            )
        return first.joint(lag, window)

    def readings(self, signal: Signal = "auto") -> list[Series]:
        """Return the signal made steady: by positions and by displacements, if either may hold."""
        if signal not in get_args(Signal.__value__):
            raise InputError(f"signal is {signal!r}, but should be auto, position or displacement")
        if signal not in self._readings:
            if len(constant := self.constant_columns) == len(self.columns):
                raise InputError(
                    f"{self._account.source}: {[*self.columns[:8]]} never change within a track; "
                    "choose other `columns`"
                )
            motions, track = motions_of(self.values, self.track, self.frame)
            # A constant column, such as the z of a flat movie, has no say in how others are read.
            moving = [at for at, name in enumerate(self.columns) if name not in constant]
            motions = [motions[at if at in moving else moving[0]] for at in range(len(motions))]
            self._readings[signal] = [
                Series(self.values, track, self.frame, self.columns, each)
                for each in readings_of(motions, signal)
            ]
        return self._readings[signal]

    @cached_property
    def constant_columns(self) -> list[str]:
        """Those that never change within a track."""
        within = np.diff(self.track) == 0
        columns = zip(self.columns, self.values.T, strict=True)
        return [name for name, values in columns if not np.diff(values)[within].any()]

    @cached_property
    def _readings(self) -> dict[str, list[Series]]:
        return {}

    def only(self, *names: str) -> Self:
        """Return the tracks of these names."""
        if unknown := set(names) - set(self.names):
            raise InputError(f"there is no track {unknown.pop()!r}; they are {self.names[:20]}")
        kept, account = np.isin(self.track, [*map(self.names.index, names)]), self.account
        account.count_dropped(np.count_nonzero(~kept), "in a track that was not chosen")
        fields = {name: vars(self)[name][kept] for name in ("values", "frame", "track")}
        part = object.__new__(type(self))
        part._hold(account, **fields, names=self.names, columns=self.columns, step=self.step)
        return part

    def describe(self) -> str:
        within = np.diff(self.track) == 0
        missing = (np.diff(self.frame)[within] - 1).sum()
        shown = ", ".join([*self.columns[:8], *["…"] * (len(self.columns) > 8)])
        return (
            f"{counted(np.count_nonzero(~within) + 1, 'track')}, "
            f"{counted(len(self.values), 'sample')} "
            f"of {counted(len(self.columns), 'column')} ({shown}), one every {self.step:.6g}; "
            f"{counted(missing, 'frame')} missing within tracks."
        )


def in_order(track: Indices, times: Array | None, account: Account) -> Indices | slice:
    """Return the rows that have a track and a time, in the order of both."""
    steps = np.diff(track)
    is_rising = times is None or ((np.diff(times) >= 0) | (steps > 0)).all()
    if (
        track[0] >= 0
        and (steps >= 0).all()
        and is_rising
        and (times is None or np.isfinite(times).all())
    ):
        return slice(None)
    times = np.arange(len(track), dtype=float) if times is None else times
    account.count_dropped(np.count_nonzero(track < 0), "in no track")
    account.count_dropped(np.count_nonzero((track >= 0) & ~np.isfinite(times)), "no time")
    order = np.lexsort((times, track))
    return order[(track[order] >= 0) & np.isfinite(times[order])]


def _frames(track: Indices, times: Array | None, is_counter: bool) -> tuple[Indices, float]:
    within = np.diff(track) == 0
    if times is not None and len(track) > 1 and within.all() and (np.diff(times) == 1).all():
        return np.arange(len(track)), 1.0
    steps, step = np.ones(len(track), np.intp), 1.0
    if times is not None and len(track):
        intervals = np.diff(times)[within]
        if (intervals == 0).any() and not clock.is_coarse(intervals):
            repeated = times[1:][within][intervals == 0][0]
            raise InputError(
                f"duplicate time {repeated:.12g} in one track; tell tracks apart with `track`"
            )
        steps[1:][within], step = clock.frame_steps(intervals, is_counter)
    frame, starts = steps.cumsum(), np.r_[0, np.flatnonzero(~within) + 1]
    if len(track):
        frame -= np.repeat(frame[starts], np.diff(starts, append=len(track)))
    return frame, step
