"""Statements of Barua and Hatzikirou. A derivation is judged by its last line, as printed."""

import numpy as np
from xarray import DataArray, Dataset

from scripts.claim import (
    Claims,
    Finding,
    Given,
    Outcome,
    listed,
    read_as,
    read_either_way,
    require,
)

claim = Claims("Barua and Hatzikirou")
FIGURE_2: Given = {"gain": 1, "bias": 2, "mean": 2, "beta_prime": 0}


def distance(first: DataArray, second: DataArray) -> DataArray:
    """Return the probability by which two densities differ."""
    return abs(first - second).integrate("x") / 2


def agree(first: DataArray, second: DataArray, reading: str = "") -> Outcome:
    gap = distance(first, second)
    return Outcome(gap < 0.01, f"they differ by {listed(gap, '.1%')}", reading)


def sensing(states: Dataset) -> Dataset:
    return states.isel(gain=1, beta=states.beta != 0)


def bend(density: DataArray) -> float:
    return float(abs(np.diff(np.log(density), 2)).max())


@claim(
    "Section 2.1, Eq 1",
    "cell_learning",
    "An update moves a belief, on average, by the mutual information (equation 1).",
    "The mean divergence of posterior from prior equals it, to 0.1%.",
    basis="theorem",
)
def updates_move_by_the_information(cell_learning: Dataset) -> Outcome:
    moved, held = cell_learning.divergence, cell_learning.information
    return Outcome(abs(moved / held - 1) < 1e-3, f"{moved:.5f} against {held:.5f} bits")


@claim(
    "Section 2.1, Eq 2",
    "cell_equations",
    "A small step of the state diverges from the old one by half its square times Fisher's metric.",
    "For a skewed density and a step of 0.001, the two agree to 1%.",
    basis="theorem",
)
def divergence_is_fishers_metric(cell_equations: Dataset) -> Outcome:
    ratio = cell_equations.fisher_expansion
    return Outcome(abs(ratio - 1) < 0.01, f"their ratio is {ratio:.4f}")


@claim(
    "Section 2.1, Eq 3",
    "cell_equations",
    "The information about the environment equals that quadratic form.",
    "For a normal belief that the sensor barely moves, its mean equals the information, to 1%.",
)
def information_is_a_quadratic_form(cell_equations: Dataset) -> Outcome:
    ratio = cell_equations.fisher_information
    return Outcome(abs(ratio - 1) < 0.01, f"their ratio is {ratio:.4f}")


@claim(
    "Section 2.2, Eq 4",
    "cell_equations",
    "For short steps, learning changes a belief by a drift term and a sensing term.",
    "The printed rate is within 1% of the exact change over one small update.",
)
def learning_in_continuous_time(cell_equations: Dataset) -> Outcome:
    return Outcome(cell_equations.rate_error < 0.01, f"it errs by {cell_equations.rate_error:.2%}")


@claim(
    "Section 2.2, Eq 8",
    "cell_equations",
    "The pointwise information of independent states is the sum of each one's.",
    "For two independent bits, the two sides agree to 1e-9 bits.",
)
def pointwise_information_adds(cell_equations: Dataset) -> Finding:
    def adds(error: DataArray, reading: str) -> Outcome:
        return Outcome(error < 1e-9, f"mean error {error:.2f} bits", reading)

    return read_either_way(
        adds(cell_equations.sum_error_joint, "independent, as the text assumes"),
        adds(cell_equations.sum_error_apart, "also given the environment, as Eq 38 uses"),
    )


@claim(
    "Section 2.2, Eqs 5 to 7, 9 and 10",
    "cell_equations",
    "The steady state of learning is the exponential of the integrated pointwise information.",
    "One update undoes 99% of the change that a small step makes to equation 10's density.",
)
def equation_10_is_steady(cell_equations: Dataset) -> Outcome:
    return Outcome(cell_equations.drift_left < 0.01, f"{cell_equations.drift_left:.2%} is left")


@claim(
    "Section 3, Eq 23",
    "cell_equations",
    "Equation 21 separates into equation 22 and the coupling of equation 23.",
    "With both obeyed, what is left of equation 21 is under 1% of its largest term in the state.",
)
def equation_23_separates(cell_equations: Dataset) -> Finding:
    def vanishes(residual: DataArray, reading: str) -> Outcome:
        return Outcome(abs(residual).max() < 0.01, f"{abs(residual).max():.1%} is left", reading)

    return read_as(
        vanishes(cell_equations.printed_residual, ""),
        vanishes(cell_equations.mended_residual, "its last gradient taken along the state"),
    )


@claim(
    "Section 3, Eqs 22 and 24",
    "cell_simulation",
    "A drift in proportion to the environment's entropy gives the steady state of learning.",
    "The Fokker-Planck solution at a late time is within 1% of probability of that steady state.",
)
def entropy_acts_as_a_force(cell_simulation: Dataset) -> Outcome:
    gap = distance(cell_simulation.relaxed, cell_simulation.steady)
    return Outcome(gap < 0.01, f"they differ by {gap:.2%}")


@claim(
    "Section 3, Eq 25",
    "cell_drift",
    "That drift ends in a term quadratic in the state.",
    "At beta' = 1, the steady state of that drift is within 1% of probability of equation 11.",
)
def drift_has_a_quadratic_term(cell_simulation: Dataset) -> Finding:
    return read_as(
        agree(cell_simulation.printed_drift, cell_simulation.tilted),
        agree(cell_simulation.level_drift, cell_simulation.level, "at beta' = 0, as in Fig 2"),
    )


@claim(
    "Section 4, Eq 30",
    "cell_steady_states",
    "With the sensor off, the steady state is an exponential with the printed rate.",
    "At g = 0 it is within 1% of probability of equation 29 by quadrature, at each beta.",
)
def no_sensing_gives_an_exponential(cell_steady_states: Dataset) -> Outcome:
    return agree(cell_steady_states.printed[0], cell_steady_states.quadrature[0])


@claim(
    "Section 4, Eq 30",
    "cell_steady_states",
    "With the sensor on, equation 30 is the integral of equation 29.",
    "It is within 1% of probability of equation 29 by quadrature, at each beta but 0.",
)
def equation_30_follows_from_29(cell_steady_states: Dataset) -> Finding:
    states = sensing(cell_steady_states)
    return read_as(
        agree(states.printed, states.quadrature),
        agree(states.printed_turned, states.quadrature, "with the sign of beta turned"),
    )


@claim(
    "Section 4, Fig 2",
    "cell_steady_states",
    "With the sensor on, negative beta gives one peak and positive beta two.",
    "The peaks are so at every beta.",
    **FIGURE_2,
)
def positive_beta_gives_two_peaks(cell_steady_states: Dataset) -> Finding:
    def as_described(peaks: DataArray, reading: str) -> Outcome:
        text = f"{listed(peaks)} peaks at beta {listed(peaks.beta)}"
        return Outcome(peaks == 1 + (peaks.beta > 0), text, reading)

    states = sensing(cell_steady_states)
    return read_as(
        as_described(states.printed_peaks, "of Eq 30, which the text describes"),
        as_described(states.derived_peaks, "of Eq 29"),
    )


@claim(
    "Section 5, after Eq 31",
    "cell_learning",
    "Learning takes the covariance to 0, and the gain with it, so the variance falls to b^2.",
    "The covariance, the gain and the excess over b^2 each never rise, and fall by over half.",
)
def learning_lowers_uncertainty(cell_gain: Dataset) -> Finding:
    require(cell_gain.sizes["update"] > 30, "30 updates or more")

    def falls(case: str) -> Outcome:
        paths = cell_gain.sel(case=case)[["covariance", "gain", "excess"]].to_dataarray().values
        left = paths[:, -1] / paths[:, 0]
        met = (np.diff(paths) <= 0).all(axis=1) & (left < 0.5)
        return Outcome(met, f"{listed(left, '.0%')} are left", f"the gain {case}")

    return read_either_way(*map(falls, cell_gain.case.values))


@claim(
    "Section 5, Eq 34",
    "cell_steady_states",
    "As the information vanishes, the least-uncertainty density takes the steady state's form.",
    "At g = 0, the logarithms of equations 11 and 33 are both straight lines, to 1e-9.",
    basis="theorem",
)
def least_uncertainty_is_a_special_case(cell_steady_states: Dataset) -> Finding:
    off, on = cell_steady_states.isel(gain=0), sensing(cell_steady_states)
    bends = np.array([bend(off.quadrature), bend(off.least_uncertainty)])
    return read_as(
        Outcome(bends < 1e-9, f"largest second difference {bends.max():.0e}", "in the limit"),
        agree(on.least_uncertainty, on.quadrature, "as equal densities, with the sensor on"),
    )
