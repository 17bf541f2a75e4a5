from itertools import product

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize, sparse, stats

import predib
from benchmarks import cases
from predib import DiscreteJoint, bottleneck, evaluate
from predib.solvers.discrete import elementary
from predib.solvers.discrete.channel import Channel
from predib.solvers.discrete.problem import Problem

seeds = st.integers(0, 10_000)
SYMMETRIC = DiscreteJoint([[9, 1], [1, 9]])


def random_table(seed, shape=(9, 6)):
    return np.random.default_rng(seed).gamma(0.4, size=shape)


def objective(curve):
    return (curve.i_past - curve.beta * curve.i_future).values


def symmetric_point(flip):
    """The binary symmetric channel's curve is traced by encoders that flip the past."""
    blurred = 0.9 * flip + 0.1 * (1 - flip)
    return [1 - stats.entropy([p, 1 - p], base=2) for p in (flip, blurred)]


@pytest.mark.parametrize("case", cases.LOWEST)
def test_reaches_the_lowest_known_objective_with_rows_shuffled(case):
    name, clusters = case.split("/")
    joint = DiscreteJoint(np.random.default_rng(1).permutation(cases.table(name)))
    curve = bottleneck(joint, beta=cases.BETAS, clusters=int(clusters))
    rescored = evaluate(curve.encoder, joint).assign(beta=curve.beta)
    limit = 1e-6 if name == "binary_symmetric" else 1e-4
    assert (objective(rescored) - cases.LOWEST[case]).max() < limit
    assert objective(rescored) == approx(objective(curve), abs=1e-9)
    assert curve.converged.all()


def test_binary_symmetric_channel_follows_its_exact_curve():
    curve = bottleneck(SYMMETRIC)
    assert np.diff(curve.i_past) == approx(1 / 32, abs=1e-8)
    for i_past, i_future in zip(curve.i_past.values[1:-1], curve.i_future[1:-1], strict=True):
        flip = optimize.brentq(lambda p, at=i_past: symmetric_point(p)[0] - at, 0, 0.5)
        assert i_future == approx(symmetric_point(flip)[1], abs=1e-6)


def test_one_beta_just_past_the_first_transition_finds_the_faint_code():
    joint = DiscreteJoint(cases.table("wright_fisher_lag1"))
    limited, free = (bottleneck(joint, beta=1.01, clusters=m) for m in (2, None))
    assert free.codes.item() == 2
    assert objective(free) == approx(objective(limited), abs=1e-5)


def test_transitions():
    found = predib.transitions(SYMMETRIC)
    assert found.codes.values.tolist() == [2]
    assert found.beta.item() == approx(1 / 0.8**2, rel=3e-3)
    # Here a small cluster wins well before the trivial code turns unstable, at 9.7.
    first = predib.transitions(DiscreteJoint(cases.table("dirichlet")), up_to=7).beta[0]
    assert 4.9 < first < 5.74


@given(seeds, st.sampled_from([None, 2, 3]))
def test_data_processing_concavity_and_self_consistency(seed, clusters):
    joint = DiscreteJoint(random_table(seed))
    curve = bottleneck(joint, beta=np.geomspace(1, 50, 8), clusters=clusters)
    assert (curve.i_future <= np.minimum(curve.i_past, joint.information) + 1e-12).all()
    # No point of the curve may beat another at that other's own beta.
    crossed = curve.i_past.values - curve.beta.values[:, None] * curve.i_future.values
    assert (objective(curve) <= crossed.min(axis=1) + 1e-4).all()
    assert curve.encoder.sum("code").values == approx(1)
    weights = joint.prior @ curve.encoder.values
    assert weights[..., None] * curve.decoder.values == approx(
        curve.encoder.values.mT @ joint.table
    )
    assert ((weights > 0).sum(axis=1) == curve.codes).all()


@settings(max_examples=8)
@given(seeds, st.sampled_from([2, 3, 9]), st.sampled_from([2.5, 4, 20]))
def test_no_worse_than_many_plain_random_starts(seed, clusters, beta):
    joint = DiscreteJoint(random_table(seed))
    channel = joint.table / joint.prior[:, None]
    encoders = np.random.default_rng(seed).dirichlet(np.full(clusters, 0.3), (60, 9))
    for _ in range(400):
        table = encoders.mT @ joint.table + 1e-200
        weights = table.sum(axis=-1, keepdims=True)
        logits = np.log(weights) + beta * np.log(table / weights) @ channel.T
        encoders = np.exp(logits - logits.max(axis=1, keepdims=True)).mT
        encoders /= encoders.sum(axis=-1, keepdims=True)
    best = objective(evaluate(encoders, joint).assign(beta=beta)).min()
    assert objective(bottleneck(joint, beta=beta, clusters=clusters)) < best + 1e-4


@given(seeds, st.sampled_from([None, 3]))
def test_budgets_are_met_and_lie_on_the_curve(seed, clusters):
    joint = DiscreteJoint(random_table(seed))
    by_beta = bottleneck(joint, beta=[3, 6], clusters=clusters)
    budgets = [*by_beta.i_past.values, 0.05]
    curve = bottleneck(joint, i_past=budgets, clusters=clusters)
    spent = evaluate(curve.encoder, joint).i_past.values
    assert spent == approx(budgets, abs=1e-7) or (
        clusters and (spent < np.add(budgets, 1e-7)).all()
    )
    assert (curve.i_future[:2] >= by_beta.i_future - 3e-5).all()
    assert curve.codes.max() <= (clusters or np.inf)


@pytest.mark.parametrize(
    "table",
    [
        [[0, 11, 0, 2], [44, 12, 26, 8], [1, 0, 8, 9], [1, 1, 11, 15], [11, 1, 39, 0]],
        [[8, 4, 5], [2, 3, 0], [3, 7, 7], [8, 4, 5]],
    ],
)
def test_a_larger_budget_never_predicts_less(table):
    assert (np.diff(bottleneck(DiscreteJoint(table), clusters=2).i_future) > -1e-5).all()


def test_budgets_are_met_exactly_by_few_clusters_on_ordered_states():
    curve = bottleneck(
        DiscreteJoint(cases.table("wright_fisher_lag1")), i_past=[0.2, 1, 1.9], clusters=4
    )
    assert curve.i_past.values == approx([0.2, 1, 1.9], abs=1e-8)


def test_budgets_on_straight_and_flat_stretches():
    identity = DiscreteJoint(np.eye(4))
    result = evaluate(bottleneck(identity, i_past=[0.3, 1.7, 2]).encoder, identity)
    assert result.i_past.values == approx([0.3, 1.7, 2])
    assert result.i_future.values == approx([0.3, 1.7, 2], abs=1e-5)
    doubled = DiscreteJoint([[9, 1], [9, 1], [1, 9], [1, 9]])
    result = evaluate(bottleneck(doubled, i_past=[1.5, 2]).encoder, doubled)
    assert result.i_past.values == approx([1.5, 2])
    assert result.i_future.values == approx(doubled.information)


def test_the_gap_tracks_the_distance_from_the_optimum():
    joint = DiscreteJoint(cases.table("wright_fisher_lag10"))
    rough = bottleneck(joint, beta=cases.BETAS, tolerance=3e-2)
    excess = objective(rough) - cases.LOWEST["wright_fisher_lag10/101"]
    assert excess.max() > 1e-3
    assert (rough.gap > excess / 2 - 1e-6).all()
    assert bottleneck(joint, beta=[3, 30]).gap.max() < 2e-3
    assert np.isnan(bottleneck(joint, beta=3, clusters=2).gap.item())


def test_every_form_of_a_table_gives_one_answer_and_is_left_alone():
    counts = np.random.default_rng(0).integers(0, 9, (6, 5)) * 100_000_000
    expected = bottleneck(DiscreteJoint(counts.astype(float)), beta=[20, 8, 20], clusters=3)
    as_sparse = sparse.csr_matrix(counts.astype(float))
    for form in counts.astype(np.int32), counts.tolist(), pd.DataFrame(counts), as_sparse:
        curve = bottleneck(DiscreteJoint(form), beta=[20, 8, 20], clusters=3)
        xr.testing.assert_allclose(curve, expected)
    assert (as_sparse.toarray() == counts).all()
    assert expected.beta.values.tolist() == [20, 8, 20]


def test_labels_follow_the_rows():
    frame = pd.DataFrame([[9, 1], [2, 9], [5, 1]], index=["sun", "rain", "fog"])
    curve = bottleneck(DiscreteJoint(frame), beta=9)
    moved = evaluate(curve.encoder, DiscreteJoint(frame.iloc[::-1]))
    assert moved.i_future.item() == approx(curve.i_future.item())
    numbered = frame.reset_index(drop=True)
    moved = evaluate(
        bottleneck(DiscreteJoint(numbered), beta=9).encoder, DiscreteJoint(numbered.loc[[2, 0, 1]])
    )
    assert moved.i_future.item() == approx(curve.i_future.item())
    with pytest.raises(ValueError, match="label their pasts differently"):
        evaluate(curve.encoder, DiscreteJoint(frame.rename({"fog": "snow"})))


@pytest.mark.parametrize("clusters", [None, 2])
@pytest.mark.parametrize(
    "table, i_past, i_future",
    [
        ([[9, 0, 1], [0, 0, 0], [1, 0, 9]], 1, SYMMETRIC.information),
        ([[1, 2, 3]], 0, 0),
        ([[1], [2]], 0, 0),
        (np.eye(2), 1, 1),
        (np.outer([1, 2, 7, 0.3], [0.1, 5, 3]), 0, 0),
    ],
)
def test_degenerate_tables(table, i_past, i_future, clusters):
    joint = DiscreteJoint(table)
    curve = bottleneck(joint, beta=[0, 1e4, np.inf], clusters=clusters)
    assert curve.i_past.values == approx([0, i_past, i_past], rel=1e-9, abs=0)
    assert curve.i_future.values == approx([0, i_future, i_future], rel=1e-9, abs=0)
    assert joint.information == approx(i_future, rel=1e-9, abs=0)
    assert curve.encoder.sum("code").values == approx(1)
    assert curve.decoder.sum("future").values == approx(1)
    assert bottleneck(joint, clusters=clusters).i_future[-1] == approx(i_future)


def test_the_rarest_states_follow_the_self_consistent_equation():
    joint = predib.WrightFisher(100, 40).joint(1)
    encoder = bottleneck(joint, i_past=0.9, clusters=2).encoder.values[0]
    assert joint.prior[0] < 1e-25
    assert encoder[0, 0] > 0.999 and encoder[-1, 1] > 0.999


@pytest.mark.parametrize(
    "table, options, message",
    [
        ([[1, np.nan]], {}, "NaN"),
        ([[1, -1]], {}, "negative"),
        ([[0, 0]], {}, "all zero"),
        ([[1, 2], [3]], {}, "regular array"),
        ([1, 2], {}, "rows and columns"),
        (np.eye(2), {"beta": -1}, "beta holds -1"),
        (np.eye(2), {"beta": np.nan}, "beta holds nan"),
        (np.eye(2), {"clusters": 0}, "clusters is 0"),
        (np.eye(2), {"i_past": 1.1}, "holds only 1"),
        (np.eye(4), {"i_past": 1.1, "clusters": 2}, "allow more clusters"),
        (np.eye(2), {"i_past": 1, "beta": 2}, "not both"),
        (sparse.eye_array(50_000), {}, "5,000,000,000, past the limit.*smaller `clusters`"),
    ],
)
def test_bad_input_is_named(table, options, message):
    with pytest.raises(ValueError, match=message):
        bottleneck(DiscreteJoint(table), **options)


def test_a_bar_shows_on_a_terminal_only(monkeypatch, capsys):
    monkeypatch.setattr("predib.progress.DELAY_SECONDS", 0)
    bottleneck(SYMMETRIC, beta=3)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    bottleneck(SYMMETRIC, beta=3)
    assert "annealing" in capsys.readouterr().err


@pytest.mark.parametrize("spread", [0.004, 0.03, 0.5])
def test_a_channel_multiplies_as_its_matrix_does_however_it_is_kept(spread):
    random, places = np.random.default_rng(0), np.linspace(0, 1, 700)
    matrix = np.exp(-(((places[:, None] - places[:650]) / spread) ** 2))
    matrix[matrix < 1e-14] = 0
    matrix = matrix[matrix.any(axis=1)]
    for rows in matrix, random.permutation(matrix), matrix * random.random(matrix.shape):
        channel = Channel(sparse.csr_array(rows))
        by_past, by_future = (random.random((3, size)) for size in rows.shape)
        prior = random.random(len(rows))
        np.testing.assert_allclose(
            channel.forward(by_past, prior), by_past * prior @ rows, atol=1e-8
        )
        np.testing.assert_allclose(channel.backward(by_future), by_future @ rows.T, atol=1e-8)


def test_the_vector_exponential_and_logarithm_are_numpys():
    powers = np.r_[np.random.default_rng(0).uniform(-700, 700, 2000), np.linspace(-1, 1, 2001)]
    assert [*map(elementary.exp, powers)] == approx(np.exp(powers), rel=1e-13, abs=0)
    values = np.r_[np.exp(powers), 1 + 1e-15, 1 - 1e-15, 1e-300, 0.5**0.5, 2**0.5]
    assert [*map(elementary.log, values)] == approx(np.log(values), rel=1e-15, abs=0)


def test_single_precision_changes_no_result_beyond_the_tolerance(monkeypatch):
    joint, betas = DiscreteJoint(cases.topics(5000, 2000, 4, 40)), [4, 30, 1e6]
    assert Problem(joint, tolerance=1e-5).channel.matrix.dtype == np.float32
    single = bottleneck(joint, beta=betas, clusters=4)
    monkeypatch.setattr(Problem, "_suits_single_precision", lambda *_: False)
    double = bottleneck(joint, beta=betas, clusters=4)
    assert single.converged.all() and (single.codes == 4).all()
    assert objective(single) / single.beta.values == approx(
        objective(double) / double.beta.values, abs=1e-5
    )
    assert evaluate(single.encoder, joint).i_future.values == approx(single.i_future, abs=1e-12)


def lumpy_line(states, masses):
    """Lumps of these masses along a line, each of which predicts little but itself."""
    places = np.linspace(0, len(masses), states)
    prior = np.take(masses, places.astype(int), mode="clip") * np.sin(np.pi * places) ** 4 + 1e-4
    channel = stats.norm.pdf(places, places[:, None], 0.1)
    return prior[:, None] * channel / channel.sum(axis=1, keepdims=True), places.astype(int)


@pytest.mark.parametrize("states", [120, 400])
@pytest.mark.parametrize("masses", [[2, 5, 3], [1, 2, 5, 2], [4, 3, 6, 1, 4]])
def test_a_cluster_on_a_lumpy_line_need_not_be_one_run(states, masses):
    table, lump = lumpy_line(states, masses)
    joint = DiscreteJoint(table)
    deals = np.array([*product([0, 1], repeat=len(masses))])
    dealt = evaluate(np.eye(2)[deals.take(lump, axis=1, mode="clip")], joint)
    is_unbroken = np.count_nonzero(np.diff(deals), axis=1) == 1
    assert dealt.i_future.max() > dealt.i_future[is_unbroken].max() + 0.02
    curve = bottleneck(joint, beta=[3, 50], clusters=2)
    for beta, found in zip(curve.beta.values, objective(curve), strict=True):
        assert found < (dealt.i_past - beta * dealt.i_future).min() + 1e-5
    random = np.random.default_rng(0)
    shuffled = DiscreteJoint(random.permutation(random.permutation(table), axis=1))
    again = bottleneck(shuffled, beta=[3, 50], clusters=2)
    assert objective(again) == approx(objective(curve), abs=1e-4)


def test_trials_on_a_coarse_table_lose_nothing(monkeypatch):
    joint, betas = predib.WrightFisher(400, 0.3, 4).joint(2), np.geomspace(1.05, 50, 8)
    scouted = bottleneck(joint, beta=betas, clusters=5)
    monkeypatch.setattr("predib.solvers.discrete.optimiser.FEWEST_CELLS", 400)
    assert objective(scouted) == approx(
        objective(bottleneck(joint, beta=betas, clusters=5)), abs=1e-4
    )
