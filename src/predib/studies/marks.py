"""Marks for a study's estimates."""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.style import Sheet, letter, sheet
from predib.studies.sentences import number


def in_rows(result: xr.Dataset, lines: Sequence[Sequence[Callable]], first: float = 2.5) -> Sheet:
    """Return a figure with a panel for each function. `first` is the height of the top row."""
    heights = [first, *[2.5] * (len(lines) - 1)]
    figure, axes = sheet(sum(heights)), []
    strips = figure.subfigures(len(lines), height_ratios=heights, squeeze=False)
    for strip, line in zip(strips.flat, lines, strict=True):
        for ax, panel in zip(strip.subplots(1, len(line), squeeze=False).flat, line, strict=True):
            panel(ax, result)
            axes.append(ax)
    letter(*axes)
    return figure


def against_lag(ax: Axes, table: pd.DataFrame, colour: Any, label: str | None = None) -> None:
    """Draw estimates as a line in a band, or as a point with a bar if there is only one."""
    is_limit = np.isinf(table.high)
    ax.plot(table.lag[is_limit], table.value[is_limit], "^", color=colour)  # "at least"
    table = table.assign(high=table.high.mask(is_limit, table.value))
    if len(table) == 1:
        ax.vlines(table.lag, table.low, table.high, color=colour)
    if len(table):
        ax.fill_between(table.lag, table.low, table.high, color=colour, alpha=0.25, linewidth=0)
        ax.plot(table.lag, table.value, ".-", color=colour, label=label)


def bars(table: pd.DataFrame) -> np.ndarray:
    """Return the lengths of error bars."""
    return np.array([table.value - table.low, table.high - table.value]).clip(0)


def with_interval(row: Any) -> str:
    value, low, high = map(number, (row.value, row.low, row.high))
    if np.isnan(row.value):
        return f"at least {low}" if np.isinf(row.high) else f"at most {high}"
    return f"{value} [{low}, {high}]"


def short(label: Any, width: int = 18) -> str:
    """Return a user's label cut to fit. Legends would hide one with a leading underscore."""
    text = " ".join(str(label).split()).replace("_", " ", str(label).startswith("_"))
    return text if len(text) <= width else text[: width - 1] + "…"


def message(ax: Axes, text: str) -> None:
    ax.set_axis_off()
    ax.text(0.5, 0.5, textwrap.fill(text, 30), ha="center", va="center", transform=ax.transAxes)
