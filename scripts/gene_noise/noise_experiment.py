"""A simulated two-reporter experiment, analysed as a real one is."""

import numpy as np
import xarray as xr

from predib.plotting.style import ACCENT, Sheet
from predib.studies.study import draw
from scripts.stamps import stamp


def run(noise_experiment: xr.Dataset) -> Sheet:
    figure = draw(noise_experiment)
    figure.axes[0].set_title("simulated cells")
    exact = np.array(noise_experiment.exact).T[:2]
    for ax in figure.axes[2:]:
        ax.plot(*exact, "x", color=ACCENT, markersize=6, label="exact")
        ax.legend(loc="upper left", frameon=True)
    return stamp(
        figure,
        noise_experiment,
        "repressor",
        "production",
        "memory",
        "threshold",
        "hill",
        "cells",
        "seed",
    )
