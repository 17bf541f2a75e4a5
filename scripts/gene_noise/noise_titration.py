"""Noise against expression as the repressor is titrated, in simulation."""

import xarray as xr

from predib.plotting.marks import log_axes
from predib.plotting.style import Sheet, panels
from predib.studies.two_reporter.figure import NOISE, PARTS
from scripts.stamps import stamp


def run(noise_titration: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.9)
    for part, colour in PARTS.items():
        own = noise_titration.sel(part=part)
        ax.plot(own.expression, own.exact, color=colour, label=part)
        ax.plot(own.expression, own.simulated, "o", color=colour, markersize=3)
    ax.set(
        xlabel="mean expression (molecules)",
        ylabel=NOISE,
        title="simulated cells (dots) and exact noise (lines)",
    )
    log_axes(ax)
    ax.legend()
    return stamp(figure, noise_titration, "production", "memory", "cells")
