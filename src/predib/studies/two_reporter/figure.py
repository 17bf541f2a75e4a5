"""The figure of a two-reporter study."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import log_axes
from predib.plotting.style import FUTURE, GREY, INK, PAST, SERIES, Sheet, letter, sheet
from predib.studies.marks import bars, short
from predib.studies.record import rows

PARTS = {"intrinsic": PAST, "extrinsic": FUTURE, "total": INK}
SHOWN = 4
NOISE = "noise (coefficient of variation)"


def draw(result: xr.Dataset) -> Sheet:
    figure = sheet(5.6)
    scatter, intervals, cloud, posterior = figure.subplots(2, 2).flat
    shown = result.group.values[np.unique(np.linspace(0, len(result.group) - 1, SHOWN).astype(int))]
    for name, colour in zip(shown, SERIES, strict=False):
        own, dots = result.sel(group=name), {"c": colour, "linewidth": 0, "rasterized": True}
        order = 1 / (1 + own.scaled.std().item())  # the tighter cloud lies on top
        scatter.scatter(
            *own.scaled.values.T, s=8, alpha=0.5, zorder=order, label=short(name), **dots
        )
        cloud.scatter(*own.draws.values.T[:2], s=4, alpha=0.25, **dots)
        ranked = np.sort(own.posterior, axis=None)
        levels = np.unique(ranked[np.searchsorted(ranked.cumsum(), [0.05, 0.5])])
        posterior.contour(own.intrinsic, own.extrinsic, own.posterior.T, levels, colors=colour)
    scatter.axline((1, 1), slope=1, color=GREY, linewidth=0.6, zorder=0)
    first, second = (f"{short(name)} / its mean" for name in result.reporter.values)
    scatter.set(xlabel=first, ylabel=second, title="cells")
    scatter.legend(markerscale=2, loc="upper left", frameon=True)
    (by_group if len(result.group) <= SHOWN else by_expression)(intervals, result)
    for ax, title in (cloud, "bootstrap resamples"), (posterior, "posterior: 50% and 95% regions"):
        ax.set(xlabel="intrinsic noise", ylabel="extrinsic noise", title=title)
    posterior.set(xlim=cloud.get_xlim(), ylim=cloud.get_ylim())
    letter(scatter, intervals, cloud, posterior)
    return figure


def by_group(ax: Axes, result: xr.Dataset) -> None:
    places = np.arange(len(result.group))
    for index, (part, colour) in enumerate(PARTS.items()):
        table = rows(result, f"{part}_noise")
        ax.errorbar(
            places + 0.2 * (index - 1), table.value, bars(table), fmt="o", c=colour, label=part
        )
    ax.set_xticks(places, [short(name, 12) for name in result.group.values])
    ax.set(ylabel=NOISE, title="with 95% intervals", xlim=(-0.6, len(places) - 0.4))
    ax.set_ylim(min(0, ax.get_ylim()[0]), 1.15 * ax.get_ylim()[1])
    ax.legend(loc="upper center", frameon=True, ncols=3, columnspacing=0.5, handletextpad=0)


def by_expression(ax: Axes, result: xr.Dataset) -> None:
    expression = rows(result, "expression").value
    for part, colour in PARTS.items():
        table = rows(result, f"{part}_noise")
        ax.errorbar(
            expression, table.value, bars(table), fmt="o", color=colour, markersize=3, label=part
        )
    ax.set(xlabel="mean intensity", ylabel=NOISE, title="against expression, with 95% intervals")
    ax.legend()
    log_axes(ax)
