"""The evidence for the statements about the oscillator."""

import numpy as np
import xarray as xr

from predib.plotting.marks import drawn_at, heat_map, log_axes
from predib.plotting.style import (
    INK,
    STATED,
    Sheet,
    letter,
    panels,
    plain,
    shades,
    sheet,
)
from scripts.common import READINGS, chosen_reading
from scripts.stamps import stamp

LAG, ANGLE = "lag Δt (relaxation times)", "angle from position (degrees)"


def run(
    oscillator_curve: xr.Dataset,
    oscillator_cloud: xr.Dataset,
    oscillator_state: xr.Dataset,
    oscillator_limits: xr.Dataset,
    oscillator_swing: xr.Dataset,
    oscillator_q_lags: xr.Dataset,
    oscillator_q_budgets: xr.Dataset,
) -> dict[str, Sheet]:
    return {
        "critical_beta": critical_beta(oscillator_curve, oscillator_cloud),
        "oscillator_state": state(oscillator_state),
        "slope_and_angle": slope_and_angle(oscillator_limits, oscillator_swing),
        "late_encoders": late_encoders(oscillator_q_lags),
        "q_conventions": q_conventions(oscillator_q_budgets),
    }


def critical_beta(curve: xr.Dataset, cloud: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.6)
    printed = 1 / max(1 - np.linalg.eigvalsh(cloud.limit)[0], 1e-12)
    edges = np.r_[1, curve.critical_beta.clip(max=1e12), 4 * curve.critical_beta[1].clip(max=1e12)]
    ax.stairs([0, 1, 2], edges, baseline=None, color=INK, linewidth=1.4, label="exact")
    ax.stairs([1, 2], [1, printed, edges[-1]], baseline=None, label="as stated", **STATED)
    ax.set(xlabel="β", ylabel="dimensions of the code", yticks=[0, 1, 2])
    log_axes(ax)
    ax.legend(loc="lower right")
    return stamp(figure, curve, "zeta", "lag")


def state(found: xr.Dataset) -> Sheet:
    figure, (velocity, history) = panels(2, 2.6, sharey=True)
    for ax, claimed, computed, labels in (
        (velocity, found.bound, found.i_future, ("the bound at 3 bits", "position alone")),
        (history, found.information, found.windowed, ("one state", "windows of six states")),
    ):
        ax.plot(found.zeta, claimed, label=labels[0], **STATED)
        ax.plot(found.zeta, computed, "o", color=INK, label=labels[1])
        ax.set(xlabel="damping ζ", xticks=found.zeta)
        ax.legend(loc="lower right")
    velocity.set(ylabel="information about the future (bits)", ylim=(0, None))
    return stamp(figure, found, lag=1)


def slope_and_angle(limits: xr.Dataset, swing: xr.Dataset) -> Sheet:
    figure = sheet(5)
    loss, decay, angle, turning = axes = figure.subplots(2, 2).flatten()
    short, long = limits.sel(lag=slice(10)), limits.sel(lag=slice(40))
    for zeta, colour in zip((0.5, 1, 2), shades(3), strict=True):
        loss.plot(short.lag, short.slope_loss.sel(zeta=zeta), c=colour, label=f"ζ = {zeta:g}")
        decay.plot(long.lag, long.slope.sel(zeta=zeta), c=colour, label=f"ζ = {zeta:g}")
    loss.plot([1e-3, 1], [1e-6, 1], label="as stated: Δt²", **STATED)
    loss.set(xlabel=LAG, ylabel="1 − slope at the origin")
    log_axes(loss, "xy")
    decay.plot(long.lag, np.exp(-long.lag), label="as stated: exp(−Δt)", **STATED)
    decay.set(xlabel=LAG, ylabel="slope at the origin")
    log_axes(decay, "y")
    angle.plot(limits.lag, np.degrees(limits.angle[-1]), color=INK, label="ζ = 1000")
    stated = np.geomspace(1e-3, 0.3)
    angle.plot(stated, np.degrees(np.arctan(stated)), label="as stated: arctan Δt", **STATED)
    angle.plot([3, 100], [45, 45], **STATED)
    angle.set(xlabel=LAG, ylabel=ANGLE)
    log_axes(angle, "xy")
    for each, colour in zip(swing.angle, shades(swing.sizes["zeta"]), strict=True):
        degrees = abs(np.degrees(each))
        turning.plot(swing.phase, degrees, c=colour, lw=1, label=f"ζ = {plain(each.zeta)}")
    turning.axhline(90, label="as stated: never 90°", **STATED)
    turning.set(xlabel="lag (half periods)", ylabel=ANGLE, ylim=(0, 125), yticks=[0, 30, 60, 90])
    for ax, place in (loss, "lower right"), (decay, "lower left"), (angle, "lower right"):
        ax.legend(loc=place)
    turning.legend(loc="upper center", ncols=2)
    letter(*axes)
    return figure


def late_encoders(found: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.6)
    q = chosen_reading(found).q.sel(budget=1).squeeze()
    ax.plot(q.lag, q, color=INK, label="exact")
    ax.axhline(q.where(q.lag > 3).max(), label="as stated: only late ones reach this", **STATED)
    ax.set(xlabel=LAG, ylabel="transferability Q", ylim=(0, 1.1 * q.max().item()))
    log_axes(ax)
    ax.legend(loc="lower left")
    reading = READINGS["unit_variance"][q.unit_variance.item()]
    drawn_at(figure, {"ζ": q.zeta, "bits of past": q.budget}, reading)
    return figure


def q_conventions(budgets: xr.Dataset) -> Sheet:
    figure = sheet(3.3)
    for index, ax in np.ndenumerate(figure.subplots(*budgets.q.shape[:2])):
        q = budgets.q[index]
        heat_map(ax, q, "Q" if index[1] == budgets.sizes["budget"] - 1 else "")
        best = q[q.argmax(...)]
        ax.plot(best.zeta, best.lag, "o", color="white", mec=INK, clip_on=False)
        reading = READINGS["unit_variance"][q.unit_variance.item()]
        ax.set_title(f"{plain(q.budget)}-bit, {reading}", size=7)
        ax.set(xlabel="damping ζ", ylabel="lag Δt")
        log_axes(ax, "xy")
        ax.label_outer()
    return figure
