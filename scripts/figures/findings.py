"""A small plot for each place where the exact result and the paper's text part."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import heat_map, log_axes
from predib.plotting.style import (
    ACCENT,
    AVAILABLE_BITS,
    FUTURE,
    FUTURE_BITS,
    GREY,
    INK,
    PAST,
    PAST_BITS,
    Look,
    Sheet,
    panels,
    plain,
    shades,
    sheet,
)
from scripts.common import parameters

KERNELS = {"binomial": FUTURE, "diffusion": PAST}
STATED: Look = {"color": ACCENT, "linestyle": "--", "linewidth": 1}
LAG = "lag Δt (relaxation times)"


def run(**results: xr.Dataset) -> dict[str, Sheet]:
    plots = {
        "slope_and_angle": slope_and_angle(
            results["oscillator_limits"], results["oscillator_swing"]
        ),
        "q_conventions": q_conventions(results["oscillator_q_budgets"]),
        "langevin_tails": tails(results["langevin_tails"]),
        "langevin_doublings": doublings(results["langevin_doublings"]),
        "wright_fisher_onset": onset(results["wright_fisher_onset"]),
        "sampled_histogram": histogram(results["wright_fisher_histogram"]),
        "mutation_peak": peak(results["wright_fisher_scans"]),
    }
    return {f"{name}_plot": plot for name, plot in plots.items()}


def slope_and_angle(limits: xr.Dataset, swing: xr.Dataset) -> Sheet:
    figure, (loss, angle, turning) = panels(3, 2.5)
    short = limits.sel(lag=slice(10))
    for zeta, colour in zip((0.5, 1, 2), shades(3), strict=True):
        loss.plot(short.lag, short.slope_loss.sel(zeta=zeta), c=colour, label=f"ζ = {zeta:g}")
    loss.plot([1e-3, 1], [1e-6, 1], label="Δt²", **STATED)
    loss.set(xlabel=LAG, ylabel="1 − slope at the origin")
    log_axes(loss, "xy")
    angle.plot(limits.lag, np.degrees(limits.angle[-1]), color=INK, label="exact, ζ = 1000")
    angle.plot([1e-3, 0.3], np.degrees(np.arctan([1e-3, 0.3])), label="arctan Δt", **STATED)
    angle.set(xlabel=LAG, ylabel="angle from position (degrees)")
    log_axes(angle, "xy")
    turning.plot(swing.phase, abs(np.degrees(swing.angle)), color=INK)
    turning.set(xlabel="lag (half periods)", ylabel="size of that angle (degrees)", ylim=(0, 90))
    turning.set_title("light damping")
    for ax in loss, angle:
        ax.legend(loc="lower right")
    return figure


def q_conventions(budgets: xr.Dataset) -> Sheet:
    figure = sheet(3.3)
    for index, ax in np.ndenumerate(figure.subplots(*budgets.q.shape[:2])):
        q = budgets.q[index]
        heat_map(ax, q, "Q" if index[1] == budgets.sizes["budget"] - 1 else "")
        best = q[q.argmax(...)]
        ax.plot(best.zeta, best.lag, "o", color="white", mec=INK, clip_on=False)
        ax.set_title(f"{plain(q.budget)}-bit, {q.unit_variance.item()} fixed", size=7)
        ax.set(xlabel="damping ζ", ylabel="lag Δt")
        log_axes(ax, "xy")
        ax.label_outer()
    return figure


def tails(found: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.6)
    late, alpha = found.time.sel(time=slice(100, None)), parameters(found)["alpha"]
    for name, word, colour, exponent in (
        ("xx", "position", PAST, alpha),
        ("vv", "velocity", FUTURE, alpha + 1),
    ):
        size = abs(found[name])
        ax.plot(found.time, size, color=colour, label=word)
        label = "stated exponents" if name == "vv" else None
        ax.plot(late, size.sel(time=late[0]) * (late / late[0]) ** -exponent, label=label, **STATED)
    ax.set(xlabel="time (time units)", ylabel="size of the autocorrelation")
    log_axes(ax, "xy")
    ax.legend(loc="lower left")
    return figure


def doublings(growth: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.6)
    gains = growth.information.diff("window") / np.log2(growth.window).diff("window")
    for gain, predicted, colour in zip(gains, growth.predicted, shades(len(gains)), strict=True):
        ax.plot(gain.window, gain, "o-", color=colour, label=f"α = {plain(gain.alpha)}")
        ax.axhline(predicted, color=colour, linestyle=":", linewidth=1)
    ax.plot([], [], ":", color=GREY, linewidth=1, label="(1 − α)² / 8")
    ax.set(xlabel="window t₀ (time units)", ylabel="gain per doubling (bits)")
    ax.set_ylim(0, 1.4 * ax.get_ylim()[1])
    log_axes(ax)
    ax.legend(ncols=2, loc="upper right")
    return figure


def by_kernel(
    across: xr.DataArray, up: xr.DataArray, xlabel: str, ylabel: str
) -> tuple[Sheet, Axes]:
    figure, (ax,) = panels(1, 2.6)
    for kernel, colour in KERNELS.items():
        values = (each.sel(kernel=kernel) for each in xr.broadcast(across, up))
        ax.plot(*values, color=colour, label=kernel)
    ax.set(xlabel=xlabel, ylabel=ylabel, ylim=(0, None))
    log_axes(ax)
    return figure, ax


def onset(found: xr.Dataset) -> Sheet:
    figure, ax = by_kernel(found.beta, found.i_past, "β", PAST_BITS)
    given = parameters(found)
    ax.axvline(given["two_code_beta"], label=f"β = {plain(given['two_code_beta'])}", **STATED)
    ax.set_title(f"two states, Nμ = {plain(max(given['two_code_n_mu']))}")
    ax.legend(loc="lower right")
    return figure


def histogram(found: xr.Dataset) -> Sheet:
    figure, ax = by_kernel(found.rarest, found.i_future, "rarest state that is seen", FUTURE_BITS)
    ax.axhline(found.optimal[0], color=GREY, linestyle=":", label="code made for low mutation")
    ax.set(title="high-mutation code, used at low mutation", ylim=(0, 1))
    ax.legend(loc="lower left")
    return figure


def peak(scans: xr.Dataset) -> Sheet:
    figure, ax = by_kernel(scans.n_mu, scans.by_n_mu, "mutation Nμ", AVAILABLE_BITS)
    ax.legend(loc="lower center")
    return figure
