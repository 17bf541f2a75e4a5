"""The columns of a table that name conditions and replicates, and those that might."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from predib.checks import require_within
from predib.formats.identities import CONTAINERS, NOUNS, usual_names
from predib.formats.table import Table, normalised

CONDITIONS = ("strain", "group", "condition", "genotype", "treatment", "drug")
REPLICATES = (
    "replicate",
    "rep",
    "animal",
    "mouse",
    "rat",
    "fish",
    "fly",
    "worm",
    "subject",
    "donor",
)
MAX_PARTS = 2_000
# Numbers with more values than this are measurements, and text with more is names.
MOST_LEVELS, MOST_LABELS = 12, 50
ROWS_TO_A_STRETCH = 200  # a label that changes more often along a signal is a part of that signal


def role_columns(table: Table, given: list[str] | None, usual: tuple, taken: set[str]) -> list[str]:
    """Return the columns that were named, or else those with a usual name that sort the rows."""
    if given:
        return table.find_all(given)
    found = table.label_columns(table.find_all(None, *usual_names(usual)), 2)
    return [name for name in found if normalised(name) not in taken]


def split(table: Table, columns: list[str]) -> Iterator[tuple[str, Table]]:
    """Yield each label of these columns with its rows, in the order of first use."""
    if (labels := table.identity(columns)) is None:
        yield "", table
        return
    require_within(f"the number of labels in {columns}", labels.nunique(), MAX_PARTS, "use fewer")
    rest = table.without(columns)
    if (
        labels.hasnans
        and (blank := rest.filled_rows.intersection(labels.index[labels.isna()])).size
    ):
        raise table.error("the label is missing; fill it in", blank[0], columns[0])
    for label, rows in labels.groupby(labels, observed=True, sort=False).groups.items():
        yield str(label), rest.part(rows, f"{table.name} ({label})")


def require_separate_recordings(table: Table, groups: list[str], replicates: list[str]) -> None:
    """Refuse conditions that take turns in time, where each would seem silent during the others."""
    time = table.numbers(table.require("time", None, "time", "t", "time*", "spike_time*"))
    stretch, labels = pd.qcut(time, 100, duplicates="drop"), table.identity([*groups, *replicates])
    shares = pd.crosstab(labels, stretch, normalize="columns")
    if (shares.max() > 0.98).mean() > 0.6:
        remedy = "list the file once for each in a sample sheet, with its `start` and `stop`"
        raise table.error(f"these conditions take turns in time; {remedy}", column=groups[0])


def unexplained(table: Table, used: set[str], is_signal: bool) -> list[str]:
    """Return the columns that sort the rows into a few sets, and have no known role."""
    known = used | {*map(normalised, usual_names(NOUNS + CONTAINERS) if is_signal else ())}

    def is_a_split(name: str) -> bool:
        labels = table.labels(name)
        if labels.nunique() > (MOST_LEVELS if table.holds_numbers(name) else MOST_LABELS):
            return False
        tracks = table.identity([own for own in table.guesses.get("track", ()) if own != name])
        codes = labels.cat.codes if tracks is None else labels.cat.codes.iloc[_order(tracks)]
        return not is_signal or ROWS_TO_A_STRETCH * int(np.count_nonzero(np.diff(codes))) < len(
            table
        )

    names = [name for name in table.named_columns if normalised(name) not in known]
    return [*filter(is_a_split, table.label_columns(names))] if table.has_header else []


def names_in(*choices: Any) -> set[str]:
    """Return all the text among some options' values, as headers are matched."""
    words = (word for each in choices for word in (each if isinstance(each, list) else [each]))
    return {normalised(word) for word in words if isinstance(word, str)}


def _order(tracks: pd.Series) -> np.ndarray:
    return np.argsort(tracks.cat.codes.to_numpy(), kind="stable")
