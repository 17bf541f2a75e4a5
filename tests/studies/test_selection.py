"""Selection and drift from allele counts, against exact likelihoods and simulated truths."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, stats

import predib
from predib.estimation.selection import Model, Samples, false_discovery_rates
from tests import simulated as sim
from tests.simulated import covers, estimate

TIMES = range(0, 61, 10)


@pytest.fixture
def random():
    return np.random.default_rng(0)


def exact_log_likelihood(counts, depth, gap, size, selection):
    """By the forward algorithm on every state, given each series' first sample."""
    x = np.arange(size + 1) / size
    step = stats.binom.pmf(
        np.arange(size + 1), size, (x * (1 + selection) / (1 + selection * x))[:, None]
    )
    moves, seen = np.linalg.matrix_power(step, gap), stats.binom.pmf(counts[..., None], depth, x)
    belief = seen[0] * np.diff(stats.beta.cdf(np.r_[0, x[1:] - 0.5 / size, 1], 0.5, 0.5))
    belief /= belief.sum(axis=1, keepdims=True)
    for own in seen[1:]:
        belief = belief @ moves * own
    return np.log(belief.sum(axis=1)).sum()


@pytest.mark.parametrize("size, selection", [(20, 0), (30, 0.1), (60, -0.05), (100, 0.2)])
def test_the_fit_matches_an_exact_hidden_markov_model(random, size, selection):
    data = sim.evolving(
        random, size, selection, range(0, 31, 5), replicates=30, depth=60, start=0.4
    )
    counts = data["count"].to_numpy().reshape(7, 30)

    def best(size):
        return optimize.minimize_scalar(
            lambda s: -exact_log_likelihood(counts, 60, 5, size, s), bounds=(-0.4, 0.6)
        )

    fits = {
        each: best(each) for each in np.unique(np.geomspace(size / 2, 2 * size, 21).astype(int))
    }
    exact_size = min(fits, key=lambda each: fits[each].fun)
    result = predib.study(data, "alleles", pool="none", mutation=0)
    found = estimate(result, "selection")
    assert found.value == approx(fits[exact_size].x, abs=(found.high - found.low) / 8)
    assert estimate(result, "effective_size").value == approx(exact_size, rel=0.12)

    gaps = np.tile([-1.0, *[5] * 6], 30)
    samples = Samples(
        counts.T.reshape(1, -1) * 1.0, np.full((1, 210), 60.0), gaps, np.ones((1, 210))
    )
    trials = found.value + np.array([-1, 0, 1]) * (found.high - found.value)
    ours = samples.log_likelihoods(np.log1p(trials), Model(1 / size))[0]
    exact = np.array([exact_log_likelihood(counts, 60, 5, size, each) for each in trials])
    assert np.diff(ours, 2) == approx(np.diff(exact, 2), rel=0.15)


def test_a_huge_population_under_selection_is_not_a_small_one(random):
    result = predib.study(sim.evolving(random, 10**6, 0.05, TIMES), "alleles")
    assert estimate(result, "selection").value == approx(0.05, abs=0.001)
    assert estimate(result, "effective_size").low > 20_000
    assert len(predib.draw(result).axes) >= 4


def test_one_trajectory_is_enough_and_takes_its_place_on_the_map(random):
    result = predib.study(sim.evolving(random, 300, 0.06, range(0, 61, 5), replicates=1), "alleles")
    assert covers(estimate(result, "selection"), 0.06)
    assert 100 < estimate(result, "effective_size").value < 900  # twelve steps fix it so loosely
    assert 5 < estimate(result, "n_s").value < 60
    assert predib.draw(result).axes[-2].get_title() == "the paper's map"


@pytest.mark.parametrize("dominance", [0, 1])
def test_dominance(random, dominance):
    data = sim.evolving(random, 5000, 0.03, range(0, 121, 10), dominance=dominance)
    found = estimate(predib.study(data, "alleles", dominance=dominance), "selection")
    assert found.value == approx(0.03, rel=0.06)


def test_mutation_is_given_or_fitted(random):
    data = sim.evolving(random, 2000, 0.02, range(0, 401, 20), start=0.02, mutation=0.004)
    assert covers(estimate(predib.study(data, "alleles", mutation=0.004), "selection"), 0.02)
    result = predib.study(data, "alleles")
    assert estimate(result, "mutation_rate").value == approx(0.004, rel=0.25)
    assert estimate(result, "selection").value == approx(0.02, rel=0.25)


def test_a_few_sweeps_are_found_and_leave_the_size_alone(random):
    selection = np.where(np.arange(3000) % 25 == 7, 0.12, 0)
    data = sim.evolving(random, 500, selection, (0, 10, 20, 40), 3000, 3, depth=80)
    result = predib.study(data.assign(chromosome=data.locus // 1000), "alleles")
    assert estimate(result, "effective_size").value == approx(500, rel=0.06)
    is_called = result.false_discovery_rate.values <= 0.05
    assert is_called[selection > 0].all() and (selection[is_called] == 0).mean() < 0.12
    assert np.median(result.selection[selection > 0]) == approx(0.12, rel=0.06)
    assert covers(estimate(result, "selection", "1:1007"), 0.12)
    assert predib.draw(result).axes[1].get_title().startswith(f"{is_called.sum()} selected")


def test_false_discovery_rates_are_benjamini_and_hochbergs(random):
    chances = random.random(200) ** 3
    assert false_discovery_rates(chances) == approx(stats.false_discovery_control(chances))


@pytest.mark.parametrize("loci, replicates", [(5000, 2), (1, 60)])
def test_a_small_pool_is_fitted(random, loci, replicates):
    data = sim.evolving(random, 1000, 0, range(0, 41, 10), loci, replicates, depth=200, pool=50)
    result = predib.study(data, "alleles")
    assert covers(estimate(result, "effective_size"), 1000)
    assert covers(estimate(result, "pool_size"), 50)


def test_with_two_times_the_pool_is_asked_for(random):
    data = sim.evolving(random, 1000, 0, (0, 20), 5000, 1, depth=100, pool=50)
    with pytest.raises(predib.InputError, match="`pool`"):
        predib.study(data, "alleles")
    assert covers(estimate(predib.study(data, "alleles", pool=50), "effective_size"), 1000)


@pytest.mark.parametrize(
    "is_called", [lambda rows: rows["count"] >= 3, lambda rows: rows["count"] > 0.05 * rows.depth]
)
def test_rows_left_out_below_a_threshold_are_censored(random, is_called):
    data = sim.evolving(random, 150, 0, range(0, 41, 10), 3000, 1, depth=200, start=0.12)
    result = predib.study(data[is_called], "alleles")
    assert estimate(result, "effective_size").value == approx(150, rel=0.07)
    assert "absent where" in result.notes
    assert (
        "absent where" not in predib.study(data.sample(frac=0.8, random_state=0), "alleles").notes
    )


def test_lineages_by_date(random):
    days, advantages = np.arange(0, 140, 7), {"old": 0, "mild": 0.02, "new": 0.09, "fading": -0.05}
    odds = np.array([1, 0.1, 0.0005, 0.5]) * np.exp(np.outer(days, [*advantages.values()]))
    counts = random.multinomial(800, odds / odds.sum(axis=1, keepdims=True))
    dates = pd.Index(np.datetime64("2021-01-04") + days, name="date")
    table = (
        pd.DataFrame(counts, dates, pd.Index(advantages, name="variant")).stack().rename("count")
    )
    table = table[table > 0].reset_index().astype({"date": str})
    result = predib.study(table, "alleles", reference="old", per="week")
    for name in "mild", "new", "fading":
        found = estimate(result, "selection", name)
        assert covers(found, 7 * advantages[name]) and found.high - found.low < 0.2
    assert found.unit == "per week" and "effective_size" not in result.summary_quantity
    one_each = table.loc[table.index.repeat(table.pop("count"))]
    again = predib.study(one_each, "alleles", reference="old", per="week", generation_time=5)
    assert estimate(again, "selection", "new").value == approx(
        estimate(result, "selection", "new").value, rel=0.02
    )
    assert estimate(again, "effective_size").low > 1000
    assert len(predib.draw(result).axes) == 2


def test_histograms_give_selection(random):
    data = sim.evolving(random, 30, 0.05, range(12), replicates=1000, depth=30, start=0.5)
    histograms = pd.crosstab(data.generation, data["count"]).reindex(
        columns=range(31), fill_value=0
    )
    assert estimate(predib.study(histograms.reset_index(), "alleles"), "selection").value == approx(
        0.05, abs=0.012
    )
