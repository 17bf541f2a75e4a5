"""Langevin curves as the window is sampled more finely."""

import xarray as xr

from predib.plotting.marks import information_plane
from predib.plotting.style import Sheet, panels, plain, shades
from scripts.common import parameters
from scripts.stamps import stamp


def run(langevin_step_curves: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.8)
    steps, given = langevin_step_curves.step.values, parameters(langevin_step_curves)["sampling"]
    for step, colour in zip(steps, shades(len(steps)), strict=True):
        curve = langevin_step_curves.sel(step=step)
        ax.plot(curve.i_past, curve.i_future, color=colour, linewidth=1, label=plain(step))
    information_plane(ax)
    ax.set_title(f"Δt = {plain(given['lag'])}, t₀ = {plain(given['window'])}")
    ax.legend(title="step", loc="center left", bbox_to_anchor=(1, 0.5))
    return stamp(figure, langevin_step_curves, "alpha", "gamma", "omega", "observe")
