"""The evidence for the statements about motion with long memory."""

import numpy as np
import xarray as xr

from predib.plotting.marks import log_axes, shared_legend
from predib.plotting.style import (
    FUTURE,
    GREY,
    PAST,
    STATED,
    Sheet,
    panels,
    plain,
    shades,
)
from scripts.common import READINGS, parameters
from scripts.stamps import stamp


def run(langevin_tails: xr.Dataset, langevin_doublings: xr.Dataset) -> dict[str, Sheet]:
    return {
        "langevin_tails": tails(langevin_tails),
        "langevin_doublings": doublings(langevin_doublings),
    }


def tails(found: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.8)
    late, alpha = found.time.sel(time=slice(100, None)), parameters(found)["alpha"]
    for name, word, colour, exponent in (
        ("xx", "position", PAST, alpha),
        ("vv", "velocity", FUTURE, alpha + 1),
    ):
        size = abs(found[name])
        ax.plot(found.time, size, color=colour, label=word)
        label = "stated exponents" if name == "vv" else None
        ax.plot(late, size.sel(time=late[0]) * (late / late[0]) ** -exponent, label=label, **STATED)
    ax.plot(found.time, abs(found.xv), color=GREY, linewidth=0.8, label="position with velocity")
    ax.set(xlabel="time (time units)", ylabel="size of the correlation")
    log_axes(ax, "xy")
    ax.legend(loc="lower left")
    return stamp(figure, found, "alpha", "gamma", "omega")


def doublings(growth: xr.Dataset) -> Sheet:
    figure, axes = panels(3, 2.6, sharey=True)
    windowed = growth.isel(window=slice(1, None))
    for ax, (observe, title) in zip(axes, READINGS["observe"].items(), strict=True):
        own = windowed.sel(observe=observe)
        gains = own.information.diff("window") / np.log2(own.window).diff("window")
        for gain, rate, colour in zip(gains, own.predicted, shades(len(gains)), strict=True):
            ax.plot(gain.window, gain, "o-", color=colour, label=f"α = {plain(gain.alpha)}")
            ax.axhline(rate, color=colour, linestyle=":", linewidth=1)
        ax.plot([], [], ":", color=GREY, linewidth=1, label="(1 − α)² / 8")
        ax.axhline(0, label="saturation, as stated", **STATED)
        ax.set(xlabel="window t₀ (time units)", title=title, ylim=(-0.01, 0.15))
        log_axes(ax)
    axes[0].set_ylabel("gain per doubling (bits)")
    shared_legend(axes[0], columns=6)
    return stamp(figure, growth, "gamma", "omega", "lag", "step")
