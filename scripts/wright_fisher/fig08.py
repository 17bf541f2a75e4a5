"""Wright-Fisher evolution: its curves, and its two-state codes at three mutation rates."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import information_plane, limit_line, shared_legend, steady_state, tiles
from predib.plotting.schematic import arrow, box, canvas, note
from predib.plotting.style import (
    ACCENT,
    FUTURE,
    GREY,
    PAST,
    PRIOR,
    Sheet,
    letter,
    plain,
    shades,
    sheet,
)
from scripts.common import chosen_reading, parameters
from scripts.stamps import stamp


def run(wright_fisher_curves: xr.Dataset, wright_fisher_two_codes: xr.Dataset) -> Sheet:
    figure, codes = sheet(6.9), chosen_reading(wright_fisher_two_codes)
    grid = figure.add_gridspec(2, 1, height_ratios=[1.25, 2])
    top = grid[0].subgridspec(1, 3, width_ratios=[1, 1, 1.9]).subplots(squeeze=False)[0]
    rows = grid[1].subgridspec(2, codes.sizes["n_mu"]).subplots(squeeze=False)
    generations(top[0])
    discrete_code(top[1])
    curves(top[2], chosen_reading(wright_fisher_curves))
    for column, n_mu in zip(rows.T, codes.n_mu, strict=True):
        code = codes.sel(n_mu=n_mu)
        for ax, side in zip(column, ("past", "future"), strict=True):
            steady_state(ax, code, linestyle="-", zorder=1)
            tiles(ax, code, side)
        column[0].set_title(f"Nμ = {plain(n_mu)}, β = {plain(code.beta)}: {code.i_past:.2f} bits")
        column[1].set_title(f"predicts {code.i_future:.2f} bits")
    letter(*top, *rows.flat)
    shared_legend(rows[0, 0])
    return stamp(figure, codes, "size", "n_s", "lag", "kernel")


def generations(ax: Axes) -> None:
    canvas(ax)
    places, parents = np.linspace(0.08, 0.92, 6), [0, 0, 2, 3, 3, 4]
    for height, mutants in (0.8, [0, 0, 0, 1, 1, 0]), (0.4, [0, 1, 0, 1, 1, 1]):
        ax.scatter(places, [height] * 6, s=70, c=[(PRIOR, ACCENT)[m] for m in mutants], zorder=3)
    for child, parent in enumerate(parents):
        look = {"linestyle": ":"} if child == 1 else {}
        arrow(ax, (places[parent], 0.8), (places[child], 0.4), shrinkA=6, shrinkB=6, **look)
    note(ax, (0.5, 0.92), "N parents")
    note(ax, (0.5, 0.28), "N offspring")
    note(ax, (0.5, 0.08), "selection s favours red;\nmutation μ (dotted)", size=7)


def discrete_code(ax: Axes) -> None:
    canvas(ax)
    past = box(ax, (0.5, 0.86), "frequency at t", PRIOR)
    future = box(ax, (0.5, 0.1), "frequency at t + Δt", FUTURE)
    for place, name in (0.14, "1"), (0.38, "2"), (0.86, "m"):
        arrow(ax, past, code := box(ax, (place, 0.48), name, PAST))
        arrow(ax, code, future, color=GREY)
    note(ax, (0.62, 0.48), "…")


def curves(ax: Axes, family: xr.Dataset) -> None:
    inset = ax.inset_axes((0.6, 0.12, 0.38, 0.48))
    for clusters, colour in zip(
        family.clusters[::-1], shades(len(family.clusters))[::-1], strict=True
    ):
        curve = family.sel(clusters=clusters)
        for each in ax, inset:
            each.plot(curve.i_past, curve.i_future, color=colour, label=str(clusters.item()))
            if (most := np.log2(clusters.item())) < family.i_past.max() + 0.1:
                each.axvline(most, color=colour, linestyle="--", linewidth=0.7)
    limit_line(ax, family.information[0], label=None)
    information_plane(ax)
    ax.set_title(f"Nμ = {plain(parameters(family)['n_mu'])}; dashed: log₂ m, I(past; future)")
    ax.legend(title="m", loc="center left", bbox_to_anchor=(1, 0.5), handlelength=1)
    ends = family.isel(clusters=slice(3), point=-1)  # where the first curves branch off
    inset.set_xlim(0.7 * ends.i_past.min(), 1.05 * ends.i_past.max())
    inset.set_ylim(0.7 * ends.i_future.min(), 1.1 * ends.i_future.max() + 1e-9)
    inset.tick_params(labelsize=5, length=2, pad=1)
    inset.spines[:].set_visible(True)
