"""The layout that figures 11 and S3 share: a column for each code, past above and future below."""

import numpy as np
import xarray as xr

from predib.plotting.marks import shared_legend, steady_state, tiles
from predib.plotting.style import Sheet, letter, plain, sheet
from scripts.common import shown_kernel


def columns(tilings: xr.Dataset, cases: list[str], legend_from: int, width: float) -> Sheet:
    figure = sheet(4.2, width)
    axes = figure.subplots(2, len(cases))
    for column, case in zip(axes.T, cases, strict=True):
        code = shown_kernel(tilings).sel(case=case)
        for ax, side in zip(column, ("past", "future"), strict=True):
            steady_state(ax, code)
            tiles(ax, code, side, linewidth=1.4 if code.codes <= 3 else 0.5)
            ax.set_ylabel(ax.get_ylabel() if ax in axes[:, 0] else "")
        beta = "∞" if np.isinf(code.beta) else plain(code.beta)
        column[0].set_title(
            f"m = {code.clusters.item()}, β = {beta}\ndistinct codes: {code.codes.item()}\n"
            f"{code.i_past:.2f} bits of past"
        )
        column[1].set_title(f"{code.i_future:.2f} bits of future")
    letter(*axes[0])
    shared_legend(axes[0, legend_from])
    return figure
