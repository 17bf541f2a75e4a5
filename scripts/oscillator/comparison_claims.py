"""Statements that compare the oscillator's codes (Sachdeva et al., Figs 4, 5 and S1)."""

import numpy as np
from xarray import Dataset

from scripts.claim import (
    ROUNDING,
    Claims,
    Outcome,
    listed,
    require,
)
from scripts.oscillator.claims import position_share

claim = Claims("Sachdeva et al. 2021")


def require_prediction(regimes: Dataset) -> None:
    require(regimes.i_future.min() > ROUNDING, "lags at which something can be predicted")


def regime(regimes: Dataset, name: str) -> Dataset:
    """Return figure 4's first row of one kind, with its lags rising."""
    matches = np.sign(regimes.zeta - 1) == {"underdamped": -1, "critical": 0, "overdamped": 1}[name]
    require(matches.any() and regimes.sizes["lag"] > 1, f"a row that is {name}, at several lags")
    require_prediction(regimes)
    return regimes.sel(zeta=matches).isel(zeta=0).sortby("lag")


@claim(
    "Fig 4 and its section",
    "fig04",
    "At one budget, shorter lags are predicted better.",
    "In every row, i_future falls as the lag grows.",
    basis="theorem",
)
def shorter_lags_are_predicted_better(oscillator_regimes: Dataset) -> Outcome:
    require(oscillator_regimes.sizes["lag"] > 1, "several lags")
    require_prediction(oscillator_regimes)
    falls = -oscillator_regimes.i_future.sortby("lag").diff("lag")
    return Outcome(falls > 0, f"smallest fall: {falls.min():.2g} bits")


@claim(
    "Fig 4 and its section",
    "fig04",
    "Shorter lags need a larger budget to come near their bound.",
    "In every row, the share of I(past; future) reached rises from the first lag to the second.",
)
def shorter_lags_need_more_memory(oscillator_regimes: Dataset) -> Outcome:
    require(oscillator_regimes.sizes["lag"] > 1, "several lags")
    require_prediction(regimes := oscillator_regimes.sortby("lag"))
    first, second = (regimes.i_future / regimes.information).transpose("lag", ...).values[:2]
    return Outcome(first < second, f"{listed(first, '.0%')} against {listed(second, '.0%')}")


@claim(
    "Fig 4a to c",
    "fig04",
    "An overdamped code holds mostly position, at every lag.",
    "Position takes over half of the variance removed, at each lag.",
    regime_budget=5,
)
def overdamped_codes_hold_position(oscillator_regimes: Dataset) -> Outcome:
    shares = position_share(regime(oscillator_regimes, "overdamped"))
    return Outcome(shares > 0.5, f"position takes {listed(shares, '.0%')}")


@claim(
    "Fig 4g to i",
    "fig04",
    "An underdamped code goes from mostly position to a mixture as the lag grows.",
    "Position takes over two thirds at the shortest lag, and a third to two thirds at the longest.",
    regime_budget=5,
)
def underdamped_codes_become_a_mixture(oscillator_regimes: Dataset) -> Outcome:
    shares = position_share(regime(oscillator_regimes, "underdamped"))
    require(shares.lag[0] < 1 < shares.lag[-1], "lags under and over the relaxation time")
    met = [shares[0] > 2 / 3, 1 / 3 < shares[-1] < 2 / 3]
    return Outcome(met, f"position takes {listed(shares, '.0%')}")


@claim(
    "Fig 4e and f",
    "fig04",
    "A critically damped code leans to position at middle and long lags.",
    "Position takes over half of the variance removed, at each lag but the shortest.",
    regime_budget=5,
)
def critical_codes_lean_to_position(oscillator_regimes: Dataset) -> Outcome:
    shares = position_share(regime(oscillator_regimes, "critical"))[1:]
    return Outcome(shares > 0.5, f"position takes {listed(shares, '.0%')}")


@claim(
    "Fig 4f",
    "fig04",
    "At critical damping and a long lag, even the best code predicts nothing.",
    "At the longest lag, i_future is under 1% of the budget.",
    regime_budget=5,
)
def critical_codes_fail_at_long_lags(oscillator_regimes: Dataset) -> Outcome:
    code = regime(oscillator_regimes, "critical").isel(lag=-1)
    require(code.lag >= 10, "a lag of 10 or more")
    return Outcome(code.i_future < 0.01 * code.i_past, f"{code.i_future:.2g} bits")


@claim(
    "Fig 4, caption",
    "fig04",
    "At long lags, overdamped motion is the most predictable.",
    "At the longest lag, its i_future passes those of critical and underdamped motion.",
)
def overdamped_motion_stays_predictable(oscillator_regimes: Dataset) -> Outcome:
    names = "overdamped", "critical", "underdamped"
    bits = np.array([regime(oscillator_regimes, name).i_future[-1] for name in names])
    require(oscillator_regimes.lag.max() > 1, "a lag over the relaxation time")
    return Outcome(bits[0] > bits[1:], f"{listed(bits, '.2g')} bits")


@claim(
    "Section 2.1.2, Fig 5",
    "fig05",
    "A rotated code that holds as many bits predicts much less.",
    "With i_past equal, the rotated code has under half of the optimal i_future.",
    zeta=0.5,
    lag=1,
    rotation=90,
)
def rotation_loses_prediction(oscillator_rotated: Dataset) -> Outcome:
    best, turned = oscillator_rotated.i_future
    met = np.ptp(oscillator_rotated.i_past.values) < ROUNDING and turned < best / 2
    return Outcome(met, f"{turned:.2f} bits against {best:.2f}")


@claim(
    "Section 3, S1 Fig",
    "figS1",
    "A Kalman filter predicts less than the best code that holds as many bits.",
    "Its i_future is under the bound at every level of sensor noise.",
    basis="theorem",
)
def kalman_filter_is_under_the_bound(oscillator_kalman: Dataset) -> Outcome:
    share = oscillator_kalman.i_future / oscillator_kalman.bound
    return Outcome(share < 1 - ROUNDING, f"it reaches {share.min():.0%} to {share.max():.0%} of it")
