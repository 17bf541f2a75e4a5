"""A sweep's default plot: Q if it has one, and otherwise the information predicted."""

import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import log_axes
from predib.plotting.style import FUTURE_BITS, Sheet, panels, plain, shades

MAX_PANELS, MAX_LINES = 4, 7


def run(**result: xr.Dataset) -> Sheet:
    """Put the longest dimension across, the next in lines and the third in panels."""
    (sweep,) = result.values()
    asked = "budget" if "budget" in sweep.coords else "given_beta"
    values = sweep["q" if "q" in sweep else "i_future"].swap_dims(point=asked)
    values = values.rename(given_beta="β") if asked == "given_beta" else values
    dims = sorted(values.dims, key=lambda dim: -values.sizes[dim])
    across, *varied = [dims[0], *(dim for dim in dims[1:3] if values.sizes[dim] > 1)]
    held = {dim: values.sizes[dim] // 2 for dim in dims if dim not in (across, *varied)}
    values = values.isel(held)
    parts = thinned(values, varied[1], MAX_PANELS) if varied[1:] else [values]
    figure, axes = panels(len(parts), 2.8, sharey=True)
    for ax, part in zip(axes, parts, strict=True):
        lines(ax, part, across, varied[:1])
        ax.set_title(described(part, varied[1:]))
    axes[0].set_ylabel("transferability Q" if "q" in sweep else FUTURE_BITS)
    if varied:
        axes[-1].legend(title=str(varied[0]), loc="center left", bbox_to_anchor=(1, 0.5))
    figure.suptitle(described(values, [*held]), size=8, wrap=True)
    return figure


def lines(ax: Axes, part: xr.DataArray, across: object, by: list) -> None:
    family = thinned(part, by[0], MAX_LINES) if by else [part]
    for line, colour in zip(family, shades(len(family)), strict=True):
        line = line.sortby(line[across])
        label = text(line[by[0]]) if by else None
        ax.plot(line[across], line, marker="." if line.size < 30 else "", c=colour, label=label)
    ax.set_xlabel(str(across))
    along = part[across].values
    if along.dtype.kind in "fi" and 0 < 20 * along.min() < along.max():
        log_axes(ax)


def thinned(values: xr.DataArray, dim: object, most: int) -> list[xr.DataArray]:
    count = values.sizes[dim]
    indices = sorted({round(step * (count - 1) / (most - 1)) for step in range(most)})
    return [values.isel({dim: index}) for index in indices]


def described(values: xr.DataArray, dims: list) -> str:
    return ", ".join(f"{dim} = {text(values[dim])}" for dim in dims)


def text(value: xr.DataArray) -> str:
    return plain(value.item()) if value.dtype.kind == "f" else str(value.item())
