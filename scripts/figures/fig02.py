"""The driven, damped oscillator, and what exact knowledge of its present leaves unknown."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import ellipse, phase_plane, shared_legend
from predib.plotting.schematic import arrow, box, canvas, note
from predib.plotting.style import FUTURE, GREY, INK, PAST, PRIOR, Sheet, panels, plain
from scripts.common import parameters


def run(oscillator_cloud: xr.Dataset) -> Sheet:
    figure, (sketch, cloud, limit) = panels(3, 2.9)
    given = parameters(oscillator_cloud)
    mass_on_a_spring(sketch)
    for time, colour in ("future", FUTURE), ("past", PAST):
        part = oscillator_cloud.sel(time=time)
        x, v = part.states.values.T
        cloud.scatter(x, v, s=1.5, c=colour, alpha=0.3, lw=0, rasterized=True)
        ellipse(cloud, part.covariance, part.centre, color=INK, linewidth=0.9)
    phase_plane(cloud, np.abs(oscillator_cloud.states).max().item())
    cloud.set_title(f"ζ = {plain(given['zeta'])}, Δt = {plain(given['lag'])}")
    ellipse(limit, np.eye(2), color=PRIOR, linewidth=2.6, label="prior")
    limit.plot(0, 0, "o", color=PAST, label="past")
    ellipse(limit, oscillator_cloud.limit, color=FUTURE, label="future")
    limit.plot([], [], color=INK, linewidth=0.9, label="one-sigma contour of a cloud")
    phase_plane(limit)
    limit.set_title("β → ∞: the past is known")
    shared_legend(limit)
    return figure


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
