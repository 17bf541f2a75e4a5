"""Uncertainty falling as a cell learns."""

import numpy as np
import xarray as xr

from predib.plotting.style import ACCENT, FUTURE, GREY, INK, Sheet, panels, shades
from scripts.stamps import stamp


def run(cell_learning: xr.Dataset, cell_gain: xr.Dataset) -> Sheet:
    figure, (beliefs, uncertainty, gain) = panels(3, 2.6)
    updates = cell_learning["update"]
    shown = np.unique(np.rint(np.linspace(0, 1, 4) ** 2 * updates.values[-1]).astype(int))
    for update, colour in zip(shown, shades(len(shown)), strict=True):
        beliefs.plot(cell_learning.x, cell_learning.belief[update], color=colour, label=str(update))
    beliefs.set(xlabel="inner state x", ylabel="probability density", title="one cell's belief")
    beliefs.legend(title="observations")
    uncertainty.plot(updates, cell_learning.uncertainty, color=FUTURE, label="b² + g² Var x")
    uncertainty.axhline(cell_learning.floor, color=GREY, linestyle="--", label="b²")
    uncertainty.set(
        xlabel="observations", ylabel="variance of the environment", title="mean over cells"
    )
    uncertainty.legend()
    for case, colour in zip(cell_gain.case.values, (ACCENT, INK), strict=True):
        gain.plot(cell_gain["update"], cell_gain.gain.sel(case=case), color=colour, label=case)
    gain.set(xlabel="observations", ylabel="gain g", title="the source's mechanism")
    gain.legend(title="if the gain", loc="center right")
    return stamp(figure, cell_learning, "gain", "bias", "mean")
