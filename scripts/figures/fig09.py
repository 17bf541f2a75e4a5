"""Two-state codes moved between low and high mutation."""

import xarray as xr

from predib.plotting.marks import steady_state, tiles
from predib.plotting.style import INK, Sheet, letter, plain, sheet
from scripts.common import shown_kernel


def run(wright_fisher_transfer: xr.Dataset) -> Sheet:
    figure, moves = sheet(4.6), shown_kernel(wright_fisher_transfer)
    axes, (low, high) = figure.subplots(2, 2), moves.n_mu.values
    for column, (source, target) in zip(axes.T, ((high, low), (low, high)), strict=True):
        moved, best = (moves.sel(source=rate, n_mu=target) for rate in (source, target))
        for ax, side in zip(column, ("past", "future"), strict=True):
            steady_state(ax, best)
            tiles(ax, moved, side, linewidth=3, alpha=0.55)
            tiles(ax, best, side, linestyle="--", linewidth=1, label=None)
        column[0].set_title(
            f"made for Nμ = {plain(source)}, used at Nμ = {plain(target)}\n"
            f"transferred: {moved.i_past:.2f} bits of past, {moved.i_future:.2f} of future\n"
            f"optimal: {best.i_past:.2f} bits of past, {best.i_future:.2f} of future"
        )
    axes[0, 0].plot([], [], color=INK, linewidth=3, alpha=0.4, label="transferred")
    axes[0, 0].plot([], [], "--", color=INK, linewidth=1, label="optimal")
    axes[0, 0].legend(loc="upper center")
    letter(*axes[0])
    return figure
