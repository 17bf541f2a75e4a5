"""Information and curves from samples, against exact answers."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import predib
from tests import signals

BUDGETS = [0.25, 0.5, 1, 2]


def sampled(make, seed=0, count=10_000):
    *sides, exact = make(np.random.default_rng(seed), count)
    return predib.SampleJoint(*sides), exact


@pytest.mark.parametrize("name", signals.FAMILY)
def test_information_is_within_a_tenth_or_is_a_lower_limit(name):
    joint, exact = sampled(signals.FAMILY[name])
    error, tolerance = joint.information - exact, max(0.1 * exact, 0.03)
    assert abs(error) < tolerance or (joint.is_lower_limit and -0.25 * exact < error < 0)


def test_a_lower_limit_says_so():
    joint, exact = sampled(signals.FAMILY["swirl, 3 columns"])
    assert "at least" in repr(joint) and joint.interval[0] < exact < joint.interval[1]


def test_sorted_rows_missing_rows_and_monotone_changes_do_not_matter():
    past, future, exact = signals.fold(np.random.default_rng(0), 10_000)
    order = np.argsort(past[:, 0])
    future[::50] = np.nan
    joint = predib.SampleJoint(np.exp(past[order]), future[order] ** 3)
    assert joint.information == approx(exact, abs=0.05)


def test_a_gaussian_gets_its_closed_form_curve():
    joint, _ = sampled(signals.FAMILY["2 directions in 50"])
    exact = predib.GaussianJoint(np.eye(2), 0.8 * np.eye(2), np.eye(2))
    curve = predib.bottleneck(joint, i_past=[*BUDGETS, 20])
    right = predib.bottleneck(exact, i_past=[*BUDGETS, 20]).i_future.values
    assert curve.i_future.values == approx(right, abs=0.05)
    moved = predib.evaluate(curve.encoder[:-1], sampled(signals.FAMILY["2 directions in 50"], 1)[0])
    assert moved.i_past.values == approx(BUDGETS, abs=0.05)
    assert moved.i_future.values == approx(right[:-1], abs=0.05)


@pytest.mark.parametrize(
    "mean, spread",
    [
        (lambda x: 1 - 2.5 * np.abs(np.tanh(x)), lambda x: 0.15),
        (np.square, lambda x: 0.7),
        (lambda x: 0 * x, lambda x: np.exp(0.7 * x)),
        (lambda x: np.sin(3 * x), lambda x: 0.3),
    ],
    ids=["fold", "parabola", "volatility", "sine"],
)
def test_a_nonlinear_curve_matches_that_of_the_exact_table(mean, spread):
    past, edges = np.linspace(-4, 4, 161)[:, None], np.sinh(np.linspace(-4, 4, 201))
    table = stats.norm.pdf(past) * np.diff(stats.norm.cdf(edges, mean(past), spread(past)))
    exact = predib.bottleneck(predib.DiscreteJoint(table), i_past=BUDGETS, tolerance=1e-4)
    joint, _ = sampled(signals.noisy(mean, spread))
    curve = predib.bottleneck(joint, i_past=[*BUDGETS, 20])
    assert curve.i_future.values[:-1] == approx(exact.i_future.values, abs=0.07)
    assert curve.i_future.values[-1] == approx(joint.information, abs=0.1)


def test_the_curve_of_noise_is_not_learnt_by_heart():
    joint = predib.SampleJoint(*np.random.default_rng(0).standard_normal((2, 2000, 2)))
    assert predib.bottleneck(joint, i_past=2, clusters=8).i_future.item() < 0.01


@pytest.mark.parametrize(
    "name", ["fold", "skewed", "wrapped heading", "ring", "counts", "fold and angle in 20 columns"]
)
def test_an_encoder_survives_saving_and_applies_to_new_samples(tmp_path, name):
    (joint, exact), (other, _) = (sampled(signals.FAMILY[name], seed) for seed in (0, 1))
    predib.save(curve := predib.bottleneck(joint, i_past=[1]), tmp_path / "curve.nc")
    encoder = predib.load(tmp_path / "curve.nc").encoder
    moved = predib.evaluate(encoder, other)
    assert moved.i_past.item() == approx(1, abs=0.06)
    assert moved.i_future.item() == approx(curve.i_future.item(), abs=0.05)
    assert moved.i_future.item() > 0.4 * min(exact, 1)
    assert predib.encode(encoder, other.past[:7]).sizes["sample"] == 7
    tiles = predib.tiling(encoder[0], other)
    assert tiles.weight.sum() == approx(1) and tiles.i_future == approx(moved.i_future.item())
    assert tiles.past_place.shape == (tiles.sizes["past"], other.past.shape[1])


def test_a_models_encoder_applies_to_its_samples():
    model = predib.Oscillator(0.5)
    curve = predib.bottleneck(model.joint(1), i_past=[1, 3])
    moved = predib.evaluate(curve.encoder, predib.Tracks(model.sample(50_000, 0.25)).joint(lag=4))
    assert moved.i_past.values == approx([1, 3], abs=0.05)
    assert moved.i_future.values == approx(curve.i_future.values, abs=0.05)


@pytest.mark.parametrize(
    "past, future, message",
    [
        (np.arange(500.0), np.arange(400.0), "each row is one pair"),
        (np.arange(50.0), np.arange(50.0), "too little data"),
        (np.sin(np.arange(500)), 2 * np.sin(np.arange(500)), "infinite"),
    ],
)
def test_refusals(past, future, message):
    with pytest.raises(predib.InputError, match=message):
        _ = predib.SampleJoint(past, future).information


def test_named_columns_must_come_in_the_encoders_order():
    past, future, _ = signals.gaussian(np.random.default_rng(0), 2000, 2)
    past = pd.DataFrame(past, columns=["u", "v"])
    encoder = predib.bottleneck(predib.SampleJoint(past, future), i_past=1).encoder
    with pytest.raises(predib.InputError, match="in that order"):
        predib.evaluate(encoder, predib.SampleJoint(past[["v", "u"]], future))
    with pytest.raises(predib.InputError, match="in that order"):
        predib.encode(encoder, past[["v", "u"]])


def test_effort_reaches_the_search_among_cells():
    past, noise = np.random.default_rng(0).standard_normal((2, 4000))
    joint = predib.SampleJoint(past, np.cos(3 * past) + 0.3 * noise)
    idle, usual = (predib.bottleneck(joint, beta=20, clusters=3, effort=each) for each in (0, 1))
    assert idle.starts == 0 < usual.starts
