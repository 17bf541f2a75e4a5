"""Marks that recur across figures."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter
from numpy.typing import ArrayLike

from predib.plotting import style
from predib.plotting.style import FUTURE, FUTURE_BITS, GREY, PAST, PAST_BITS, PRIOR


def ellipse(ax: Axes, covariance: ArrayLike, centre: ArrayLike = (0, 0), **look: Any) -> None:
    """Draw the one-sigma contour of a two-dimensional Gaussian."""
    variances, axes = np.linalg.eigh(np.asarray(covariance))
    turn = np.linspace(0, 2 * np.pi, 200)
    outline = axes * np.sqrt(variances.clip(0)) @ [np.cos(turn), np.sin(turn)]
    ax.plot(*(outline + np.asarray(centre)[:, None]), **look)


def phase_plane(ax: Axes, reach: float = 1.2) -> None:
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    ax.set(xlabel="position (s.d.)", ylabel="velocity (s.d.)")
    ax.locator_params(nbins=4, integer=True)


def code_ellipses(ax: Axes, code: xr.Dataset) -> None:
    """Draw the prior, and what the code leaves unknown of the past and of the future."""
    ellipse(ax, np.eye(2), color=PRIOR, linewidth=2.6, label="prior")
    ellipse(ax, code.past_given_code, color=PAST, label="past given code")
    ellipse(ax, code.future_given_code, color=FUTURE, label="future given code")
    phase_plane(ax)


def information_plane(ax: Axes) -> None:
    ax.set(xlabel=PAST_BITS, ylabel=FUTURE_BITS)
    ax.set_xlim(left=0)
    ax.set_ylim(bottom=0)


def normalised_plane(ax: Axes) -> None:
    ax.plot([0, 1], [0, 1], ":", color=GREY, linewidth=0.8)
    ax.set(xlabel="I(past; code) / H(past)", ylabel="I(code; future) / I(past; future)")
    ax.set(xlim=(0, 1), ylim=(0, 1.02))


def limit_line(ax: Axes, information: ArrayLike, label: str | None = "I(past; future)") -> None:
    ax.axhline(float(np.asarray(information)), color=GREY, linestyle="--", lw=0.8, label=label)


def log_axes(ax: Axes, which: str = "x") -> None:
    """Make axes logarithmic, with ticks written as plain numbers. Call it after drawing."""
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis = getattr(ax, f"{name}axis")
        low, high = axis.get_view_interval()
        if high / low < 50:
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter(lambda value, _: style.plain(value).replace("e-0", "e-"))
        axis.set_minor_formatter(NullFormatter())


def heat_map(ax: Axes, values: xr.DataArray, label: str) -> None:
    """Draw a two-dimensional array, with its first dimension across."""
    across, up = (values[dim] for dim in values.dims)
    mesh = ax.pcolormesh(across, up, values.T, cmap=style.HEAT, rasterized=True)
    ax.figure.colorbar(mesh, ax=ax, label=label)


def drawn_at(figure: Figure, values: Mapping[str, Any], *remarks: str) -> None:
    """Write the parameters that a figure was drawn at above it."""
    parts = [f"{symbol} = {style.plain(value)}" for symbol, value in values.items()]
    figure.suptitle(", ".join([*parts, *remarks]), size=7, color=GREY)


def shared_legend(ax: Axes, columns: int = 4) -> None:
    """Put one panel's legend below the whole figure."""
    ax.figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=columns)


def code_colours(count: int) -> Any:
    return (PAST, style.ACCENT, FUTURE)[:count] if count <= 3 else style.shades(count)


def tiles(ax: Axes, code: xr.Dataset, side: str, **look: Any) -> None:
    """Draw p(`side` | code) for each code in use, where `side` is "past" or "future"."""
    used = code[f"{side}_given_code"][code.weight > 0]
    for index, colour in enumerate(code_colours(len(used))):
        label = f"given code {index + 1}" if len(used) <= 3 else None
        ax.plot(code[side], used[index], color=colour, label=label)[0].set(**look)
    ax.set(xlabel=f"{side} frequency", ylabel="probability", xlim=(-0.02, 1.02))
    ax.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])


def steady_state(ax: Axes, code: xr.Dataset, **look: Any) -> None:
    ax.plot(code.past, code.prior, ":", c=PRIOR, label="steady state", zorder=3)[0].set(**look)


def bits_held(code: xr.Dataset) -> str:
    return f"{code.i_past:.2f} bits of past, {code.i_future:.2f} of future"
