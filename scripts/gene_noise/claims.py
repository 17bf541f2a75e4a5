"""Statements of Elowitz and Bois's chapter on noise in gene expression."""

import numpy as np
from xarray import Dataset

from predib.studies.study import summary
from scripts.claim import Claims, Outcome, listed

claim = Claims("Elowitz and Bois")
# As the chapter prints them: intrinsic, extrinsic and total.
PRINTED = {"m22": [0.0554, 0.0540, 0.0774], "d22": [0.0814, 0.0809, 0.1147]}


def noises(study: Dataset, strain: str) -> np.ndarray:
    values = summary(study).set_index(["group", "quantity"]).value[strain]
    return values[["intrinsic_noise", "extrinsic_noise", "total_noise"]].to_numpy()


@claim(
    "Computing the noise from experimental data",
    "noise_experiment",
    "The published cells give the chapter's six estimates of noise.",
    "Each agrees with the printed value to its four decimals.",
    basis="data",
)
def six_estimates_of_noise(elowitz: Dataset) -> Outcome:
    found = np.array([noises(elowitz, strain) for strain in PRINTED])
    return Outcome(abs(found - [*PRINTED.values()]) <= 0.5e-4, listed(found, ".4f"))


@claim(
    "Interpreting the results",
    "noise_experiment",
    "Strain D22 is about half as noisy again as M22.",
    "Each noise's ratio is from 1.35 to 1.65, and the interval of its difference excludes 0.",
    basis="data",
)
def d22_is_noisier(elowitz: Dataset) -> Outcome:
    ratios, table = noises(elowitz, "d22") / noises(elowitz, "m22"), summary(elowitz)
    differences = table[table.quantity.str.endswith("_difference")]
    is_clear = (differences.low * differences.high > 0).to_numpy()
    return Outcome((abs(ratios - 1.5) < 0.15) & is_clear, f"ratios {listed(ratios)}")


@claim(
    "Interpreting the results",
    "noise_experiment",
    "Intrinsic and extrinsic noise are of similar size.",
    "In each strain they are within a factor of 1.5.",
    basis="data",
)
def both_kinds_of_noise_matter(elowitz: Dataset) -> Outcome:
    ratios = np.array([np.divide(*noises(elowitz, strain)[:2]) for strain in PRINTED])
    return Outcome(abs(np.log(ratios)) < np.log(1.5), f"intrinsic over extrinsic {listed(ratios)}")


@claim(
    "Plug-in estimates",
    "noise_titration",
    "Two reporters in one cell separate intrinsic from extrinsic noise.",
    "In a simulated titration, each one's median error is under a tenth of the total noise.",
    basis="simulation",
)
def two_reporters_separate_the_noise(noise_titration: Dataset) -> Outcome:
    own = noise_titration.sel(part=["intrinsic", "extrinsic"])
    errors = (
        abs(own.simulated - own.exact) / noise_titration.exact.sel(part="total", drop=True)
    ).median("repressor")
    return Outcome(errors < 0.1, f"median errors {listed(errors, '.1%')}")


@claim(
    "Lower copy numbers lead to more noise",
    "noise_titration",
    "Intrinsic noise falls steadily as expression rises.",
    "In our model of the titration, it falls at every step.",
    basis="simulation",
)
def intrinsic_noise_falls_with_expression(noise_titration: Dataset) -> Outcome:
    values = noise_titration.sortby("expression").exact.sel(part="intrinsic")
    return Outcome(np.diff(values) < 0, f"from {values[0]:.2f} to {values[-1]:.2f}")


@claim(
    "Lower copy numbers lead to more noise",
    "noise_titration",
    "Extrinsic noise is highest between full repression and full induction.",
    "In our model of the titration, it peaks at neither end.",
    basis="simulation",
)
def extrinsic_noise_peaks_in_between(noise_titration: Dataset) -> Outcome:
    values = noise_titration.exact.sel(part="extrinsic").values
    met = 0 < values.argmax() < len(values) - 1
    return Outcome(
        met, f"{values.max():.2f} at the peak; {listed(values[[0, -1]], '.2f')} at the ends"
    )
