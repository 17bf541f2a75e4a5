"""Samples that a tracker lost, but wrote as numbers."""

import re

import numpy as np
import pandas as pd

from predib.formats.options import TrackOptions
from predib.formats.table import Table, normalised
from predib.information import Array
from predib.recordings.recording import Account

SCORE = re.compile(
    r"likelihood|confidence|conf|score|probability|prob|visibility|visible|valid|tracked|detected"
)
# DeepLabCut's likelihoods are near 0 or near 1. Other trackers' scores have no fixed scale, so a
# point counts if it has this share of the score of a good one, the upper quartile.
LEAST_LIKELIHOOD, LEAST_SHARE = 0.9, 2 / 3
FLAGS = ("lost", "is_lost", "interpolated", "is_interpolated", "occluded", "missing")  # 1 if so
MANY_VALUES = 30  # fewer are states or counts, in which any value may recur
SAMPLED_ROWS = 5_000


def is_score(name: str) -> bool:
    return any(SCORE.fullmatch(word) for word in re.split(r"[\s._-]+", name.casefold())) or bool(
        re.search("(likelihood|confidence|score)$", normalised(name))
    )


def score_columns(table: Table, parts: set[str], signal: list[str]) -> list[str]:
    """Return the scores of these body parts or, if they have none, those of the whole row."""
    scores = {
        name: SCORE.sub("", normalised(name)).strip("-")
        for name in table.unused(*signal)
        if is_score(name)
    }
    own = [name for name, part in scores.items() if part and part in parts]
    whole = [
        name
        for name, part in scores.items()
        if part in ("", "instance", "detection", "tracking", "is")
    ]
    return own or [name for name in whole if table.numbers(name).quantile(0.75) <= 100]


def doubtful(scores: pd.DataFrame, least: float | None, account: Account) -> np.ndarray:
    """Mark the rows with a low score."""
    is_low, limits = np.zeros(len(scores), bool), set()
    for name, score in scores.items():
        is_likelihood = "likelihood" in str(name).casefold()
        usual = (
            LEAST_LIKELIHOOD * (100 if score.max() > 1.5 else 1)  # it may be in percent
            if is_likelihood
            else float(f"{LEAST_SHARE * score[score > 0].quantile(0.75):.2g}")
        )
        limits.add(limit := usual if least is None else least)
        is_new = (score < limit).to_numpy() & ~is_low
        account.count_dropped(
            is_new.sum(), f"{'likelihood' if is_likelihood else 'score'} under {limit:g}"
        )
        is_low |= is_new
    if limits and least is None:
        account.guesses["confidence"] = sorted(limits)
    return is_low


def written_for_lost(
    table: Table, values: Array, options: TrackOptions, account: Account
) -> np.ndarray:
    """Mark the rows that hold a tracker's fixed value for a lost point, or its last good point."""
    if options.missing is not None:
        is_lost = np.isin(values, [value for value in options.missing if value != "none"]).any(
            axis=1
        )
        account.count_dropped(is_lost.sum(), "a value that marks a lost point")
        return is_lost
    is_lost, marks = np.zeros(len(values), bool), set[float]()
    sample = values[:: 1 + len(values) // SAMPLED_ROWS]
    is_measured = np.array([len(pd.unique(column)) > MANY_VALUES for column in sample.T])
    for column in values.T[is_measured]:
        while (
            mark := _stands_apart(np.where(is_lost, np.nan, column) if marks else column)
        ) is not None:
            is_marked = column == mark
            if mark == 0 and is_marked.mean() > 0.25 and values.shape[1] == 1:
                raise table.error(
                    f"{is_marked.mean():.0%} of the values are exactly 0, far from the rest; set "
                    "`missing` to 0 if that marks a lost point, or to none if it is a true value"
                )
            is_lost |= is_marked
            marks.add(float(mark))
    if is_measured.all():
        # Within the range, only a jump of all coordinates at once, or an exact -1, gives one away.
        for mark in (0, -1) if values.shape[1] > 1 else (-1,):
            if (values[:, 0] == mark).any() and _is_jumped_to(
                values, is_marked := (values == mark).all(axis=1)
            ):
                is_lost |= is_marked
                marks.add(float(mark))
    account.count_dropped(is_lost.sum(), "a value that marks a lost point")
    if marks:
        account.guesses["missing"] = sorted(marks)
    is_held = (
        _held(values, sample) & ~is_lost if is_measured.all() and values.shape[1] > 1 else False
    )
    account.count_dropped(
        np.sum(is_held), "an exact repeat of the point before (`missing: none` keeps them)"
    )
    return is_lost | is_held


def _stands_apart(column: Array) -> float | None:
    """Return the least or greatest value, if it recurs exactly and nothing else comes near it."""
    for extreme in np.fmin.reduce(column), np.fmax.reduce(column):
        is_extreme = column == extreme
        if np.count_nonzero(is_extreme) < 3:
            continue
        distances = np.abs(column[~is_extreme] - extreme)
        distances = distances[np.isfinite(distances)]
        if len(np.unique(distances[:SAMPLED_ROWS])) > MANY_VALUES:
            # The gap must dwarf that between the rest's own nearest value and its first percent.
            nearest, near, middle = (
                distances.min(),
                *np.quantile(distances[:: 1 + len(distances) // 50_000], [0.01, 0.5]),
            )
            is_spread_out = (
                np.count_nonzero(distances == nearest) < np.count_nonzero(is_extreme) / 3
            )
            if (
                is_spread_out
                and nearest > 2 * (near - nearest)
                and (nearest > 0.05 * middle or extreme == -1)
            ):
                return extreme
    return None


def _is_jumped_to(values: Array, is_marked: np.ndarray) -> bool:
    steps = np.abs(np.diff(values, axis=0)).sum(axis=1)
    edges, others = steps[is_marked[1:] != is_marked[:-1]], steps[~is_marked[1:] & ~is_marked[:-1]]
    if not np.isfinite(edges).any() or not np.isfinite(others).any():
        return False
    is_improbable = len(np.unique(values[~is_marked, 0][:SAMPLED_ROWS])) > 0.5 * min(
        len(others), SAMPLED_ROWS
    )
    return is_marked.sum() > 2 and np.nanmedian(edges) > (1 if is_improbable else 3) * np.nanmedian(
        others
    )


def _held(values: Array, sample: Array) -> np.ndarray:
    """Mark exact repeats of the row before, where values are too fine for that to be chance."""
    is_held = np.r_[False, values[1:, 0] == values[:-1, 0]]
    if not 0 < is_held.mean() < 0.5 or len(np.unique(sample[:, 0])) < 0.5 * len(sample):
        return np.zeros(len(values), bool)
    is_held[1:] &= (values[1:] == values[:-1]).all(axis=1)
    # Chance would repeat one coordinate alone far more often than all together.
    is_chance = np.count_nonzero(values[1:, 0] == values[:-1, 0]) > 1.5 * is_held.sum()
    return is_held & (not is_chance) & values.any(axis=1)
