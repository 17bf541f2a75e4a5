"""The figure of a spikes study."""

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import information_plane
from predib.plotting.style import (
    ACCENT,
    FUTURE,
    GREY,
    INK,
    PAST,
    SERIES,
    Look,
    Sheet,
    letter,
    sheet,
)
from predib.studies.marks import against_lag, bars, short
from predib.studies.record import rows

SHOWN = 4


def draw(result: xr.Dataset) -> Sheet:
    has_stimulus, has_sizes = (
        "i_future" in result,
        len(rows(result, "mean_internal_information")) > 1,
    )
    has_shares = len(rows(result, "mean_share_of_bound")) > 1
    lines = ["aa"] * ("raster" in result) + ["bc"] * has_stimulus
    lines += ["de" if has_shares else "dd"] * has_sizes + ["ff"] * (
        not has_stimulus and not has_sizes
    )
    heights = [1.7 if line == "aa" else 2.7 for line in lines]
    figure = sheet(sum(heights))
    axes = figure.subplot_mosaic(";".join(lines), height_ratios=heights)
    panels = {"a": raster, "b": by_lag, "c": plane, "d": by_size, "e": share_by_size, "f": internal}
    for name, ax in axes.items():
        panels[name](ax, result)
    letter(*(axes[name] for name in sorted(axes)))
    return figure


def raster(ax: Axes, result: xr.Dataset) -> None:
    cell, bins = np.nonzero(result.raster.values)
    count = result.sizes["cell"]
    ax.vlines((bins + 0.5) * result.bin, cell + 0.1, cell + 0.9, color=INK, linewidth=0.6)
    if "stimulus" in result and result.stimulus.notnull().any():
        values = result.stimulus - result.stimulus.min()
        heights = count * (1.1 + 0.6 * values / (values.max().item() or 1))
        ax.plot((np.arange(len(heights)) + 0.5) * result.bin, heights, color=ACCENT, linewidth=0.8)
    ticks = {count / 2: "cells"} | ({1.4 * count: "stimulus"} if "stimulus" in result else {})
    ax.set_yticks([*ticks], [*ticks.values()])
    ax.set(xlabel="time from the start", xlim=(0, result.sizes["shown_bin"] * result.bin))


def _strongest(result: xr.Dataset) -> pd.Index:
    return rows(result, "past_information").set_index("group").value.nlargest(SHOWN).index


def by_lag(ax: Axes, result: xr.Dataset) -> None:
    for name, colour in zip(names := _strongest(result), SERIES, strict=False):
        own = rows(result, "word_information", name)
        against_lag(ax, own.assign(lag=own.lag * result.bin), colour, short(name))
    ax.axvline(0, ymax=0.78, color=GREY, linewidth=0.6)
    ax.set(xlabel="stimulus time after the word", ylabel="I(word; stimulus) (bits)")
    ax.set(title="past ← → future", ylim=(0, 1.3 * ax.get_ylim()[1]))
    if len(names) > 1 and ax.get_legend_handles_labels()[0]:
        ax.legend(ncols=2, loc="upper center")


def plane(ax: Axes, result: xr.Dataset) -> None:
    past, future = (
        rows(result, f"{side}_information").set_index("group") for side in ("past", "future")
    )
    look: Look = {"fmt": "o", "markersize": 3, "elinewidth": 0.6}
    ax.errorbar(past.value, future.value, bars(future), bars(past), color=GREY, **look)
    for name, colour in zip(_strongest(result), SERIES, strict=False):
        one, other = past.loc[[name]], future.loc[[name]]
        ax.errorbar(one.value, other.value, bars(other), bars(one), color=colour, **look)
    ax.plot(result.i_past, result.i_future, color=INK, label="bound")
    means = [rows(result, f"mean_{side}_information").value for side in ("past", "future")]
    if len(means[0]):
        ax.plot(*means, "s", color=INK, mfc="none", markersize=4, label="random groups")
    information_plane(ax)
    reach = 1.15 * max([past.high.max(), *means[0]]) + 1e-3
    top = 1.3 * max(
        np.interp(reach, result.i_past, result.i_future), future.high.max(), 0.1 * reach
    )
    ax.set(
        xlim=(0, reach),
        ylim=(-0.02 * top, top),
        title=f"horizon {result.horizon * result.bin:.3g}",
    )
    ax.set(xlabel="I(word; past stimulus) (bits)", ylabel="I(word; future stimulus) (bits)")
    ax.legend(loc="upper left")


def _against_size(ax: Axes, result: xr.Dataset, name: str, colour: str, label: str | None) -> None:
    own = rows(result, f"mean_{name}")
    against_lag(ax, own.assign(lag=own.group.str.removeprefix("size ").astype(int)), colour, label)
    ax.set_xlabel("cells in a group")
    ax.locator_params(axis="x", integer=True)


def by_size(ax: Axes, result: xr.Dataset) -> None:
    for name, colour in {"past": PAST, "future": FUTURE, "internal": GREY}.items():
        _against_size(ax, result, f"{name}_information", colour, name)
    ax.set(ylabel="information (bits)", ylim=(0, None))
    ax.legend()


def share_by_size(ax: Axes, result: xr.Dataset) -> None:
    _against_size(ax, result, "share_of_bound", FUTURE, None)
    ax.axhline(1, color=INK, linewidth=0.8)
    ax.set(ylabel="share of the bound", ylim=(0, max(1.1, ax.get_ylim()[1])))


def internal(ax: Axes, result: xr.Dataset) -> None:
    own = rows(result, "internal_information")[:12]
    own = own.assign(high=own.high.mask(np.isinf(own.high), own.value))
    ax.errorbar(range(len(own)), own.value, bars(own), fmt="o", color=INK)
    ax.set_xticks(range(len(own)), [*map(short, own.group)])
    ax.set(ylabel="I(word; its later self) (bits)", ylim=(0, None))
