"""Barua and Hatzikirou's figure 2 under both signs, and the density of least uncertainty."""

import xarray as xr

from predib.plotting.marks import shared_legend
from predib.plotting.style import Sheet, letter, plain, shades, sheet
from scripts.stamps import stamp


def run(cell_steady_states: xr.Dataset) -> Sheet:
    figure, states = sheet(4.8), cell_steady_states
    gain = f"g = {plain(states.gain[1])}"
    shown = {
        "g = 0: both equations": states.derived[0],
        f"{gain}: equation 29, integrated": states.derived[1],
        f"{gain}: equation 30, as printed": states.printed[1],
        f"{gain}: least uncertainty, equation 33": states.least_uncertainty[1],
    }
    axes = figure.subplots(2, 2).flatten()
    for ax, (title, family) in zip(axes, shown.items(), strict=True):
        for density, colour in zip(family, shades(len(family)), strict=True):
            ax.plot(density.x, density, color=colour, label=f"β = {plain(density.beta)}")
        ax.set(title=title, xlabel="inner state x", ylabel="probability density", ylim=(0, None))
    axes[-1].set_ylim(0, axes[0].get_ylim()[1])
    letter(*axes)
    shared_legend(axes[0], columns=6)
    return stamp(figure, states, "bias", "mean", "beta_prime")
