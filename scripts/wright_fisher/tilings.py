"""The layout that figures 11 and S3 share: a column for each code, past above and future below."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import code_colours, steady_state, tiles
from predib.plotting.style import INK, PRIOR, Sheet, letter, plain, sheet
from scripts.common import parameters
from scripts.stamps import stamp

MOST_DRAWN = 11  # more curves than this, each a few states wide, would blur into a pattern


def columns(codes: list[xr.Dataset], width: float) -> Sheet:
    figure = sheet(4.4, width)
    axes = figure.subplots(2, len(codes))
    for column, code in zip(axes.T, codes, strict=True):
        for ax, side in zip(column, ("past", "future"), strict=True):
            steady_state(ax, code)
            remark = (distinct if "codes" in code else coinciding)(ax, code, side)
            ax.set_ylabel(ax.get_ylabel() if ax in axes[:, 0] else "")
        column[0].set_title(f"{remark}\n{code.i_past:.2f} bits of past")
        column[1].set_title(f"{code.i_future:.2f} bits of future")
    letter(*axes[0])
    (dotted,) = axes[0, 0].plot([], [], ":", color=PRIOR)
    (solid,) = axes[0, 0].plot([], [], color=INK)
    labels = "steady state", "given a code, one colour for each"
    figure.legend([dotted, solid], labels, loc="outside lower center", ncols=2)
    return stamp(figure, codes[0], "size", "n_mu", "n_s", "lag", "kernel")


def distinct(ax: Axes, code: xr.Dataset, side: str) -> str:
    """Draw a code without copies, and return its title."""
    count = int(code.codes)
    drawn = np.unique(np.linspace(0, count - 1, MOST_DRAWN).round().astype(int))
    tiles(ax, code.isel(code=drawn), side, linewidth=1.4 if count <= 3 else 0.9)
    shown = f"{count} codes" if count == len(drawn) else f"{len(drawn)} of {count} codes drawn"
    return f"m = {code.clusters.item()}, β = {plain(code.beta)}\n{shown}"


def coinciding(ax: Axes, code: xr.Dataset, side: str) -> str:
    """Draw every code faintly, so that copies pile up, with an inset of their means."""
    count = code.sizes["code"]
    tiles(ax, code, side, linewidth=0.6, alpha=0.25)
    if side == "past":
        inset = ax.inset_axes((0.36, 0.56, 0.46, 0.38))
        inset.scatter(range(1, count + 1), code.past_mean, 2, code_colours(count), linewidth=0)
        inset.set(ylim=(0, 1), xticks=[1, count], yticks=[0, 1])
        inset.set_xlabel("code", size=6, labelpad=-4)
        inset.set_ylabel("its mean", size=6, labelpad=-3)
        inset.tick_params(labelsize=5, length=2, pad=1)
    return f"m = {count}, β = {plain(parameters(code)['low_beta'])}\nall {count} codes drawn"
