"""An optimal code beside a rotated one that holds as many bits."""

import xarray as xr

from predib.plotting.marks import bits_held, code_ellipses, shared_legend
from predib.plotting.style import Sheet, letter, plain, sheet
from scripts.common import parameters
from scripts.stamps import stamp


def run(oscillator_rotated: xr.Dataset) -> Sheet:
    figure, turn = sheet(3.5, width=5.6), parameters(oscillator_rotated)["rotation"]
    axes = figure.subplots(1, 2)
    titles = {"optimal": "optimal", "rotated": f"rotated by {plain(turn)}°"}
    for ax, (case, title) in zip(axes, titles.items(), strict=True):
        code_ellipses(ax, code := oscillator_rotated.sel(case=case))
        ax.set_title(f"{title}\n{bits_held(code)}")
    letter(*axes)
    shared_legend(axes[0])
    return stamp(figure, oscillator_rotated, "zeta", "lag")
