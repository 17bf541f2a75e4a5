import numpy as np
import pytest
from pytest import approx
from scipy import optimize

import predib
from tests import signals


def mean_of(encoder, family):
    scores = [predib.evaluate(encoder, joint) for joint in family]
    return np.mean([[each.i_past.item(), each.i_future.item()] for each in scores], axis=0)


def tables(seed, count=3):
    random = np.random.default_rng(seed)
    return [predib.DiscreteJoint(random.dirichlet([0.4] * 40).reshape(8, 5)) for _ in range(count)]


def gaussians(seed, count=3):
    roots = np.random.default_rng(seed).standard_normal((count, 6, 8))
    return [predib.GaussianJoint(c[:3, :3], c[:3, 3:], c[3:, 3:]) for c in roots @ roots.mT]


@pytest.mark.parametrize("make", [tables, gaussians])
@pytest.mark.parametrize("asked", [{"beta": [0.5, 3, 20]}, {"i_past": [0, 0.5, 2]}])
def test_copies_of_one_joint_give_its_bottleneck(make, asked):
    (joint,) = make(0, 1)
    own = predib.bottleneck(joint, **asked)
    for family in [joint], [joint, joint]:
        shared = predib.compromise(family, **asked)
        assert shared.i_future.values == approx(own.i_future.values, abs=2e-3)
        assert shared.i_past.values == approx(own.i_past.values, abs=5e-3)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("make, limit", [(tables, {}), (tables, {"clusters": 2}), (gaussians, {})])
def test_it_beats_each_members_code_and_the_pools(seed, make, limit):
    family = make(seed)
    if make is tables:
        pool = predib.DiscreteJoint(sum(each.table for each in family))
    else:
        parts = ("past", "cross", "future")
        pool = predib.GaussianJoint(*(np.mean([getattr(j, k) for j in family], 0) for k in parts))
    best = predib.compromise(family, beta=12, **limit)
    assert mean_of(best.encoder, family) == approx([best.i_past.item(), best.i_future.item()])
    for joint in *family, pool:
        rival = mean_of(predib.bottleneck(joint, beta=12, **limit).encoder, family)
        assert (best.i_past - 12 * best.i_future).item() <= rival @ [1, -12] + 1e-6


def test_a_two_state_code_matches_a_direct_search():
    family = tables(0)

    def cost(logits):
        chance = 1 / (1 + np.exp(-logits))
        return mean_of(np.c_[chance, 1 - chance], family) @ [1, -12]

    best = predib.compromise(family, beta=12, clusters=2)
    start = np.log(
        best.encoder.values[0, :, 0].clip(1e-6) / best.encoder.values[0, :, 1].clip(1e-6)
    )
    found = optimize.minimize(cost, start, options={"maxiter": 15}).fun
    assert (best.i_past - 12 * best.i_future).item() == approx(found, abs=1e-4)


def test_the_papers_oscillators():
    nodes, weights = np.polynomial.legendre.leggauss(12)
    zetas, lags = (np.sqrt(a * b) * (b / a) ** (nodes / 2) for a, b in [(1 / 3, 3), (0.1, 10)])
    family = [predib.Oscillator(zeta).joint(lag) for zeta in zetas for lag in lags]
    shares = np.outer(weights * zetas, weights * lags).ravel()
    best = predib.compromise(family, i_past=[1, 3], weights=shares)
    assert best.i_past.values == approx([1, 3]) and best.i_future.values == approx(
        [0.510, 0.907], abs=1e-3
    )
    position, velocity = best.encoder.values[:, :, 0].T
    assert np.degrees(np.arctan(velocity / position)) == approx([35, 27.5], abs=0.5)


def test_tables_are_matched_by_their_labels():
    first, second = tables(0, 2)
    turned = predib.DiscreteJoint(second.table[::-1], past=range(7, -1, -1))
    plain, mixed = (predib.compromise([first, each], i_past=0.5) for each in (second, turned))
    assert mixed.i_future.item() == approx(plain.i_future.item(), abs=1e-4)


def test_samples_give_the_compromise_of_their_models():
    models = [predib.Oscillator(zeta) for zeta in (0.4, 2)]
    exact = predib.compromise([model.joint(1) for model in models], i_past=1)
    joints = [predib.Tracks(model.sample(40_000, 0.5)).joint(lag=2) for model in models]
    assert predib.compromise(joints, i_past=1).i_future.item() == approx(
        exact.i_future.item(), abs=0.03
    )


def test_nonlinear_samples_share_what_they_have_in_common():
    makers = signals.fold, signals.parabola  # both depend on the size of the past alone
    joints = [predib.SampleJoint(*make(np.random.default_rng(0), 5000)[:2]) for make in makers]
    best = predib.compromise(joints, i_past=1, clusters=4)
    assert best.i_past.item() == approx(1, abs=0.01) and (best.each_i_future > 0.35).all()


@pytest.mark.parametrize(
    "family, options, message",
    [
        ([], {}, "at least one"),
        ([*tables(0, 1), *gaussians(0, 1)], {}, "one kind"),
        (tables(0), {"weights": [1, 2]}, "a weight for each"),
        (gaussians(0), {"beta": 2, "i_past": 1}, "not both"),
    ],
)
def test_refusals(family, options, message):
    with pytest.raises(predib.InputError, match=message):
        predib.compromise(family, **options)
