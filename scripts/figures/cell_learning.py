"""Uncertainty falling as a cell learns."""

import numpy as np
import xarray as xr

from predib.plotting.style import FUTURE, GREY, Sheet, panels, shades


def run(cell_learning: xr.Dataset) -> Sheet:
    figure, (beliefs, uncertainty) = panels(2, 2.6)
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
    return figure
