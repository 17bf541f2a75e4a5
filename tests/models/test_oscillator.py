import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy.linalg import expm, solve_discrete_lyapunov

import predib
from predib.models.oscillator import modes, transition


def exact_r(zeta, lag):
    """The closed form, in 80 digits."""
    omega = mp.sqrt(mp.mpc(1 / (4 * mp.mpf(zeta) ** 2) - 0.25))
    q = abs(mp.sin(omega * lag) / (2 * omega)) if omega else mp.mpf(lag) / 2
    return [mp.exp(-mp.mpf(lag) + sign * 2 * mp.asinh(q)) for sign in (1, -1)]


def test_reference_values(ref_oscillator):
    joint = predib.Oscillator(ref_oscillator["zeta"]).joint(ref_oscillator["lag"])
    curve = predib.bottleneck(joint, beta=[ref_oscillator["beta"]])
    assert joint.information == approx(ref_oscillator["information"], abs=1e-9)
    assert joint.critical_beta == approx(ref_oscillator["critical_beta"], rel=5e-9)
    for name in "i_past", "i_future":
        assert curve[name].item() == approx(ref_oscillator[name], abs=1e-9)


def test_reference_budgets(ref_oscillator_fixed_budget):
    row = ref_oscillator_fixed_budget
    curve = predib.bottleneck(
        predib.Oscillator(row["zeta"]).joint(row["lag"]), i_past=row["i_past"]
    )
    for name in "beta", "i_past", "i_future":
        assert curve[name].item() == approx(row[name], abs=1e-9)


@pytest.mark.parametrize("zeta", [1e-3, 0.1, 0.5, 1 - 1e-9, 1, 1 + 1e-12, 1.0001, 3, 100, 1e5])
def test_accurate_over_six_decades_of_lag(zeta):
    with mp.workdps(80):
        for lag in np.geomspace(1e-3, 1e3, 13):
            rs, joint = exact_r(zeta, lag), predib.Oscillator(zeta).joint(lag)
            i_past = sum(mp.log(9 * r / (1 - r), 2) / 2 for r in rs if 10 * r > 1)
            i_future = i_past - sum(mp.log(10 * r, 2) / 2 for r in rs if 10 * r > 1)
            curve = predib.bottleneck(joint, beta=10)
            assert joint.information == approx(-sum(mp.log(1 - r, 2) for r in rs) / 2, abs=1e-7)
            for result in curve, predib.evaluate(curve.encoder, joint):
                assert result.i_past.item() == approx(i_past, abs=1e-7)
                assert result.i_future.item() == approx(i_future, abs=1e-7)


@pytest.mark.parametrize("zeta", [0.3, 1, 4])
def test_exact_modes_agree_with_those_of_the_covariances(zeta):
    joint = predib.Oscillator(zeta).joint(0.7)
    plain = predib.GaussianJoint(joint.past, joint.cross, joint.future)
    assert abs(plain.modes.directions) == approx(abs(joint.modes.directions))
    w = 1 / (2 * zeta)
    assert transition(zeta, 0.7)[0] == approx(expm(0.7 * np.array([[0, w], [-w, -1]])))


def test_a_grid_equals_its_points():
    grid = modes(np.array([[0.5], [2]]), np.array([0.01, 1, 30]))
    assert grid.information[1, 2] == approx(predib.Oscillator(2).joint(30).information)
    assert grid.information[0, 0] == approx(predib.Oscillator(0.5).joint(0.01).information)


def test_closed_form_against_an_euler_simulation():
    random, zeta, step = np.random.default_rng(0), 0.7, 0.005
    x, v = start = random.standard_normal((2, 60_000)) * [[2 * zeta], [1]]
    for _ in range(200):
        kick = np.sqrt(2 * step) * random.standard_normal(len(x))
        x, v = x + step * v, v - step * (x / (4 * zeta**2) + v) + kick
    joint, covariance = predib.Oscillator(zeta).joint(1), np.cov([*start, x, v])
    assert covariance[:2, 2:] == approx(joint.cross, abs=0.03)
    assert covariance[2:, 2:] == approx(joint.future, abs=0.03)


def test_sampled_path_has_the_exact_covariances():
    model = predib.Oscillator(0.7)
    path = model.sample(200_000, step=0.5)
    covariance = np.cov(np.hstack([path[:-2], path[2:]]).T)
    assert covariance[:2, :2] == approx(model.joint(1).past, abs=0.04)
    assert covariance[:2, 2:] == approx(model.joint(1).cross, abs=0.04)


def test_kalman_reference_values(ref_kalman):
    model = predib.Oscillator(ref_kalman["zeta"])
    encoder = model.kalman_encoder(ref_kalman["lag"], ref_kalman["position_noise_variance"])
    result = predib.evaluate(encoder, model.joint(ref_kalman["lag"]))
    for name in "i_past", "i_future":
        assert result[name].item() == approx(ref_kalman[name], abs=1e-9)


def test_noise_keeps_the_state_stationary():
    assert solve_discrete_lyapunov(*transition(2.0, 0.3)) == approx(np.eye(2))


def test_no_lag_means_infinite_information():
    assert predib.Oscillator(1).joint(0).information == np.inf


@pytest.mark.parametrize("zeta", [0, -1, np.nan, np.inf, "1"])
def test_bad_damping_is_refused(zeta):
    with pytest.raises(ValueError, match="zeta is"):
        predib.Oscillator(zeta)
