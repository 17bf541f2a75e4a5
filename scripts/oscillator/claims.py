"""Statements about the oscillator's curve and codes (Sachdeva et al., section 2.1)."""

import numpy as np
from xarray import DataArray, Dataset

from scripts.claim import (
    ROUNDING,
    Claims,
    Finding,
    Outcome,
    listed,
    log_slope,
    not_judged,
    read_as,
    require,
)

claim = Claims("Sachdeva et al. 2021")


def variances(covariance: DataArray) -> tuple[DataArray, DataArray]:
    return covariance.sel(row="x", column="x"), covariance.sel(row="v", column="v")


def position_share(code: Dataset) -> DataArray:
    """Return position's share of the variance that the code removes from the past."""
    x, v = variances(code.past_given_code)
    return (1 - x) / (2 - x - v)


@claim(
    "Section 1",
    "fig03",
    "A code tells no more about the future than it holds about the past, nor than the past tells.",
    "Along the whole curve, i_future is at most i_past and at most I(past; future).",
    basis="theorem",
)
def data_processing(oscillator_curve: Dataset) -> Outcome:
    curve = oscillator_curve
    excess = (curve.i_future - np.minimum(curve.i_past, curve.information)).max()
    return Outcome(excess < ROUNDING, f"largest excess over either bound: {excess:.1g} bits")


@claim(
    "Section 2.1, Fig 2",
    "fig02",
    "Knowing the past exactly pins future position down strongly, and future velocity somewhat.",
    "Of the prior variance, under half is left in position, and more but not all in velocity.",
    lag=1,
)
def exact_past_narrows_position_most(oscillator_cloud: Dataset) -> Outcome:
    x, v = variances(oscillator_cloud.limit)
    return Outcome([x < 0.5, x < v < 1], f"variance left: {x:.2f} in position, {v:.2f} in velocity")


@claim(
    "Section 2.1, Fig 3a",
    "fig03",
    "A one-bit code spends its memory on position.",
    "Position takes over half of the variance that the code removes.",
    lag=1,
)
def one_bit_holds_position(oscillator_budgets: Dataset) -> Outcome:
    require(1 in oscillator_budgets.budget, "a budget of 1 bit")
    share = position_share(oscillator_budgets.sel(budget=1))
    return Outcome(share > 0.5, f"position takes {share:.0%}")


@claim(
    "Section 2.1, Fig 3a",
    "fig03",
    "Velocity is resolved only once the budget is generous.",
    "Over half of velocity's variance is left at the low budget, and under half at the high.",
    zeta=0.5,
    lag=1,
    budgets=[1, 5],
)
def velocity_needs_a_large_budget(oscillator_budgets: Dataset) -> Outcome:
    low, high = variances(oscillator_budgets.past_given_code)[1]
    return Outcome(
        [low > 0.5, high < 0.5], f"variance left in velocity: {low:.2f}, then {high:.2f}"
    )


@claim(
    "Section 2.1, Fig 3a",
    "fig03",
    "No code predicts more sharply than the dynamics' own noise allows.",
    "The covariance of the future given each code, less that given the exact past, is positive.",
    basis="theorem",
)
def noise_sets_a_floor(oscillator_budgets: Dataset, oscillator_cloud: Dataset) -> Outcome:
    lowest = np.linalg.eigvalsh(oscillator_budgets.future_given_code - oscillator_cloud.limit).min()
    return Outcome(lowest > -ROUNDING, f"lowest eigenvalue of the difference: {lowest:.2g}")


@claim(
    "Section 2.1, after Eq 5",
    "critical_beta",
    "The code goes from one dimension to two at beta = 1 / (1 - the smaller eigenvalue).",
    "Along the curve, the encoder has rank 2 above that beta, and a lower rank below it.",
)
def second_dimension_enters_at_a_critical_beta(
    oscillator_curve: Dataset, oscillator_cloud: Dataset
) -> Finding:
    curve = oscillator_curve.isel(point=slice(1, None))
    ranks = np.linalg.matrix_rank(curve.encoder)
    require(set(ranks) == {1, 2}, "a curve that passes the transition")
    printed = 1 / (1 - np.linalg.eigvalsh(oscillator_cloud.limit)[0])

    def enters(rank: int, reading: str) -> Outcome:
        met = ((ranks >= rank) == (curve.beta > printed)).all()
        measured = f"dimension {rank} enters at {curve.critical_beta[rank - 1]:.4g}"
        return Outcome(met, f"the formula gives {printed:.4g}; {measured}", reading)

    return read_as(enters(2, ""), enters(1, "as the onset of the first dimension"))


@claim(
    "Section 2.1, after Eq 4",
    "oscillator_state",
    "Leaving velocity out puts a code under the bound.",
    "A 3-bit code of position alone is over 1% under it, at lag 1 and zeta 1/2, 1 and 2.",
)
def ignoring_velocity_is_suboptimal(oscillator_state: Dataset) -> Outcome:
    shares = oscillator_state.i_future / oscillator_state.bound
    return Outcome(shares < 0.99, f"it reaches {listed(shares, '.0%')} of the bound")


@claim(
    "Section 2.1, after Eq 4",
    "oscillator_state",
    "Given position and velocity, longer windows add nothing.",
    "Windows of six states hold the information of one, to 1e-6 bits, at zeta 1/2, 1 and 2.",
    basis="theorem",
)
def windows_add_nothing_to_the_state(oscillator_state: Dataset) -> Outcome:
    gains = abs(oscillator_state.windowed - oscillator_state.information)
    return Outcome(gains < 1e-6, f"they add at most {gains.max():.0e} bits")


@claim(
    "Section 2.1",
    "fig03",
    "A one-dimensional code still blends position and velocity.",
    "Each takes at least 1% of the variance that a one-bit code removes.",
    lag=1,
)
def one_dimension_is_a_blend(oscillator_budgets: Dataset) -> Outcome:
    require(1 in oscillator_budgets.budget, "a budget of 1 bit")
    share = position_share(oscillator_budgets.sel(budget=1))
    return Outcome(0.01 < share < 0.99, f"velocity takes {1 - share:.0%}")


@claim(
    "Section 2.1, before Eq 11",
    "fig03",
    "The curve leaves the origin with a slope of 1 less the smallest conditional eigenvalue.",
    "The first step of the curve has that slope, to 5%.",
    basis="theorem",
)
def slope_at_the_origin(oscillator_curve: Dataset, oscillator_cloud: Dataset) -> Outcome:
    slope = oscillator_curve.i_future[1] / oscillator_curve.i_past[1]
    expected = 1 - np.linalg.eigvalsh(oscillator_cloud.limit)[0]
    require(expected > 1e-9, "a lag at which something can be predicted")
    return Outcome(abs(slope / expected - 1) < 0.05, f"slope {slope:.3f} against {expected:.3f}")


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
