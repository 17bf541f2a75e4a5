"""The columns of a table that name conditions and replicates, and those that might."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from predib.checks import require_within
from predib.formats.identities import NOUNS, usual_names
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
# Beyond so many values, numbers are measurements and text is names, unless its rows come together.
MOST_LEVELS, MOST_LABELS = 12, 50
ROWS_TO_A_STRETCH = 200  # a label that changes more often along a signal is a part of that signal


def role_columns(table: Table, given: list[str] | None, usual: tuple, taken: set[str]) -> list[str]:
    """Return the columns that were named, or else those with a usual name that sort the rows."""
    if given:
        return table.find_all(given)
    found = [
        name for name in table.find_all(None, *usual_names(usual)) if normalised(name) not in taken
    ]
    # A blank counts as a label, for controls are often left so.
    return [
        name
        for name in found
        if 1 < table.labels(name)[table.filled_rows].nunique(False) <= len(table) / 2
    ]


def tallies(table: Table) -> str | None:
    """Return the column that says how many observations each row stands for."""
    return table.find(None, "count", "counts", "n", "freq")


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


def unexplained(table: Table, used: set[str], is_signal: bool, is_tallied: bool) -> list[str]:
    """Return the columns that sort the rows into sets, and have no known role."""
    known = used | {*map(normalised, usual_names(NOUNS) if is_signal else ())}
    ids = table.guesses.get("track", [])

    def is_a_split(name: str) -> bool:
        codes = table.labels(name).cat.codes.to_numpy()
        levels, runs = int(codes.max()) + 1, np.count_nonzero(np.diff(codes)) + 1
        if (
            levels > (MOST_LEVELS if table.holds_numbers(name) else MOST_LABELS)
            and runs > 3 * levels
        ):
            return False
        if not is_signal:
            return True
        if (tracks := table.identity([own for own in ids if own != name])) is None:
            # As the only id, it names tracks, unless they are so few that they may be conditions.
            return levels <= 3 if name in ids else bool(ROWS_TO_A_STRETCH * runs < len(table))
        if name in ids:
            return True
        order = np.argsort(tracks.cat.codes.to_numpy(), kind="stable")
        changes = np.diff(codes[order])[np.diff(tracks.cat.codes.to_numpy()[order]) == 0]
        restates_tracks = not changes.any() and levels > max(0.8 * tracks.nunique(), 3)
        return not restates_tracks and ROWS_TO_A_STRETCH * int(np.count_nonzero(changes)) < len(
            table
        )

    names = [name for name in table.named_columns if normalised(name) not in known]
    sorting = table.label_columns(names, 2 if is_tallied else 10) if table.has_header else []
    return [*filter(is_a_split, sorting)]


def some_sets(table: Table, column: str) -> Iterator[Table]:
    """Yield the rows of each label, or of a dozen spread evenly among many."""
    sets = table.labels(column)
    groups = [*sets.groupby(sets, observed=True, sort=False).groups.values()]
    for at in np.unique(np.linspace(0, len(groups) - 1, MOST_LEVELS).round().astype(int)):
        yield table.without([column]).part(groups[at], table.name)


def names_in(*choices: Any) -> set[str]:
    """Return all the text among some options' values, as headers are matched."""
    words = (word for each in choices for word in (each if isinstance(each, list) else [each]))
    return {normalised(word) for word in words if isinstance(word, str)}
