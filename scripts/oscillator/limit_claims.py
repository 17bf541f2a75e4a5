"""Statements about the oscillator at extreme lags and dampings (Sachdeva et al., section 2.1)."""

import numpy as np
from xarray import DataArray, Dataset

from scripts.claim import (
    Claims,
    Finding,
    Outcome,
    listed,
    log_slope,
    not_judged,
    read_as,
)

claim = Claims("Sachdeva et al. 2021")


def short_lags(limits: Dataset) -> Dataset:
    return limits.sel(lag=slice(0.0101))


def decay_rates(values: DataArray) -> np.ndarray:
    """Return the rate of exponential decay from lag 10 to 100, at zeta 1/2, 1 and 2."""
    ends = values.sel(zeta=[0.5, 1, 2]).sel(lag=[10, 100], method="nearest")
    return -np.diff(np.log(ends)).squeeze() / 90


@claim(
    "Section 2.1, after Eq 11",
    "slope_and_angle",
    "At short lags, the slope of the oscillator's curve goes as 1 - lag^2.",
    "1 - slope grows with an exponent within 0.1 of 2, for lags from 0.001 to 0.01.",
)
def slope_falls_as_lag_squared(oscillator_limits: Dataset) -> Finding:
    def squared(loss: DataArray, reading: str) -> Outcome:
        exponents = np.array([log_slope(each) for each in loss])
        return Outcome(abs(exponents - 2) < 0.1, f"exponents {listed(exponents, '.2f')}", reading)

    short = short_lags(oscillator_limits).sel(zeta=[0.5, 1, 2])
    return read_as(
        squared(short.slope_loss, ""), squared(short.position_slope_loss, "position alone")
    )


@claim(
    "Section 2.1, after Eq 11",
    "slope_and_angle",
    "At long lags, the slope of the oscillator's curve falls as exp(-lag).",
    "From lag 10 to 100 its rate of decay is within 10% of 1, at zeta 1/2, 1 and 2.",
)
def slope_decays_as_exp_minus_lag(oscillator_limits: Dataset) -> Finding:
    def exponential(rates: np.ndarray, reading: str) -> Outcome:
        return Outcome(abs(rates - 1) < 0.1, f"rates {listed(rates, '.2f')}", reading)

    rates = decay_rates(oscillator_limits.slope)
    return read_as(exponential(rates, ""), exponential(rates[:2], "up to critical damping only"))


@claim(
    "Section 2.1, Eq 13",
    "slope_and_angle",
    "At long lags, the available information takes the form of equation 13.",
    "None.",
)
def long_lag_limit(oscillator_limits: Dataset) -> Finding:
    rates = listed(decay_rates(oscillator_limits.information), ".2f")
    return not_judged(f"our copy lacks it; the exact rates of decay at zeta 1/2, 1, 2 are {rates}")


@claim(
    "Section 2.1, after Eq 14",
    "slope_and_angle",
    "At short lags, the dynamics enter the available information only through a constant term.",
    "Its differences between dampings pass 0.1 bits, and move by under 0.01 from lag 0.001 to "
    "0.01. Our copy lacks the equation, so its other terms are not judged.",
)
def short_lag_limit(oscillator_limits: Dataset) -> Outcome:
    bits = short_lags(oscillator_limits).information
    gaps, per_halving = bits.diff("zeta"), -bits.diff("lag") / np.log2(bits.lag).diff("lag")
    moved = gaps.max("lag") - gaps.min("lag")
    text = (
        f"differences of {listed(gaps[:, 0])} bits move by {moved.max():.0e}; "
        f"halving the lag adds {per_halving.mean():.2f} bits"
    )
    return Outcome((abs(gaps[:, 0]) > 0.1) & (moved < 0.01), text)


@claim(
    "Section 2.1, after Eq 8",
    "slope_and_angle",
    "At short lags the code turns away from position in proportion to the lag.",
    "The angle grows with an exponent within 0.1 of 1, for lags from 0.001 to 0.01.",
)
def angle_grows_in_proportion_to_lag(oscillator_limits: Dataset) -> Outcome:
    exponents = np.array([log_slope(each) for each in short_lags(oscillator_limits).angle])
    return Outcome(abs(exponents - 1) < 0.1, f"exponents {listed(exponents, '.2f')}")


@claim(
    "Section 2.1, after Eq 9",
    "slope_and_angle",
    "Under strong damping and at short lags, the code's angle tends to arctan(lag).",
    "At zeta 1000 and lag 0.001, the angle is within 10% of arctan(lag).",
)
def overdamped_angle_is_arctan_lag(oscillator_limits: Dataset) -> Finding:
    def as_stated(angle: DataArray, reading: str) -> Outcome:
        ratio = angle / np.arctan(angle.lag)
        return Outcome(abs(ratio - 1) < 0.1, f"the angle is {ratio:.3f} of arctan(lag)", reading)

    limit = oscillator_limits.isel(zeta=-1, lag=0)
    return read_as(
        as_stated(limit.angle, ""), as_stated(limit.position_angle, "predicting position alone")
    )


@claim(
    "Section 2.1, after Eq 9",
    "slope_and_angle",
    "Under strong damping and at long lags, position and velocity are weighed equally.",
    "At zeta 1000 and lag 100, the angle in unscaled coordinates is within 1 degree of 45.",
)
def overdamped_angle_reaches_equal_weights(oscillator_limits: Dataset) -> Outcome:
    degrees = np.degrees(oscillator_limits.angle.isel(zeta=-1, lag=-1))
    return Outcome(abs(degrees - 45) < 1, f"{degrees:.2f} degrees")


@claim(
    "Section 2.1, after Eq 10",
    "slope_and_angle",
    "As damping vanishes, the code returns to position alone every half period.",
    "At zeta 0.005, the angle is under 1 degree within 1% of the first and second half periods.",
)
def underdamped_angle_returns_to_position(oscillator_swing: Dataset) -> Outcome:
    degrees, phase = abs(np.degrees(oscillator_swing.angle[-1])), oscillator_swing.phase
    least = np.array([degrees[abs(phase / n - 1) < 0.01].min() for n in (1, 2)])
    return Outcome(least < 1, f"least angles: {listed(least, '.1g')} degrees")


@claim(
    "Section 2.1, after Eq 10",
    "slope_and_angle",
    "As damping vanishes, the code never favours velocity alone.",
    "The share of lags with an angle over 80 degrees at least halves each time that zeta falls "
    "fourfold, from 0.08 to 0.005.",
)
def underdamped_angle_avoids_velocity(oscillator_swing: Dataset) -> Finding:
    degrees = abs(np.degrees(oscillator_swing.angle))
    shares, most = (degrees > 80).mean("phase").values, degrees.sel(zeta=0.02).max()
    return read_as(
        Outcome(
            shares[1:] <= shares[:-1] / 2, f"shares of {listed(shares, '.2%')}", "in the limit"
        ),
        Outcome(most < 80, f"up to {most:.1f} degrees", "at every lag, with zeta 0.02"),
    )
