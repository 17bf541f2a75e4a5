"""Statements about motion with long memory (Sachdeva et al., section 2.2)."""

import math

import numpy as np
from xarray import Dataset

from scripts.claims.claim import ROUNDING, Claims, Outcome, listed, log_slope, require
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


@claim(
    "langevin_tails",
    "Position correlations fall as t^-alpha.",
    "From t = 1,000 to 10,000 the exponent is within 0.1 of -alpha.",
)
def position_tail(langevin_tails: Dataset) -> Outcome:
    found, stated = tail_exponent(langevin_tails, "xx"), -parameters(langevin_tails)["alpha"]
    return Outcome(abs(found - stated) < 0.1, f"exponent {found:.2f} against {stated:g}")


@claim(
    "langevin_tails",
    "Velocity correlations fall as t^(-alpha - 1); we supply a minus sign that our copy lacks.",
    "From t = 1,000 to 10,000 the exponent is within 0.1 of -alpha - 1.",
)
def velocity_tail(langevin_tails: Dataset) -> Outcome:
    found, stated = tail_exponent(langevin_tails, "vv"), -parameters(langevin_tails)["alpha"] - 1
    return Outcome(abs(found - stated) < 0.1, f"exponent {found:.2f} against {stated:g}")


@claim(
    "fig07",
    "A longer window of the past gives a higher curve.",
    "At every budget above 0, i_future rises from each window to the next.",
)
def longer_windows_predict_more(langevin_window_curves: Dataset) -> Outcome:
    require(langevin_window_curves.sizes["window"] > 1, "several windows")
    rises = langevin_window_curves.i_future.diff("window").isel(point=slice(1, None))
    require(abs(rises).min() > ROUNDING, "curves that differ by more than rounding")
    return Outcome(rises > 0, f"smallest rise: {rises.min():.1g} bits")


@claim(
    "fig07",
    "Without history, the predictive information cannot be extracted.",
    "Of what the longest window holds, the present alone misses a tenth; and it misses a half.",
)
def history_is_needed(langevin_growth: Dataset) -> Outcome:
    require(langevin_growth.window[-1] >= 16, "a window of 16 or more")
    alone, most = langevin_growth.information[[0, -1]]
    return Outcome(
        [alone < 0.9 * most, alone < 0.5 * most],
        f"the present holds {alone:.2f} of {most:.2f} bits",
    )


@claim(
    "fig07",
    "Remembering further back brings diminishing returns.",
    "The information gained per unit of window falls at every step.",
)
def history_has_diminishing_returns(langevin_growth: Dataset) -> Outcome:
    require(langevin_growth.sizes["window"] > 2, "several windows")
    rates = np.diff(langevin_growth.information) / np.diff(langevin_growth.window)
    return Outcome(np.diff(rates) < 0, f"from {rates[0]:.2g} to {rates[-1]:.2g} bits per time unit")


@claim(
    "langevin_doublings",
    "The available information always saturates as the window grows.",
    "At alpha 1/4, 1/2 and 3/4, the last doubling gains under half of what the third last did.",
)
def information_saturates_with_the_window(langevin_doublings: Dataset) -> Outcome:
    require(langevin_doublings.window[-1] >= 128, "a window of 128 or more")
    gains = langevin_doublings.information.diff("window").values.T
    text = (
        f"the last doubling gains {listed(gains[-1], '.4f')} bits, the third last "
        f"{listed(gains[-3], '.4f')}; "
        f"(1 - alpha)^2 / 8 is {listed(langevin_doublings.predicted, '.4f')}"
    )
    return Outcome(gains[-1] < gains[-3] / 2, text)


@claim(
    "figS2",
    "Sampling the window more finely brings diminishing returns.",
    "Each finer step adds less information than the one before, per halving of the step.",
)
def finer_steps_have_diminishing_returns(langevin_step_curves: Dataset) -> Outcome:
    require(langevin_step_curves.sizes["step"] > 2, "three steps or more")
    gains = np.diff(langevin_step_curves.information) / -np.diff(np.log2(langevin_step_curves.step))
    return Outcome(np.diff(gains) < 0, f"gains of {listed(gains, '.2g')} bits")
