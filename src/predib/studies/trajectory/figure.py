"""The figure of a trajectory study."""

from itertools import batched

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.axes import Axes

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
    shades,
)
from predib.studies.marks import against_lag, in_rows, short, with_interval
from predib.studies.record import rows


def draw(result: xr.Dataset) -> Sheet:
    panels = [information]
    if len(clear := _clear_lags(result)):
        has_weights = result.sizes["age"] * result.sizes["column"] > 1
        panels += [curves] + [windows] * ("window_information" in result)
        panels += [best_filter] * bool(has_weights and result.predictable.sel(lag=clear[0])[0] > 0)
        panels += [directions] * ("mode_information" in result and result.sizes["column"] > 3)
    panels += [oscillator_fit, oscillator_map] * ("correlation" in result)
    lines = [*batched(panels, 2 if len(panels) == 4 else 3, strict=False)]
    if len(lines) > 1 and len(lines[-1]) == 1:
        lines[-2:] = lines[-2][:2], lines[-2][2:] + lines[-1]
    return (
        in_rows(result, [[stretch], *lines], 1.5) if "stretch" in result else in_rows(result, lines)
    )


def _clear_lags(result: xr.Dataset) -> np.ndarray:
    estimates = _rows(result, "predictive_information")
    return estimates.lag[estimates.low > 0].to_numpy(int)


def _rows(result: xr.Dataset, name: str) -> pd.DataFrame:
    table = rows(result, name)
    return table[table.signal == result.signal] if "signal" in table else table


def stretch(ax: Axes, result: xr.Dataset) -> None:
    values = result.stretch
    for at, name in enumerate(values.column.values[:3]):
        ax.plot(values[:, at], linewidth=0.7, label=short(name), color=(PAST, FUTURE, ACCENT)[at])
    ax.set(xlabel="sample", ylabel="signal", title="as it was read", xlim=(0, len(values) - 1))
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def information(ax: Axes, result: xr.Dataset) -> None:
    whole = _rows(result, "predictive_information")
    against_lag(ax, _rows(result, "gaussian_information"), GREY, "Gaussian part")
    against_lag(ax, _rows(result, "binned_information"), PAST, "binned")
    against_lag(ax, whole, FUTURE, "estimate")
    title = "with 95% intervals" if (whole.low > 0).any() else "consistent with 0 at every lag"
    ax.set(xlabel="lag (samples)", ylabel=AVAILABLE_BITS, ylim=(0, None), title=title)
    ax.legend()
    log_axes(ax)


def windows(ax: Axes, result: xr.Dataset) -> None:
    ends = {
        "value": result.window_information,
        "low": result.window_low,
        "high": result.window_high,
    }
    against_lag(ax, pd.DataFrame({"lag": result.window, **ends}), FUTURE)
    enough = rows(result, "saturating_window").iloc[0]
    title = "still rising" if np.isnan(enough.value) else f"saturates at {enough.value:.0f}"
    ax.set(xlabel="window (samples)", ylabel=AVAILABLE_BITS, title=f"lag {enough.lag:.0f}: {title}")
    ax.set_ylim(0, 1.1 * ax.get_ylim()[1])
    log_axes(ax)


def directions(ax: Axes, result: xr.Dataset) -> None:
    bits = result.mode_information.sel(lag=_clear_lags(result)[0])
    ax.plot(np.r_[0, bits], ".-", color=FUTURE)
    ax.set(xlabel="directions kept", ylabel="linear information (bits)", title="held out")
    ax.locator_params(axis="x", integer=True)


def curves(ax: Axes, result: xr.Dataset) -> None:
    clear = _clear_lags(result)
    lags = clear[np.unique(np.linspace(0, len(clear) - 1, 4).astype(int))]
    for lag, colour in zip(lags, shades(len(lags))[::-1], strict=True):
        ax.plot(result.i_past, result.i_future.sel(lag=lag), color=colour, label=f"lag {lag}")
    information_plane(ax)
    ax.set(
        title="bound" + f" for {result.signal}s" * (result.signal != "mixed"),
        ylim=(0, 1.25 * ax.get_ylim()[1]),
    )
    ax.legend(ncols=2, loc="upper center", columnspacing=1)


def best_filter(ax: Axes, result: xr.Dataset) -> None:
    weights = result["filter"].sel(lag=_clear_lags(result)[0]).isel(mode=0)
    if weights.sizes["column"] > 12:
        weights = weights.isel(column=np.argsort(-abs(weights).max("age").values)[:12])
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


def oscillator_fit(ax: Axes, result: xr.Dataset) -> None:
    name = result.fit_column.item()
    zeta = rows(result, "zeta", name)
    ax.plot(result.fit_lag, result.correlation, "o", color=INK, markersize=3, label="measured")
    ax.plot(result.fit_lag, result.fitted_correlation, color=ACCENT, label="fitted oscillator")
    ax.set(xlabel="lag (samples)", ylabel=f"autocorrelation, {short(name, 12)}")
    ax.set_title(f"ζ: {with_interval(zeta.iloc[0])}" if len(zeta) else "an oscillator does not fit")
    ax.legend()
    log_axes(ax)


def oscillator_map(ax: Axes, result: xr.Dataset) -> None:
    name = result.fit_column.item()
    zeta, relaxation = (rows(result, each, name) for each in ("zeta", "velocity_relaxation_time"))
    zeta = zeta.dropna(subset="value")
    heat_map(ax, result["map"].clip(max=8), f"oscillator's {AVAILABLE_BITS}")
    ax.set(xlabel="damping ζ", ylabel="lag Δt (relaxation times)")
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
        ax.plot(np.full(len(lags), across), lags, linestyle="", clip_on=False, **look)
    ax.set_title("the paper's map" if len(zeta) else "not on the map")
    log_axes(ax, "xy")
