"""The driven, damped oscillator, and what exact knowledge of its present leaves unknown."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import ellipse, phase_plane, shared_legend
from predib.plotting.schematic import arrow, box, canvas, note
from predib.plotting.style import FUTURE, GREY, INK, PAST, PRIOR, Sheet, letter, sheet
from scripts.stamps import stamp


def run(oscillator_cloud: xr.Dataset) -> Sheet:
    figure = sheet(2.5)
    sketch, before, after, limit = figure.subplots(1, 4, width_ratios=[1.25, 1, 1, 1])
    mass_on_a_spring(sketch)
    reach = np.abs(oscillator_cloud.states).max().item()
    for ax, time, colour, title in (
        (before, "past", PAST, "at t"),
        (after, "future", FUTURE, "at t + Δt"),
    ):
        part = oscillator_cloud.sel(time=time)
        x, v = part.states.values.T
        ax.scatter(x, v, s=1.5, c=colour, alpha=0.3, lw=0, rasterized=True)
        ellipse(ax, part.covariance, part.centre, color=INK, linewidth=0.9)
        phase_plane(ax, reach)
        ax.set_title(f"a cloud {title}")
    after.set_ylabel("")
    ellipse(limit, np.eye(2), color=PRIOR, linewidth=2.6, label="prior")
    limit.plot(0, 0, "o", color=PAST, label="past")
    ellipse(limit, oscillator_cloud.limit, color=FUTURE, label="future")
    limit.plot([], [], color=INK, linewidth=0.9, label="one-sigma contour of a cloud")
    phase_plane(limit)
    limit.set_title("β → ∞")
    letter(sketch, before, limit)
    shared_legend(limit)
    return stamp(figure, oscillator_cloud, "zeta", "lag", "samples")


def mass_on_a_spring(ax: Axes) -> None:
    canvas(ax)
    ax.fill_between([0.04, 1], 0.22, 0.8, color=PRIOR, alpha=0.1, linewidth=0)
    ax.plot([0.04, 0.04], [0.22, 0.8], color=INK, linewidth=3)
    coils = np.r_[0, 0, np.tile([1, -1], 5), 0, 0]
    ax.plot(np.linspace(0.04, 0.56, len(coils)), 0.5 + 0.05 * coils, color=INK, linewidth=1)
    mass = box(ax, (0.67, 0.5), "mass", PAST)
    for start in (0.92, 0.64), (0.95, 0.42), (0.8, 0.3), (0.6, 0.7):
        arrow(ax, start, mass, color=GREY)
    note(ax, (0.29, 0.61), "spring")
    note(ax, (0.76, 0.75), "random kicks", size=7)
    note(ax, (0.33, 0.27), "viscous medium", size=7)
    arrow(ax, (0.45, 0.14), (0.9, 0.14))
    note(ax, (0.62, 0.06), "position x, velocity v", size=7)
