"""What a study has found, dropped and assumed, gathered as it goes."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from predib.estimation.intervals import Estimate
from predib.labelled import quantity

MEANINGS = {
    "quantity": "what is estimated",
    "group": "of what part of the data",
    "lag": "at what lag",
    "value": "the estimate",
    "low": "lower end of its 95% interval",
    "high": "upper end of its 95% interval",
    "unit": "their unit",
}


class Record:
    def __init__(self, rows: int, noun: str = "rows") -> None:
        self.rows, self.noun = rows, noun
        self.dropped: dict[str, int] = {}
        self.notes: list[str] = []
        self._estimates: list[tuple] = []

    @property
    def used(self) -> int:
        return self.rows - sum(self.dropped.values())

    @property
    def account(self) -> str:
        reasons = "".join(f" Dropped {count:,}: {why}." for why, count in self.dropped.items())
        return f"Used {self.used:,} of {self.rows:,} {self.noun}.{reasons}"

    def add(
        self,
        name: str,
        estimate: Estimate | float,
        unit: str,
        group: Any = "all",
        lag: float = math.nan,
    ) -> None:
        numbers = estimate if isinstance(estimate, Estimate) else Estimate(estimate)
        self._estimates.append((name, str(group), float(lag), *map(float, numbers), unit))

    def note(self, text: str) -> None:
        self.notes.append(text)

    def note_columns(self, present: Sequence[str], **roles: Sequence[str | None]) -> None:
        """Say which columns play which role, and which were not used."""
        used = {role: [name for name in names if name] for role, names in roles.items()}
        parts = [f"{role}: {', '.join(names) or 'none'}" for role, names in used.items()]
        unused = [name for name in present if not any(name in names for names in used.values())]
        parts += [f"not used: {', '.join(unused)}"] if 0 < len(unused) < 10 else []
        self.note(f"Columns. {'; '.join(parts)}.")

    def count_dropped(self, count: Any, reason: str) -> None:
        if count:
            self.dropped[reason] = self.dropped.get(reason, 0) + int(count)

    def drop(self, frame: pd.DataFrame, unwanted: Any, reason: str) -> pd.DataFrame:
        self.count_dropped(count := np.count_nonzero(unwanted), reason)
        return frame[~unwanted] if count else frame

    def complete(self, frame: pd.DataFrame) -> pd.DataFrame:
        return self.drop(frame, frame.isna().any(axis=1), "a value is missing")

    def result(self, variables: Mapping[str, Any], **attrs: Any) -> xr.Dataset:
        self.add("rows_used", self.used, self.noun)
        for reason, count in self.dropped.items():
            self.add("rows_dropped", count, self.noun, reason)
        notes = [self.account, *self.notes]
        columns = zip(MEANINGS.items(), zip(*self._estimates, strict=True), strict=True)
        table = {
            f"summary_{name}": quantity("estimate", values, meaning, "as in summary_unit")
            for (name, meaning), values in columns
        }
        return xr.Dataset({**variables, **table}, attrs={"notes": "\n".join(notes), **attrs})
