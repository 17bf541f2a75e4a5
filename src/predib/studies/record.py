"""What a study has found, beside its recording's account of what was dropped and assumed."""

import json
import math
from collections.abc import Mapping
from typing import Any

import pandas as pd
import xarray as xr

from predib.estimation.intervals import Estimate
from predib.labelled import quantity
from predib.recordings.recording import Account, Recording

# The columns of a summary.
MEANINGS = {
    "quantity": "what is estimated",
    "group": "of what part of the data",
    "lag": "at what lag",
    "value": "the estimate",
    "low": "lower end of its 95% interval",
    "high": "upper end of its 95% interval",
    "unit": "their unit",
    "lag_time": "the lag in the data's own unit of time",
    "signal": "whether of positions or of displacements",
}


class Record(Account):
    def __init__(self, source: Recording | Account) -> None:
        super().__init__(**vars(source.account if isinstance(source, Recording) else source))
        self._estimates: list[tuple] = []
        self.bin: float | None = None  # the time of one lag, for spikes
        self.signal: str | None = None  # what the rows that follow are about, for a trajectory

    def add(
        self,
        name: str,
        estimate: Estimate | float,
        unit: str,
        group: Any = "all",
        lag: float = math.nan,
    ) -> None:
        numbers = estimate if isinstance(estimate, Estimate) else Estimate(estimate)
        self._estimates.append(
            (
                name,
                str(group),
                float(lag),
                *map(float, numbers),
                unit,
                self.bin and self.bin * lag,
                self.signal,
            )
        )

    def result(self, variables: Mapping[str, Any], **attrs: Any) -> xr.Dataset:
        self.add("rows_used", self.used, self.noun)
        for reason, count in self.dropped.items():
            self.add("rows_dropped", count, self.noun, reason)
        columns = zip(MEANINGS.items(), zip(*self._estimates, strict=True), strict=True)
        table = {
            f"summary_{name}": quantity("estimate", values, meaning, "as in summary_unit")
            for (name, meaning), values in columns
            if values[0] is not None
        }
        told = {"notes": str(self), "guesses": json.dumps(self.guesses)}
        return xr.Dataset({**variables, **table}, attrs=told | attrs)


def summary(result: xr.Dataset) -> pd.DataFrame:
    """Return a study's estimates as a table.

    Parameters
    ----------
    result : from `study` or `load`.

    Returns
    -------
    A row for each estimate, with its 95% interval if it has one, as in summary.csv.

    Examples
    --------
    >>> result = predib.study(predib.CountTable([[400, 100], [100, 400]]), "table")
    >>> row = predib.summary(result).iloc[0]
    >>> row.quantity, bool(row.low < 0.278 < row.high)
    ('mutual_information', True)
    """
    names = [name for name in MEANINGS if f"summary_{name}" in result]
    table = pd.DataFrame({name: result[f"summary_{name}"].values for name in names})
    return table.astype({"lag": "Int64"})


def rows(result: xr.Dataset, name: str, group: str | None = None) -> pd.DataFrame:
    """Return the summary's rows for one quantity, and for one group if it is given."""
    table = summary(result).astype({"lag": float})
    return table[(table.quantity == name) & ((table.group == group) | (group is None))]
