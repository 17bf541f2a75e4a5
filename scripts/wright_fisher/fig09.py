"""Two-state codes moved between low and high mutation."""

import xarray as xr

from predib.plotting.marks import bits_held, steady_state, tiles
from predib.plotting.style import INK, Sheet, letter, plain, sheet
from scripts.common import chosen_reading
from scripts.stamps import stamp


def run(wright_fisher_transfer: xr.Dataset) -> Sheet:
    figure, moves = sheet(4.6), chosen_reading(wright_fisher_transfer)
    axes, (low, high) = figure.subplots(2, 2), moves.n_mu.values
    for column, (source, target) in zip(axes.T, ((high, low), (low, high)), strict=True):
        moved, best = (moves.sel(source=rate, n_mu=target) for rate in (source, target))
        for ax, side in zip(column, ("past", "future"), strict=True):
            steady_state(ax, best)
            tiles(ax, moved, side, linewidth=1.6, alpha=0.6, label=None)
            tiles(ax, best, side, linestyle="--", linewidth=1.2, label=None)
        column[0].set_title(
            f"made for Nμ = {plain(source)}, used at Nμ = {plain(target)}\n"
            f"optimal: {bits_held(best)}\ntransferred: {bits_held(moved)}"
        )
    axes[0, 0].plot([], [], color=INK, linewidth=1.6, alpha=0.6, label="transferred")
    axes[0, 0].plot([], [], "--", color=INK, linewidth=1, label="optimal")
    axes[0, 0].legend(loc="upper center")
    letter(*axes[0])
    return stamp(figure, moves, "size", "n_s", "lag", "kernel")
