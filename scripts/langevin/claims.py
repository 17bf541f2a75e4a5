"""Statements about motion with long memory (Sachdeva et al., section 2.2)."""

import math

import numpy as np
from xarray import DataArray, Dataset

from scripts.claim import (
    ROUNDING,
    Claims,
    Finding,
    Outcome,
    listed,
    log_slope,
    read_as,
    require,
)
from scripts.common import parameters

claim = Claims("Sachdeva et al. 2021")


def tail_exponent(tails: Dataset, name: str) -> float:
    tail, model = tails[name].sel(time=slice(999, None)), parameters(tails)
    alpha, gamma, omega = model["alpha"], model["gamma"], model["omega"]
    # The power law is the first term of a series in this ratio of friction to spring.
    friction = gamma * math.gamma(1 - alpha) * 1000**-alpha
    require(friction < 0.07 * omega**2, "a tail that has set in by time 1,000")
    require(abs(np.sign(tail).mean()) == 1, "ringing that has died by time 1,000")
    return log_slope(tail)


def falls_with_exponent(tails: Dataset, name: str, stated: float, reading: str = "") -> Outcome:
    found = tail_exponent(tails, name)
    return Outcome(abs(found - stated) < 0.1, f"exponent {found:.2f} against {stated:g}", reading)


def own_growth(doublings: Dataset) -> DataArray:
    require(doublings.window[-1] >= 16 and doublings.sizes["window"] > 3, "a window of 16 or more")
    return doublings.information.sel(alpha=parameters(doublings)["alpha"])


@claim(
    "Section 2.2, after Eq 16",
    "langevin_tails",
    "Position correlations fall as t^-alpha.",
    "From t = 1,000 to 10,000 the exponent is within 0.1 of -alpha.",
)
def position_tail(langevin_tails: Dataset) -> Outcome:
    return falls_with_exponent(langevin_tails, "xx", -parameters(langevin_tails)["alpha"])


@claim(
    "Section 2.2, after Eq 16",
    "langevin_tails",
    "Velocity correlations fall as t^(-alpha - 1); we supply a minus sign that our copy lacks.",
    "From t = 1,000 to 10,000 the exponent is within 0.1 of -alpha - 1.",
)
def velocity_tail(langevin_tails: Dataset) -> Finding:
    stated = -parameters(langevin_tails)["alpha"] - 1
    return read_as(
        falls_with_exponent(langevin_tails, "vv", stated),
        falls_with_exponent(langevin_tails, "xv", stated, "position with velocity"),
    )


@claim(
    "Section 2.2, Fig 7b",
    "fig07",
    "A longer window of the past gives a higher curve.",
    "At every budget above 0, i_future rises from each window to the next.",
    basis="theorem",
)
def longer_windows_predict_more(langevin_readings: Dataset) -> Outcome:
    require(langevin_readings.sizes["window"] > 1, "several windows")
    rises = langevin_readings.i_future.diff("window").isel(point=slice(1, None))
    require(abs(rises).min() > ROUNDING, "curves that differ by more than rounding")
    return Outcome(rises > 0, f"smallest rise: {rises.min():.1g} bits")


@claim(
    "Section 2.2, Fig 7b",
    "fig07",
    "Without history, the predictive information cannot be extracted.",
    "The present alone holds under a tenth of what the longest window does.",
)
def history_is_needed(langevin_doublings: Dataset) -> Outcome:
    alone, most = own_growth(langevin_doublings)[[0, -1]]
    return Outcome(alone < 0.1 * most, f"the present holds {alone:.3f} of {most:.3f} bits")


@claim(
    "Sections 2.2 and 3",
    "fig07",
    "Remembering further back brings diminishing returns.",
    "The information gained per unit of window falls from each doubling to the next.",
)
def history_has_diminishing_returns(langevin_doublings: Dataset) -> Outcome:
    bits = own_growth(langevin_doublings)
    rates = np.diff(bits) / np.diff(bits.window)
    return Outcome(np.diff(rates) < 0, f"from {rates[0]:.2g} to {rates[-1]:.2g} bits per time unit")


@claim(
    "Section 2.2, Fig 7c",
    "fig07",
    "The available information always saturates as the window grows.",
    "At alpha 1/4, 1/2 and 3/4, the last doubling gains under half of what the third last did.",
)
def information_saturates_with_the_window(langevin_doublings: Dataset) -> Outcome:
    is_long = langevin_doublings.window[-1] >= 128 and langevin_doublings.sizes["window"] > 4
    require(is_long, "a window of 128 or more")
    gains = langevin_doublings.information.sel(alpha=[0.25, 0.5, 0.75]).diff("window").values.T
    last, earlier = listed(gains[-1], ".1g"), listed(gains[-3], ".1g")
    text = f"the last doubling gains {last} bits, the third last {earlier}"
    return Outcome(gains[-1] < gains[-3] / 2, text)


@claim(
    "S2 Fig",
    "figS2",
    "As the step becomes small, sampling more finely brings diminishing returns.",
    "Per halving of the step, the finest step adds less information than the one before it.",
)
def finer_steps_have_diminishing_returns(langevin_readings: Dataset) -> Outcome:
    require(langevin_readings.sizes["step"] > 2, "three steps or more")
    gains = np.diff(langevin_readings.information) / -np.diff(np.log2(langevin_readings.step))
    return Outcome(gains[-1] < gains[-2], f"gains of {listed(gains, '.2g')} bits")
