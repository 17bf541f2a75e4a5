"""What cells were shown: values in time, or presentations that start and stop."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from predib.checks import as_floats, as_signal
from predib.errors import InputError, TooLittleDataError
from predib.information import Array, Indices
from predib.recordings.recording import Account, Recording, counted, numbered


class Stimulus(Recording):
    """Values that each hold from their time until the next, or until their `stop`.

    Parameters
    ----------
    values : a row for each time and a column for each coordinate, or a list of text labels. NaN
        marks a gap.
    time : on the clock of the spikes.
    stop : when each presentation ends.
    trial : the label of each row's trial, if each has a stimulus of its own.
    columns : names for the coordinates. By default, a DataFrame's own or 1, 2 and so on.
    account : for readers: how the rows were read.

    Examples
    --------
    >>> predib.Stimulus([3, 1, 2], time=[0.2, 0.0, 0.1]).values.ravel()
    array([1., 2., 3.])
    >>> predib.Stimulus(["house", "face"], time=[0, 2], stop=[1, 3]).labels
    ('face', 'house')
    """

    time: Array
    values: Array  # for labels, one column of places in `labels`
    columns: tuple[str, ...]
    labels: tuple[str, ...]
    stop: Array | None
    trial: Indices  # a place in `trial_names`
    trial_names: tuple[str, ...]

    def __init__(
        self,
        values: Any,
        time: ArrayLike,
        *,
        stop: ArrayLike | None = None,
        trial: Any = None,
        columns: Sequence[str] | None = None,
        account: Account | None = None,
    ) -> None:
        if columns is None and isinstance(values, pd.DataFrame):
            columns = [*map(str, values.columns)]
        labels: tuple[str, ...] = ()
        if np.ndim(values) == 1 and not pd.api.types.is_numeric_dtype(pd.Series(values)):
            codes, labels = numbered("the stimulus", values, len(values))
            values = np.where(codes < 0, np.nan, codes)
        time = as_floats("time", time)
        account = account or Account(len(time))
        if len(time) < 2:
            raise TooLittleDataError(f"{account.source}: too little data: under two usable rows")
        values, stops = (
            as_signal("the stimulus", values),
            as_floats("stop", time if stop is None else stop),
        )
        if not time.shape == stops.shape == values.shape[:1]:
            raise InputError(f"time has shape {time.shape}, but there are {len(values)} rows")
        trial, names = numbered("trial", trial, len(time))
        rows = np.flatnonzero(
            np.isfinite(values).all(axis=1) & np.isfinite(time + stops) & (trial >= 0)
        )
        account.count_dropped(len(values) - len(rows), "a value is missing")
        rows = rows[np.lexsort((time[rows], trial[rows]))]
        if len(rows) < 2:
            raise TooLittleDataError(f"{account.source}: too little data: under two usable rows")
        if (stops[rows] < time[rows]).any():
            raise InputError(f"{account.source}: a presentation stops before it starts")
        is_repeat = np.r_[False, (np.diff(time[rows]) == 0) & (np.diff(trial[rows]) == 0)]
        if (differs := (values[rows[1:]] != values[rows[:-1]]).any(axis=1) & is_repeat[1:]).any():
            raise InputError(
                f"{account.source}: duplicate time {time[rows[1:][differs][0]]:.12g}, with other "
                "values; remove one, or name the trials' column with `stimulus_trial`"
            )
        account.count_dropped(np.count_nonzero(is_repeat), "an exact copy of another row")
        rows = rows[~is_repeat]
        self._hold(
            account,
            time=time[rows],
            values=values[rows],
            columns=tuple(columns or map(str, range(1, values.shape[1] + 1))),
            labels=labels,
            stop=None if stop is None else stops[rows],
            trial=trial[rows],
            trial_names=names,
        )

    def rescaled(self, scale: float, offset: float) -> Stimulus:
        """Return the stimulus on another clock."""
        fields = {name: value for name, value in vars(self).items() if name != "_account"}
        stop = None if self.stop is None else scale * self.stop + offset
        moved = object.__new__(Stimulus)
        moved._hold(self.account, **fields | {"time": scale * self.time + offset, "stop": stop})
        return moved

    def describe(self) -> str:
        noun = "sample" if self.stop is None else "presentation"
        trials = f" in {len(self.trial_names):,} trials" * (len(self.trial_names) > 1)
        return (
            f"{counted(len(self.time), noun)} of {', '.join(self.columns[:8])}{trials}, from "
            f"{self.time.min():.8g} to {self.time.max():.8g}, mostly "
            f"{np.median(np.diff(self.time)):.6g} apart."
        )
