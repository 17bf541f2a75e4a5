"""One peak against two, over sensitivity and gain."""

import xarray as xr
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from predib.plotting.style import FUTURE, PALE, PAST, Sheet, panels
from scripts.stamps import stamp

SHAPES = {"one peak, at an edge": PALE, "one peak, inside": PAST, "two peaks": FUTURE}


def run(cell_peaks: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 3.1)
    colours = ListedColormap([*SHAPES.values()])
    ax.pcolormesh(
        cell_peaks.beta,
        cell_peaks.gain,
        cell_peaks.peaks.T,
        cmap=colours,
        vmin=0,
        vmax=2,
        rasterized=True,
    )
    ax.set(
        xlabel="sensitivity β",
        ylabel="gain g",
        title="equation 29; equation 30 is its mirror image",
    )
    handles = [Patch(color=colour, label=name) for name, colour in SHAPES.items()]
    figure.legend(
        handles=handles, loc="outside lower center", ncols=3, columnspacing=1, handlelength=1
    )
    return stamp(figure, cell_peaks, "bias", "mean", "beta_prime")
