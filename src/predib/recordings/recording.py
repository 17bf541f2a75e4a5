"""What all recordings share: they never change, and they account for how they were read."""

import copy
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from predib.errors import InputError
from predib.information import Indices
from predib.labelled import as_label


@dataclass
class Account:
    """How many rows there were, why any were left out, and what was taken for granted."""

    rows: int = 0
    noun: str = "rows"
    source: str = "the data"
    dropped: dict[str, int] = field(default_factory=dict)
    guesses: dict[str, Any] = field(default_factory=dict)  # by the option that overrides each
    notes: list[str] = field(default_factory=list)

    @property
    def used(self) -> int:
        return self.rows - sum(self.dropped.values())

    @property
    def tally(self) -> str:
        reasons = "".join(f" Dropped {count:,}: {why}." for why, count in self.dropped.items())
        return f"Used {self.used:,} of {self.rows:,} {self.noun}.{reasons}"

    def __str__(self) -> str:
        guesses = "; ".join(f"{option} = {_shown(value)}" for option, value in self.guesses.items())
        return "\n".join([self.tally, *[f"Read with {guesses}."] * bool(guesses), *self.notes])

    def note(self, text: str) -> None:
        self.notes.append(text)

    def count_dropped(self, count: Any, reason: str) -> None:
        if count:
            self.dropped[reason] = self.dropped.get(reason, 0) + int(count)

    def drop(self, frame: pd.DataFrame, unwanted: Any, reason: str) -> pd.DataFrame:
        self.count_dropped(count := np.count_nonzero(unwanted), reason)
        return frame[~unwanted] if count else frame

    def complete(self, frame: pd.DataFrame) -> pd.DataFrame:
        return self.drop(frame, frame.isna().any(axis=1), "a value is missing")


class Recording:
    _account: Account

    @property
    def account(self) -> Account:
        """A copy of what was used, dropped and guessed in reading it."""
        return copy.deepcopy(self._account)

    def describe(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}: {self.describe()}\n{self._account}"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} never changes; make a new one")

    def _hold(self, account: Account, **fields: Any) -> None:
        """Keep the fields. Arrays must be the recording's own, for they become read-only."""
        for value in fields.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        vars(self).update(fields, _account=copy.deepcopy(account))


def in_natural_order(labels: ArrayLike) -> Indices:
    """Return the order that sorts labels as people do, with cell2 before cell10."""
    padded = pd.Series(np.asarray(labels), dtype=object).astype(str)
    padded = padded.str.replace(r"\d+", lambda digits: digits[0].zfill(20), regex=True)
    return np.argsort(padded.to_numpy(), kind="stable")


def numbered(name: str, labels: Any, count: int) -> tuple[Indices, tuple[str, ...]]:
    """Return a number for each label, in natural order, and the labels. A missing one gets -1."""
    if labels is None:
        return np.zeros(count, np.intp), ("all",)
    if np.ndim(labels) != 1 or len(labels) != count:
        raise InputError(f"{name} has shape {np.shape(labels)}, but must have {count} labels")
    codes, used = pd.factorize(pd.Series(labels))
    names = np.array([as_label(label) for label in used], dtype=object)
    order = in_natural_order(names)
    return np.r_[np.argsort(order), -1][codes], tuple(names[order])


def counted(count: int | np.integer, noun: str) -> str:
    plural = {"locus": "loci"}.get(noun, f"{noun}s")
    return f"{count:,} {noun if count == 1 else plural}"


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join([*map(_shown, value[:8]), *["…"] * (len(value) > 8)]) or "none"
    is_mark = isinstance(value, str) and len(value) == 1 and not value.isalnum()
    return repr(value) if is_mark else "none" if value is None else str(value)
