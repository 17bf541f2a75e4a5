"""Statements of the three companion sources that models can check."""

import numpy as np
from xarray import DataArray, Dataset

from scripts.claims.claim import Claims, Outcome, listed, log_slope, require

noise = Claims("Elowitz and Bois")
cells = Claims("Barua and Hatzikirou")
language = Claims("Bialek")
FIGURE_2 = {"gain": 1, "bias": 2, "mean": 2, "beta_prime": 0}


def distance(first: DataArray, second: DataArray) -> DataArray:
    """Return the probability by which two densities differ."""
    return abs(first - second).integrate("x") / 2


@noise(
    "noise_titration",
    "Two reporters in one cell separate intrinsic from extrinsic noise.",
    "In a simulated titration, each one's median error is under a tenth of the total noise.",
)
def two_reporters_separate_the_noise(noise_titration: Dataset) -> Outcome:
    own = noise_titration.sel(part=["intrinsic", "extrinsic"])
    errors = (
        abs(own.simulated - own.exact) / noise_titration.exact.sel(part="total", drop=True)
    ).median("repressor")
    return Outcome(errors < 0.1, f"median errors {listed(errors, '.1%')}")


@noise(
    "noise_titration",
    "Intrinsic noise falls steadily as expression rises.",
    "In our model of the titration, it falls at every step.",
)
def intrinsic_noise_falls_with_expression(noise_titration: Dataset) -> Outcome:
    values = noise_titration.sortby("expression").exact.sel(part="intrinsic")
    return Outcome(np.diff(values) < 0, f"from {values[0]:.2f} to {values[-1]:.2f}")


@noise(
    "noise_titration",
    "Extrinsic noise is highest between full repression and full induction.",
    "In our model of the titration, it peaks at neither end.",
)
def extrinsic_noise_peaks_in_between(noise_titration: Dataset) -> Outcome:
    values = noise_titration.exact.sel(part="extrinsic").values
    met = 0 < values.argmax() < len(values) - 1
    return Outcome(
        met, f"{values.max():.2f} at the peak; {listed(values[[0, -1]], '.2f')} at the ends"
    )


@cells(
    "cell_steady_states",
    "With the sensor off, the steady state is exponential.",
    "At g = 0, the logarithm of equation 29's density is a straight line, to 1e-9.",
)
def no_sensing_gives_an_exponential(cell_steady_states: Dataset) -> Outcome:
    bend = abs(np.log(cell_steady_states.quadrature[0]).diff("x", 2)).max()
    return Outcome(bend < 1e-9, f"largest second difference {bend:.0e}")


@cells(
    "cell_steady_states",
    "With the sensor on, equation 30 is the integral of equation 29.",
    "It is within 1% of probability of equation 29 by quadrature, at each beta but 0.",
)
def equation_30_follows_from_29(cell_steady_states: Dataset) -> Outcome:
    states = cell_steady_states.isel(gain=1, beta=cell_steady_states.beta != 0)
    printed, turned = (distance(states[name], states.quadrature) for name in ("printed", "derived"))
    text = f"it differs by {listed(printed, '.0%')}; by {turned.max():.0e} with beta's sign turned"
    return Outcome(printed < 0.01, text)


@cells(
    "cell_peaks",
    "With the sensor on, negative beta gives one peak and positive beta two.",
    "The peaks are so at every beta, under equation 29 and under equation 30 as printed.",
    **FIGURE_2,
)
def positive_beta_gives_two_peaks(cell_steady_states: Dataset) -> Outcome:
    states = cell_steady_states.isel(gain=1, beta=cell_steady_states.beta != 0)
    met = [
        (states[f"{name}_peaks"] == 1 + (states.beta > 0)).all() for name in ("derived", "printed")
    ]
    derived, printed = listed(states.derived_peaks), listed(states.printed_peaks)
    text = f"at beta {listed(states.beta)}: {derived} peaks by 29, and {printed} by 30"
    return Outcome(met, text)


@cells(
    "cell_simulation",
    "A drift in proportion to the environment's entropy gives the steady state of learning.",
    "The Fokker-Planck solution at a late time is within 1% of probability of that steady state.",
)
def entropy_acts_as_a_force(cell_simulation: Dataset) -> Outcome:
    gap = distance(cell_simulation.relaxed, cell_simulation.steady)
    return Outcome(gap < 0.01, f"they differ by {gap:.2%}")


@cells(
    "cell_simulation",
    "That drift ends in a term quadratic in the state (equation 25).",
    "At beta' = 1, the steady state of that drift is within 1% of probability of equation 11.",
)
def drift_has_a_quadratic_term(cell_simulation: Dataset) -> Outcome:
    gap = distance(cell_simulation.printed_drift, cell_simulation.tilted)
    return Outcome(gap < 0.01, f"they differ by {gap:.0%}; matching them needs a constant term")


@cells(
    "cell_learning",
    "An update moves a belief, on average, by the mutual information (equation 1).",
    "The mean divergence of posterior from prior equals it, to 0.1%.",
)
def updates_move_by_the_information(cell_learning: Dataset) -> Outcome:
    moved, held = cell_learning.divergence, cell_learning.information
    return Outcome(abs(moved / held - 1) < 1e-3, f"{moved:.5f} against {held:.5f} bits")


@cells(
    "cell_learning",
    "Learning lowers the environment's variance steadily toward b^2 (equation 31).",
    "Its mean over cells falls at every update, and its excess over b^2 falls by more than half.",
)
def learning_lowers_uncertainty(cell_learning: Dataset) -> Outcome:
    excess = cell_learning.uncertainty - cell_learning.floor
    require(len(excess) > 30, "30 updates or more")
    met = [(np.diff(excess) < 0).all(), excess[-1] < excess[0] / 2]
    return Outcome(met, f"the excess goes from {excess[0]:.2g} to {excess[-1]:.2g}")


@language(
    "language_plane",
    "Through most of the information plane, the best code assigns states at random.",
    "For both signals, H(code | past) passes 0.01 bits at over half of the curve's points.",
)
def best_codes_are_probabilistic(language_plane: Dataset) -> Outcome:
    shares = (language_plane.randomness > 0.01).mean("point")
    return Outcome(shares > 0.5, f"at {listed(shares, '.0%')} of the points")


@language(
    "language_growth",
    "Learning finitely many parameters gives logarithmic growth, whose coefficient counts them.",
    "For a coin's one unknown bias, the last doubling gains half a bit, to 5%.",
)
def one_parameter_gives_half_a_logarithm(language_growth: Dataset) -> Outcome:
    require(language_growth.length.max() >= 256, "blocks of 256 or more")
    gain = language_growth.information.sel(case="coin of unknown bias").diff("length")[-1]
    return Outcome(abs(gain - 0.5) < 0.025, f"{gain:.3f} bits")


@language(
    "language_growth",
    "Learning ever more detail gives growth as a power of the length.",
    "For the Santa Fe process, the exponents of the last two doublings pass 0.05 and agree to 10%.",
)
def endless_detail_gives_a_power_law(language_growth: Dataset) -> Outcome:
    bits = language_growth.information.sel(case="Santa Fe process")
    earlier, last = log_slope(bits[-3:-1]), log_slope(bits[-2:])
    return Outcome(
        last > 0.05 and abs(earlier / last - 1) < 0.1, f"exponents {earlier:.3f} and {last:.3f}"
    )
