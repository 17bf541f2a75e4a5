"""Prediction of motion with long memory, from windows of its past."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import information_plane, limit_line
from predib.plotting.schematic import arrow, canvas, note
from predib.plotting.style import AVAILABLE_BITS, FUTURE, INK, PAST, Sheet, panels, plain, shades
from scripts.stamps import stamp


def run(langevin_window_curves: xr.Dataset, langevin_growth: xr.Dataset) -> Sheet:
    figure, (sketch, curves, growth) = panels(3, 2.5)
    windows(sketch)
    spans = langevin_window_curves.window.values
    for window, colour in zip(spans, shades(len(spans)), strict=True):
        curve = langevin_window_curves.sel(window=window)
        curves.plot(curve.i_past, curve.i_future, color=colour, label=plain(window))
    information_plane(curves)
    curves.legend(
        title="window t₀", loc="lower right", bbox_to_anchor=(1, 0.05), ncols=2, columnspacing=1
    )
    # Linear over the first few steps, so that the axis can start from no history at all.
    growth.set_xscale("symlog", linthresh=langevin_growth.window[1].item(), linscale=0.4)
    growth.plot(langevin_growth.window, langevin_growth.information, "o-", c=INK, markersize=2.5)
    limit_line(growth, langevin_growth.information[-1], label="at the longest window")
    growth.set(
        xlabel="window t₀ (time units)", ylabel=AVAILABLE_BITS, xlim=(0, None), ylim=(0, None)
    )
    growth.xaxis.set_major_formatter(lambda value, _: plain(value))
    growth.legend(loc="lower right")
    return stamp(figure, langevin_growth, "alpha", "gamma", "omega", "lag", "step", "observe")


def windows(ax: Axes) -> None:
    canvas(ax)
    time = np.linspace(0, 1, 200)
    ax.plot(time, 0.58 + 0.1 * np.sin(11 * time) + 0.05 * np.sin(29 * time + 1), color=INK, lw=1)
    for start, name, colour in (0.05, "past", PAST), (0.6, "future", FUTURE):
        ax.fill_between([start, start + 0.33], 0.35, 0.8, color=colour, alpha=0.25, linewidth=0)
        note(ax, (start + 0.165, 0.86), name)
    for start, end, name in (0.05, 0.38, "t₀"), (0.38, 0.6, "Δt"), (0.6, 0.93, "t₀"):
        arrow(ax, (start, 0.29), (end, 0.29), arrowstyle="<->", shrinkA=0, shrinkB=0)
        note(ax, ((start + end) / 2, 0.22), name)
    arrow(ax, (0, 0.1), (1, 0.1))
    note(ax, (0.5, 0.03), "time")
