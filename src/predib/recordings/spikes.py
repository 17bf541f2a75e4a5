"""The spike times of cells, and the stimulus that they saw."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from predib.checks import as_floats, as_signal
from predib.errors import InputError, TooLittleDataError
from predib.information import Array, Indices
from predib.labelled import as_label
from predib.recordings.recording import Account, Recording, counted, numbered


class Stimulus(Recording):
    """Values that each hold from their time until the next.

    Parameters
    ----------
    values : a row for each time and a column for each coordinate. NaN marks a gap.
    time : on the clock of the spikes.
    columns : names for the coordinates. By default, a DataFrame's own or 1, 2 and so on.

    Examples
    --------
    >>> predib.Stimulus([3, 1, 2], time=[0.2, 0.0, 0.1]).values.ravel()
    array([1., 2., 3.])
    """

    time: Array
    values: Array
    columns: tuple[str, ...]

    def __init__(
        self,
        values: ArrayLike,
        time: ArrayLike,
        *,
        columns: Sequence[str] | None = None,
        account: Account | None = None,
    ) -> None:
        if columns is None and isinstance(values, pd.DataFrame):
            columns = [*map(str, values.columns)]
        values, time = as_signal("the stimulus", values), as_floats("time", time)
        if time.shape != values.shape[:1]:
            raise InputError(f"time has shape {time.shape}, but there are {len(values)} rows")
        account = account or Account(len(values))
        rows = np.flatnonzero(np.isfinite(values).all(axis=1) & np.isfinite(time))
        account.count_dropped(len(values) - len(rows), "a value is missing")
        rows = rows[np.argsort(time[rows], kind="stable")]
        if len(rows) < 2:
            raise TooLittleDataError(f"{account.source}: too little data: under two usable rows")
        is_repeat = np.r_[False, np.diff(time[rows]) == 0]
        if (differs := (values[rows[1:]] != values[rows[:-1]]).any(axis=1) & is_repeat[1:]).any():
            raise InputError(
                f"{account.source}: duplicate time {time[rows[1:][differs][0]]:.12g}, with other "
                "values; remove one"
            )
        account.count_dropped(np.count_nonzero(is_repeat), "an exact copy of another row")
        columns, rows = tuple(columns or map(str, range(1, values.shape[1] + 1))), rows[~is_repeat]
        self._hold(account, time=time[rows], values=values[rows], columns=columns)

    def describe(self) -> str:
        return (
            f"{counted(len(self.time), 'sample')} of {', '.join(self.columns[:8])}, from "
            f"{self.time[0]:.8g} to {self.time[-1]:.8g}, mostly "
            f"{np.median(np.diff(self.time)):.6g} apart."
        )


class SpikeTrains(Recording):
    """Spikes, in order of unit and then of time.

    Parameters
    ----------
    time : of each spike.
    unit : the label of each spike's cell. By default there is one.
    observed : rows of (start, stop) in which spikes were recorded, for all units or by unit.
    trials : rows of (start, stop), on the same clock.
    stimulus : what the cells saw, if it came with them.

    Examples
    --------
    >>> predib.SpikeTrains([0.3, 0.1, 0.2], unit=["a", "b", "a"]).of("a")
    array([0.2, 0.3])
    """

    time: Array
    unit: Indices  # a place in `names`
    names: tuple[str, ...]
    observed: Mapping[str, Array]  # a unit that is not here was observed throughout
    trials: Array | None
    stimulus: Stimulus | None

    def __init__(
        self,
        time: ArrayLike,
        unit: Any = None,
        *,
        observed: ArrayLike | Mapping[Any, ArrayLike] | None = None,
        trials: ArrayLike | None = None,
        stimulus: Stimulus | None = None,
        account: Account | None = None,
    ) -> None:
        time = as_floats("time", time)
        if time.ndim != 1:
            raise InputError(f"time has shape {time.shape}, but must list the spikes' times")
        account = account or Account(len(time), "spikes")
        unit, names = numbered("unit", unit, len(time))
        rows = np.flatnonzero(np.isfinite(time) & (unit >= 0))
        account.count_dropped(len(time) - len(rows), "a value is missing")
        rows = rows[np.lexsort((time[rows], unit[rows]))]
        if not len(rows):
            raise TooLittleDataError(f"{account.source}: too little data: there are no spikes")
        if not isinstance(observed, Mapping):
            observed = {} if observed is None else dict.fromkeys(names, observed)
        spans = {as_label(name): _spans("observed", each) for name, each in observed.items()}
        self._hold(
            account,
            time=time[rows],
            unit=unit[rows],
            names=names,
            observed=MappingProxyType(spans),
            trials=None if trials is None else _spans("trials", trials),
            stimulus=stimulus,
        )

    def of(self, name: str) -> Array:
        """Return one unit's spike times."""
        number = self.names.index(name)
        return self.time[slice(*np.searchsorted(self.unit, [number, number + 1]))]

    def describe(self) -> str:
        parts = [
            f"{counted(len(self.names), 'unit')}, {counted(len(self.time), 'spike')} from "
            f"{self.time.min():.8g} to {self.time.max():.8g}"
        ]
        parts += [f"observed intervals for {len(self.observed)}"] * bool(self.observed)
        parts += [counted(len(self.trials), "trial")] if self.trials is not None else []
        parts += [f"a stimulus of {self.stimulus.describe()[:-1]}"] if self.stimulus else []
        return "; ".join(parts) + "."


def inside(spans: Array, times: Array) -> np.ndarray:
    """Mark the times that lie in any of the spans, which may overlap."""
    begun = np.searchsorted(np.sort(spans[:, 0]), times, "right")
    return begun > np.searchsorted(np.sort(spans[:, 1]), times, "right")


def _spans(name: str, given: ArrayLike) -> Array:
    spans = np.atleast_2d(as_floats(name, given))
    if spans.shape[1:] != (2,) or not (spans[:, 0] <= spans[:, 1]).all():
        raise InputError(f"{name} must be rows of a start and a later stop")
    spans = spans[np.argsort(spans[:, 0])]
    spans.flags.writeable = False
    return spans
