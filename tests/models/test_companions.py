from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

import predib
from predib import LinearSensor, TwoReporters, decision_density
from predib.estimation import noise
from predib.estimation.growth import growth_class
from predib.information import entropy
from predib.models import blocks

GENE = TwoReporters(repressor=4, production=30)
X = np.linspace(0.05, 3, 2001)
SENSOR = LinearSensor(beta=2, beta_prime=0.3, low=0.05)


def test_simulation_master_equation_and_exact_noise_agree():
    cells = GENE.simulate(40_000, samples=2, step=0.7)
    assert np.sqrt(noise.squared_noise(cells[1, :, :2])) == approx(GENE.noise, rel=0.02)
    assert np.corrcoef(cells[..., 2])[0, 1] == approx(np.exp(-0.7 / GENE.memory), abs=0.01)
    marginal = GENE.joint(1).prior @ GENE.encoder()
    counts = np.arange(len(marginal))
    assert marginal @ counts == approx(GENE.expression)
    assert marginal @ counts**2 / GENE.expression**2 - 1 == approx(GENE.noise[2] ** 2)
    assert np.bincount(cells[0, :, 0], minlength=len(counts)) / 40_000 == approx(
        marginal, abs=0.005
    )


def test_a_quieter_reporter_predicts_more_but_stays_under_the_bound():
    joint = GENE.joint(1)
    loud, quiet = (predib.evaluate(replace(GENE, production=p).encoder(), joint) for p in (5, 100))
    assert (
        loud.i_future
        < quiet.i_future
        < predib.bottleneck(joint, i_past=quiet.i_past).i_future.item()
    )


def test_the_bootstrap_matches_a_loop_over_draws():
    cells, random = GENE.simulate(100)[0, :, :2], np.random.default_rng(0)
    looped = np.array([noise.squared_noise(random.choice(cells, 100)) for _ in range(3000)])
    assert (stats.ks_2samp(noise.bootstrap(cells, 3000, random), looped).pvalue > 0.01).all()


def test_the_posterior_matches_the_unmarginalised_model():
    random = np.random.default_rng(0)
    cells = 1 + 0.1 * random.standard_normal((40, 1)) + 0.1 * random.standard_normal((40, 2))
    intrinsic, extrinsic, mass = noise.posterior(cells, [len(cells)] * 2)
    scaled, means = cells / cells.mean(axis=0), np.linspace(0.8, 1.2, 201)

    def evidence(i, e):
        model = stats.multivariate_normal([0, 0], e**2 + i**2 * np.eye(2))
        # Scaling each reporter fixes the mean of their difference too, which costs a factor of i.
        return np.log(i) + special.logsumexp([model.logpdf(scaled - mean).sum() for mean in means])

    expected = evidence(intrinsic[50], extrinsic[50]) - evidence(intrinsic[65], extrinsic[70])
    assert np.log(mass[50, 50] / mass[65, 70]) == approx(expected, abs=1e-6)


def test_closed_form_quadrature_and_the_stated_formula_agree():
    u = SENSOR.spread(X)
    stated = u ** (-2 * u) * np.exp((2 - 0.3) * X)
    assert SENSOR.steady_state(X) == approx(stated / np.trapezoid(stated, X), rel=1e-5)
    assert SENSOR.steady_state(X) == approx(decision_density(SENSOR.entropy, X, 2, 0.3), rel=1e-5)
    least = u**-2 * np.exp(-0.3 * X)
    assert SENSOR.least_uncertainty(X) == approx(least / np.trapezoid(least, X), rel=1e-3)


def test_fokker_planck_simulation_and_steady_state_agree():
    x, settled = SENSOR.fokker_planck(2, time=30)
    assert settled == approx(SENSOR.steady_state(x), abs=1e-3)
    states, environment = SENSOR.simulate(2, time=0.4, cells=20_000)
    x, density = SENSOR.fokker_planck(2, time=0.4)
    width = x[1] - x[0]
    assert (
        stats.kstest(
            states, lambda at: np.interp(at, x + width / 2, density.cumsum() * width)
        ).pvalue
        > 0.01
    )
    assert np.std(environment / SENSOR.spread(states)) == approx(1, abs=0.05)


def test_the_limit_of_no_gain_is_continuous():
    off = replace(SENSOR, gain=0).steady_state(X)
    assert np.diff(np.log(off)) / np.diff(X) == approx(-(2 * np.log(2) + 0.3))
    for gain in 1e-3, 1e-7, 1e-12:
        assert replace(SENSOR, gain=gain).steady_state(X) == approx(off, rel=3 * gain + 1e-13)


def test_an_unbounded_range_is_normalised():
    assert LinearSensor(1, gain=0, high=np.inf).steady_state(0.0) == approx(np.log(2))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: LinearSensor(1, low=-1), "does not exist.*negative below x = 0"),
        (lambda: LinearSensor(-1, high=np.inf).steady_state(X), "does not decay"),
        (lambda: LinearSensor(1, gain=0, bias=0.5, high=np.inf).steady_state(X), "does not decay"),
        (lambda: LinearSensor(2).least_uncertainty(X), "diverges at `low`"),
        (lambda: decision_density(np.log, [-1, 1], 1), "no density"),
    ],
)
def test_densities_that_do_not_exist_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_exact_block_information_against_enumeration():
    def coin(n):
        heads = np.array([sum(block) for block in product((0, 1), repeat=n)])
        return entropy(1 / ((n + 1) * special.comb(n, heads)))

    assert blocks.unknown_coin([3]) == approx(2 * coin(3) - coin(6))
    assert blocks.markov_chain([5], [[0.9, 0.1], [0.1, 0.9]]) == approx(
        1 - entropy(np.array([0.9, 0.1]))
    )
    first, second = np.random.default_rng(0).zipf(2, (2, 4000, 30))
    shared = np.mean([len(set(a) & set(b)) for a, b in zip(first, second, strict=True)])
    assert blocks.santa_fe([30], 0.5) == approx(shared, rel=0.02)


def test_the_three_classes_are_told_apart_only_when_the_data_can():
    lengths = 2 ** np.arange(11)
    exact = {
        "finite": blocks.markov_chain(lengths, [[0.9, 0.1], [0.2, 0.8]]),
        "logarithmic": blocks.unknown_coin(lengths),
        "power law": blocks.santa_fe(lengths, 0.3),
    }
    for name, bits in exact.items():
        assert growth_class(lengths, bits, bits) == name
        assert growth_class(lengths, bits - 0.3, bits + 0.3) == "undetermined"
        assert growth_class(lengths[:2], bits[:2], bits[:2]) == "undetermined"
