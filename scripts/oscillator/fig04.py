"""Optimal codes at one budget, across damping and lag."""

import numpy as np
import xarray as xr

from predib.plotting.marks import code_ellipses, shared_legend
from predib.plotting.style import FULL_WIDTH, Sheet, letter, plain, sheet
from scripts.stamps import stamp

REGIMES = {1: "overdamped", 0: "critical", -1: "underdamped"}


def run(oscillator_regimes: xr.Dataset) -> Sheet:
    rows, columns = oscillator_regimes.i_future.shape
    figure = sheet(2.25 * rows + 0.4, width=FULL_WIDTH * max(columns, 2) / 3)
    axes = figure.subplots(rows, columns, squeeze=False)
    for (row, column), ax in np.ndenumerate(axes):
        code = oscillator_regimes.isel(zeta=row, lag=column)
        code_ellipses(ax, code)
        ax.set_title(
            f"{REGIMES[np.sign(code.zeta.item() - 1)]}, ζ = {plain(code.zeta)}\n"
            f"Δt = {plain(code.lag)}: predicts {code.i_future:.2f} bits"
        )
        ax.label_outer()
    letter(*axes.flat)
    shared_legend(axes[0, 0])
    return stamp(figure, oscillator_regimes, "regime_budget")
