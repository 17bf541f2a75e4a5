import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import integrate, linalg, special

from predib import GeneralizedLangevin


def test_reference_correlations(ref_langevin_correlations):
    row = ref_langevin_correlations
    values = GeneralizedLangevin(row["alpha"], row["gamma"], row["omega"]).correlations(row["t"])
    assert values[:, 0] == approx([row["xx"], row["xv"], row["vv"]], abs=1e-11)


def test_reference_information(ref_langevin):
    row = ref_langevin
    model = GeneralizedLangevin(row["alpha"], row["gamma"], row["omega"])
    joint = model.joint(row["lag"], row["window"], row["step"])
    assert joint.information == approx(row["information"], abs=1e-7)


@pytest.mark.parametrize(
    "alpha, gamma, omega",
    [(0.99, 50, 1), (0.95, 5, 0.1), (0.02, 1, 1), (0.5, 1e-3, 2), (0.8, 1, 1)],
)
def test_extreme_friction_against_talbot_inversion(alpha, gamma, omega):
    def denominator(s):
        return s * s + gamma * mp.gamma(1 - mp.mpf(alpha)) * s**alpha + omega**2

    transforms = (
        lambda s: 1 / (omega**2 * s) - 1 / (s * denominator(s)),
        lambda s: 1 / denominator(s),
        lambda s: s / denominator(s),
    )
    for time in 0.01, 3:
        with mp.workdps(30):
            exact = [float(mp.invertlaplace(f, time, method="talbot")) for f in transforms]
        values = GeneralizedLangevin(alpha, gamma, omega).correlations(time)[:, 0]
        assert values == approx(exact, abs=1e-10)


@pytest.mark.parametrize("alpha", [0.25, 0.5, 0.75])
def test_velocity_windows_against_the_power_spectrum(alpha):
    def spectrum(frequency):
        s = 1j * frequency
        return 2 / np.pi * (s / (s * s + special.gamma(1 - alpha) * s**alpha + 1)).real

    def correlation(time):
        pieces = (0, 1e-2), (1e-2, 5), (5, np.inf)
        return sum(
            integrate.quad(spectrum, *p, weight="cos", wvar=time, epsabs=1e-11)[0] for p in pieces
        )

    correlations = [1, *map(correlation, range(1, 514))]
    for window in 0, 1, 5, 20, 64, 256:
        whole, side = (linalg.toeplitz(correlations[: n * (window + 1)]) for n in (2, 1))
        exact = (2 * np.linalg.slogdet(side)[1] - np.linalg.slogdet(whole)[1]) / np.log(4)
        joint = GeneralizedLangevin(alpha).joint(1, window, observe="velocity")
        assert joint.information == approx(exact, abs=1e-8)


def test_observing_one_coordinate_takes_its_part_of_the_joint():
    both = GeneralizedLangevin(0.5).joint(2, 3)
    for start, observe in enumerate(["position", "velocity"]):
        one = GeneralizedLangevin(0.5).joint(2, 3, observe=observe)
        assert one.cross == approx(both.cross[start::2, start::2])
        assert [*one.past_labels] == [*both.past_labels[start::2]]


def test_a_longer_window_never_holds_less():
    values = [GeneralizedLangevin(0.5).joint(1, window).information for window in range(6)]
    assert (np.diff(values) > 0).all()


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: GeneralizedLangevin(1.0), "alpha is 1.0"),
        (lambda: GeneralizedLangevin(0.5).joint(1, 2.5, 1), "whole number of steps"),
        (lambda: GeneralizedLangevin(0.5).joint(1, 1e6, 1), "longer step"),
        (lambda: GeneralizedLangevin(0.5).joint(1, observe="v"), "observe is 'v'"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
