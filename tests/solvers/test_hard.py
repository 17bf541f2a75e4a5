from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.cluster import hierarchy

import predib
from benchmarks import cases

seeds = st.integers(0, 10_000)


def random_joint(seed, rows=6):
    return predib.DiscreteJoint(np.random.default_rng(seed).gamma(0.5, size=(rows, 5)))


def scored(labelings, joint):
    return predib.evaluate(np.eye(np.max(labelings) + 1)[np.array(labelings)], joint)


@given(seeds)
def test_hard_codes_match_exhaustive_search(seed):
    joint = random_joint(seed)
    every = scored([(0, *rest) for rest in product(range(3), repeat=5)], joint)
    assert predib.partition(joint, 3).i_future == approx(every.i_future.max().item())
    curve = predib.deterministic_bottleneck(joint, [0.5, 3, 6, 20], clusters=3)
    best = (every.i_past.values - curve.beta.values[:, None] * every.i_future.values).min(axis=1)
    assert (curve.i_past - curve.beta * curve.i_future).values == approx(best, abs=1e-9)


def test_ordered_states_get_the_best_contiguous_split_even_shuffled():
    joint = predib.WrightFisher(24, 0.3, 1).joint(2)
    splits = [np.searchsorted(cuts, range(25), "right") for cuts in combinations(range(1, 25), 3)]
    best = scored(splits, joint).i_future.max().item()
    shuffled = predib.DiscreteJoint(np.random.default_rng(0).permutation(joint.table))
    assert predib.partition(shuffled, 4).i_future == approx(best)
    assert (np.diff(predib.partition(joint, 4).labels) >= 0).all()


@pytest.mark.parametrize("seed", range(3))
def test_angles_get_the_best_arcs_even_across_zero(seed):
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    weights = 1 + np.random.default_rng(seed).random((40, 1)) / 2
    joint = predib.DiscreteJoint(weights * np.exp(5 * np.cos(angles[:, None] - angles)))
    arcs = [np.searchsorted(cuts, range(40), "right") % 3 for cuts in combinations(range(40), 3)]
    assert predib.partition(joint, 3).i_future == approx(scored(arcs, joint).i_future.max().item())


def test_a_sparse_table_gives_back_its_groups():
    joint = predib.DiscreteJoint(cases.topics(600, 2000, 6, 300))
    result = predib.partition(joint, 6)
    assert np.bincount(result.labels).min() > 70
    assert scored([result.labels], joint).i_future.item() == approx(result.i_future.item())


@given(seeds)
def test_every_merge_of_the_tree_is_the_cheapest(seed):
    joint = random_joint(seed, rows=8)
    tree, labels = predib.agglomerate(joint), np.arange(8)
    assert hierarchy.is_valid_linkage(tree.linkage.values)
    for level in range(7, 0, -1):
        options = [np.where(labels == b, a, labels) for a, b in combinations(np.unique(labels), 2)]
        scores = scored(options, joint)
        best = scores.i_future.values.argmax()
        labels = options[best]
        cut = scored([hierarchy.fcluster(tree.linkage.values, level, "maxclust")], joint)
        for name in "i_past", "i_future":
            assert tree[name].sel(clusters=level) == approx(scores[name][best].item(), abs=1e-12)
            assert cut[name].item() == approx(scores[name][best].item(), abs=1e-12)


def test_unlimited_deterministic_bottleneck_spans_the_curve():
    joint = random_joint(0)
    curve = predib.deterministic_bottleneck(joint, [1, 1e4])
    assert curve.codes.values.tolist() == [1, 6]
    assert curve.i_future[1] == approx(joint.information)


def test_refusals():
    with pytest.raises(ValueError, match="need a DiscreteJoint"):
        predib.partition(predib.GaussianJoint(1, 0, 1), 2)
    with pytest.raises(predib.TooLargeError, match="use `partition`"):
        predib.agglomerate(predib.DiscreteJoint(cases.topics(20_000, 50, 2, 3)))


@pytest.mark.parametrize("counts", [False, True])
@pytest.mark.parametrize(
    "solve",
    [
        lambda joint: predib.bottleneck(joint, beta=[4, 9, 30], clusters=4),
        lambda joint: predib.bottleneck(joint, i_past=[0.8], clusters=4),
        lambda joint: predib.partition(joint, 5),
        lambda joint: predib.deterministic_bottleneck(joint, [3, 9], 6),
    ],
)
def test_no_order_of_rows_or_columns_changes_the_answer(solve, counts):
    random = np.random.default_rng(0)
    table = random.dirichlet([0.2] * 1000).reshape(50, 20)
    table = random.poisson(3000 * table) if counts else table
    rows, columns = random.permutation(50), random.permutation(20)
    first, second = (solve(predib.DiscreteJoint(each)) for each in (table, table[rows][:, columns]))
    assert second.i_future.values == pytest.approx(first.i_future.values, abs=1e-9)
    together = [each.encoder.values @ each.encoder.values.mT for each in (first, second)]
    assert together[1] == pytest.approx(together[0][..., rows, :][..., rows], abs=1e-6)


def test_effort_adds_starts_and_threads_change_nothing(monkeypatch):
    joint = predib.DiscreteJoint(np.random.default_rng(1).dirichlet([0.2] * 1000).reshape(50, 20))
    found = []
    for threads, effort in ("1", 1), ("3", 1), ("3", 3):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        found.append(predib.bottleneck(joint, beta=8, clusters=4, effort=effort, seed=2))
    assert (
        found[0].identical(found[1]) and round(found[2].starts.item() / found[0].starts.item()) == 3
    )
    hard = predib.partition(joint, 4, effort=3, seed=2)
    assert 0 < hard.agreed < hard.starts
    clear = predib.partition(predib.DiscreteJoint(np.kron(np.eye(3), joint.table[:9, :9])), 3)
    assert clear.starts > 10 and 0.9 * clear.starts < clear.agreed <= clear.starts


@pytest.mark.parametrize("clusters", [None, 3])
def test_a_huge_beta_is_as_an_infinite_one(clusters):
    joint = predib.DiscreteJoint(np.random.default_rng(1).dirichlet([0.2] * 60).reshape(10, 6))
    for solve in predib.bottleneck, predib.deterministic_bottleneck:
        curve = solve(joint, beta=[1e308, np.inf], clusters=clusters)
        assert (
            curve.i_future[0] == pytest.approx(curve.i_future[1].item()) and curve.beta[0] == 1e308
        )
