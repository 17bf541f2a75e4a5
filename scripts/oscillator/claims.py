"""Statements about the oscillator's curve and codes (Sachdeva et al., section 2.1)."""

import numpy as np
from xarray import DataArray, Dataset

from scripts.claim import (
    ROUNDING,
    Claims,
    Finding,
    Outcome,
    listed,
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
