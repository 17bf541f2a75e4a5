"""A reporter as a code for its repressor's future, under the bottleneck bound."""

import xarray as xr
from matplotlib.colors import LogNorm

from predib.plotting.marks import information_plane
from predib.plotting.style import HEAT, INK, Sheet, panels, plain
from scripts.stamps import stamp


def run(noise_bound: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.9)
    points = noise_bound
    ax.plot(points.budget, points.bound, color=INK, label="bottleneck bound")
    dots = ax.scatter(
        points.i_past, points.i_future, 16, points.intrinsic, cmap=HEAT, norm=LogNorm(), zorder=3
    )
    bar = figure.colorbar(dots, label="intrinsic noise")
    bar.minorticks_off()
    bar.set_ticks(ticks := points.intrinsic.values[::2], labels=[plain(tick) for tick in ticks])
    information_plane(ax)
    ax.set(xlabel="I(reporter; repressor now) (bits)", ylabel="I(reporter; repressor later) (bits)")
    ax.legend(loc="upper left")
    return stamp(figure, noise_bound, "repressor", "memory", "lag")
