"""Simulated cells beside the Fokker-Planck solution and the steady state."""

import xarray as xr

from predib.plotting.style import ACCENT, INK, PRIOR, Sheet, panels, plain, shades
from scripts.common import parameters
from scripts.stamps import stamp


def run(cell_simulation: xr.Dataset) -> Sheet:
    figure, (slow, fast) = panels(2, 2.7)
    times, last = cell_simulation.time, cell_simulation.isel(time=-1)
    for time, colour in zip(times, shades(len(times)), strict=True):
        now = cell_simulation.sel(time=time)
        slow.plot(now.x, now.fokker_planck, color=colour, label=f"t = {plain(time)}")
        slow.plot(now.bin, now.simulated, "o", color=colour, markersize=2.5)
    slow.plot(last.x, last.steady, ":", color=ACCENT, label="steady state")
    slow.set(
        xlabel="inner state x",
        ylabel="probability density",
        title="Fokker-Planck (lines) and Langevin (dots)",
    )
    slow.set_ylim(0, 1.2 * slow.get_ylim()[1])
    slow.legend(loc="upper left", ncols=2)
    fast.plot(last.x, last.spread, color=INK, label="b + g (x − mean)")
    fast.plot(last.bin, last.environment, "o", color=PRIOR, markersize=3, label="simulated")
    fast.set(xlabel="inner state x", ylabel="s.d. of the environment", title="the fast environment")
    fast.legend()
    return stamp(
        figure,
        cell_simulation,
        "gain",
        "bias",
        "mean",
        "beta_prime",
        "cells",
        β=max(parameters(cell_simulation)["betas"]),
    )
