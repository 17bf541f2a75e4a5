"""The spike times of cells."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from predib.checks import as_floats
from predib.errors import InputError, TooLittleDataError
from predib.information import Array, Indices
from predib.labelled import as_label
from predib.recordings.recording import Account, Recording, counted, numbered
from predib.recordings.stimulus import Stimulus


class SpikeTrains(Recording):
    """Spikes, in order of unit and then of time.

    Parameters
    ----------
    time : of each spike.
    unit : the label of each spike's cell. By default there is one.
    trial : the label of each spike's trial or recording, in which time may start again.
    observed : rows of (start, stop) in which spikes were recorded, for all units or by unit.
    trials : rows of (start, stop), on the same clock.
    stimulus : what the cells saw, if it came with them.
    account : for readers: how the rows were read.

    Examples
    --------
    >>> predib.SpikeTrains([0.3, 0.1, 0.2], unit=["a", "b", "a"]).of("a")
    array([0.2, 0.3])
    """

    time: Array
    unit: Indices  # a place in `names`
    names: tuple[str, ...]
    trial: Indices  # a place in `trial_names`
    trial_names: tuple[str, ...]
    observed: Mapping[str, Array]  # a unit that is not here was observed throughout
    trials: Array | None
    stimulus: Stimulus | None

    def __init__(
        self,
        time: ArrayLike,
        unit: Any = None,
        *,
        trial: Any = None,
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
        trial, trial_names = numbered("trial", trial, len(time))
        rows = np.flatnonzero(np.isfinite(time) & (unit >= 0) & (trial >= 0))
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
            trial=trial[rows],
            trial_names=trial_names,
            observed=MappingProxyType(spans),
            trials=None if trials is None else _spans("trials", trials),
            stimulus=stimulus,
        )

    def of(self, name: str) -> Array:
        """Return one unit's spike times."""
        return self.time[self.rows_of(name)]

    def rows_of(self, name: str) -> slice:
        number = self.names.index(name)
        return slice(*np.searchsorted(self.unit, [number, number + 1]))

    def describe(self) -> str:
        parts = [
            f"{counted(len(self.names), 'unit')}, {counted(len(self.time), 'spike')} from "
            f"{self.time.min():.8g} to {self.time.max():.8g}"
        ]
        parts += [f"observed intervals for {len(self.observed)}"] * bool(self.observed)
        parts += [counted(len(self.trials), "trial")] if self.trials is not None else []
        parts += [f"labels of {len(self.trial_names):,} trials"] * (len(self.trial_names) > 1)
        parts += [f"a stimulus of {self.stimulus.describe()[:-1]}"] if self.stimulus else []
        return "; ".join(parts) + "."


def inside(spans: np.ndarray, times: np.ndarray) -> np.ndarray:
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
