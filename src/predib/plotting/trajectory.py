"""The figure of a trajectory study."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.estimates import against_lag, rows, short, with_interval
from predib.plotting.marks import heat_map, information_plane, log_axes
from predib.plotting.style import (
    ACCENT,
    AVAILABLE_BITS,
    FUTURE,
    GREY,
    INK,
    PAST,
    Look,
    Sheet,
    letter,
    shades,
    sheet,
)


def draw(result: xr.Dataset) -> Sheet:
    has_fit, estimates = "correlation" in result, rows(result, "predictive_information")
    clear = estimates.lag[estimates.low > 0].to_numpy(int)
    has_filter = len(clear) and result.sizes["age"] * result.sizes["column"] > 1
    top = "aabbcc" if has_filter else "aaabbb" if len(clear) else "aaaaaa"
    figure = sheet(5 if has_fit else 2.6)
    axes = figure.subplot_mosaic(top + ";dddeee" * has_fit)
    against_lag(axes["a"], rows(result, "predictive_information"), FUTURE, "Gaussian")
    against_lag(axes["a"], rows(result, "binned_information"), PAST, "binned")
    axes["a"].set(
        xlabel="lag (samples)", ylabel=AVAILABLE_BITS, ylim=(0, None), title="with 95% intervals"
    )
    axes["a"].legend()
    log_axes(axes["a"])
    if len(clear):
        curves(axes["b"], result, clear[np.unique(np.linspace(0, len(clear) - 1, 4).astype(int))])
    else:
        axes["a"].set_title(f"{result.signal}s: the linear part is consistent with 0 at every lag")
    if has_filter:
        best_filter(axes["c"], result["filter"].sel(lag=clear[0]).isel(mode=0))
    if has_fit:
        oscillator(axes["d"], axes["e"], result)
    letter(*(axes[name] for name in sorted(axes)))
    return figure


def curves(ax: Axes, result: xr.Dataset, lags: np.ndarray) -> None:
    for lag, colour in zip(lags, shades(len(lags))[::-1], strict=True):
        ax.plot(result.i_past, result.i_future.sel(lag=lag), color=colour, label=f"lag {lag}")
    information_plane(ax)
    ax.set(title=f"bound for {result.signal}s", ylim=(0, 1.25 * ax.get_ylim()[1]))
    ax.legend(ncols=2, loc="upper center", columnspacing=1)


def best_filter(ax: Axes, weights: xr.DataArray) -> None:
    names = [short(name) for name in weights.column.values]
    if len(weights.age) == 1:
        ax.barh(range(len(names)), weights[0], height=0.5, color=PAST, tick_label=names)
        ax.set(xlabel="weight (per s.d.)", ylim=(len(names), -1))
        ax.axvline(0, color=GREY, linewidth=0.6)
    else:
        ax.plot(weights.age, weights, ".-", label=names if len(names) > 1 else names[0])
        ax.set(xlabel="past sample (0 is the latest)", ylabel="weight (per s.d.)")
        ax.locator_params(axis="x", integer=True)
        ax.axhline(0, color=GREY, linewidth=0.6)
        if 1 < len(names) <= 8:
            ax.legend()
    ax.set_title(f"best to remember, lag {weights.lag.item()}")


def oscillator(fit: Axes, plane: Axes, result: xr.Dataset) -> None:
    name = result.fit_column.item()
    zeta, relaxation = (rows(result, each, name) for each in ("zeta", "velocity_relaxation_time"))
    fit.plot(result.fit_lag, result.correlation, "o", color=INK, markersize=3, label="measured")
    fit.plot(result.fit_lag, result.fitted_correlation, color=ACCENT, label="fitted oscillator")
    fit.set(xlabel="lag (samples)", ylabel=f"autocorrelation of column {short(name, 12)}")
    fit.set_title(
        f"ζ = {with_interval(zeta.iloc[0])}" if len(zeta) else "an oscillator does not fit"
    )
    fit.legend()
    log_axes(fit)
    heat_map(plane, result["map"].clip(max=8), f"oscillator's {AVAILABLE_BITS}")
    plane.set(xlabel="damping ζ", ylabel="lag Δt (relaxation times)")
    if len(zeta):
        lags = (result.lag / relaxation.value.item()).clip(
            result.map_lag.min(), result.map_lag.max()
        )
        across = np.clip(zeta.value.item(), *result.map_zeta.values[[0, -1]])
        look: Look = {
            "marker": ">" if np.isinf(zeta.high.item()) else "o",
            "color": "white",
            "mec": INK,
        }
        plane.plot(np.full(len(lags), across), lags, linestyle="", clip_on=False, **look)
    plane.set_title(
        "the data's lags on the paper's map" if len(zeta) else "the data have no place on this map"
    )
    log_axes(plane, "xy")
