import mpmath as mp
import numpy as np
import pytest
from pytest import approx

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


def test_a_longer_window_never_holds_less():
    values = [GeneralizedLangevin(0.5).joint(1, window).information for window in range(6)]
    assert (np.diff(values) > 0).all()


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: GeneralizedLangevin(1.0), "alpha is 1.0"),
        (lambda: GeneralizedLangevin(0.5).joint(1, 2.5, 1), "whole number of steps"),
        (lambda: GeneralizedLangevin(0.5).joint(1, 1e6, 1), "longer step"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
