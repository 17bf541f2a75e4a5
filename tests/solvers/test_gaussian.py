import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import predib
from predib import GaussianJoint, bottleneck, evaluate

seeds = st.integers(0, 10_000)


def covariance(seed, size=7):
    factor = np.random.default_rng(seed).standard_normal((size, size + 3))
    return factor @ factor.T


def split(whole, past=4):
    return GaussianJoint(whole[:past, :past], whole[:past, past:], whole[past:, past:])


def half_log_det(matrix):
    return np.linalg.slogdet(matrix)[1] / np.log(4)


@given(seeds)
def test_informations_are_those_of_the_determinants(seed):
    joint = split(whole := covariance(seed))
    expected = half_log_det(joint.past) + half_log_det(joint.future) - half_log_det(whole)
    assert joint.information == approx(expected)
    point = bottleneck(joint, beta=9).isel(point=0)
    a = point.encoder.values
    given_future = joint.past - joint.cross @ np.linalg.solve(joint.future, joint.cross.T)
    i_past = half_log_det(a.T @ joint.past @ a + np.eye(4))
    assert point.i_past == approx(i_past)
    assert point.i_future == approx(i_past - half_log_det(a.T @ given_future @ a + np.eye(4)))


@given(seeds)
def test_the_curve_is_concave_and_obeys_data_processing(seed):
    joint = split(covariance(seed))
    curve = bottleneck(joint)
    assert (np.diff(curve.i_future, 2) < 1e-12).all()
    assert (curve.i_future <= np.minimum(curve.i_past, joint.information) + 1e-12).all()
    assert curve.i_future[-1] >= 0.99 * joint.information
    assert bottleneck(joint, beta=curve.beta).i_past.values == approx(curve.i_past, abs=1e-9)


@given(seeds)
def test_no_other_encoder_passes_the_curve(seed):
    joint = split(covariance(seed))
    others = evaluate(np.random.default_rng(seed).standard_normal((20, 4, 2)), joint)
    assert (others.i_future <= bottleneck(joint, i_past=others.i_past).i_future).all()


@given(seeds)
def test_units_copies_and_constants_change_nothing(seed):
    whole = covariance(seed)
    rows = np.eye(7)[[0, 1, 2, 3, 1, 0, 4, 5, 6, 6]] * [
        [1e-6], [1e6], [1], [3], [-2], [0], [1e12], [1], [1], [5]
    ]  # fmt: skip
    changed = split(rows @ whole @ rows.T, past=6)
    plain, other = (bottleneck(joint, beta=[2, 30]) for joint in (split(whole), changed))
    assert other.i_future.values == approx(plain.i_future, abs=1e-9)
    assert evaluate(other.encoder, changed).i_past.values == approx(plain.i_past, abs=1e-9)


@given(seeds)
def test_a_shared_coordinate_is_infinite_information(seed):
    rows = np.eye(7)[[0, 1, 2, 3, 4, 5, 3]]
    joint = split(rows @ covariance(seed) @ rows.T)
    assert joint.information == np.inf
    assert bottleneck(joint, i_past=3).i_future.item() == approx(3)
    assert bottleneck(joint, beta=[0.5, 2]).i_future.values.tolist() == [0, np.inf]


def test_ends_of_the_curve():
    joint = predib.Oscillator(0.5).joint(1)
    curve = bottleneck(joint, beta=[np.inf, 0, 1])
    assert curve.i_past.values.tolist() == [np.inf, 0, 0]
    assert curve.i_future.values == approx([joint.information, 0, 0])
    assert predib.transitions(joint).beta.values == approx(joint.critical_beta)
    assert bottleneck(GaussianJoint(1, 0, 1), i_past=2).i_future.item() == 0


def test_against_a_finely_binned_discrete_solve():
    x = np.linspace(-5, 5, 120)
    table = np.exp(-(x**2 - 1.6 * x * x[:, None] + x[:, None] ** 2) / (2 * (1 - 0.64)))
    binned = bottleneck(predib.DiscreteJoint(table), i_past=[0.3, 1, 2.5])
    exact = bottleneck(GaussianJoint(1, 0.8, 1), i_past=[0.3, 1, 2.5])
    assert binned.i_future.values == approx(exact.i_future, abs=2e-5)


@pytest.mark.parametrize(
    "past, cross, future, message",
    [
        (1, 2, 1, "not a covariance"),
        (-1, 0, 1, "negative"),
        (0, 0.1, 1, "covaries"),
        ([[1, 0.5], [0, 1]], [[0], [0]], 1, "symmetric"),
        (np.eye(2), [[0, 0]], 1, "shapes"),
        (np.nan, 0, 1, "NaN"),
    ],
)
def test_what_is_no_covariance_is_refused(past, cross, future, message):
    with pytest.raises(ValueError, match=message):
        GaussianJoint(past, cross, future)
