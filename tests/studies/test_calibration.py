"""Intervals must cover the truth in 90 to 99% of 200 data sets. Add `-n 0 -s` to see the shares."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import predib
from predib.estimation import noise
from tests import signals
from tests import simulated as sim

pytestmark = pytest.mark.calibration
DATA_SETS = 200
FOLDED = signals.folded_path(np.random.default_rng(0), 1)[1]
OSCILLATOR = predib.Oscillator(0.5)


def trajectory(make, truth, lag=1, quantity="predictive_information", **options):
    return lambda r: (
        predib.study(make(r), "trajectory", lags=[lag], windows=[1], **options),
        quantity,
        truth,
    )


def spikes(lag, truth):
    def study(random):
        times, stimulus = sim.neuron(random)
        return (
            predib.study(times, "spikes", stimulus=stimulus, lags=[lag]),
            "word_information",
            truth,
        )

    return study


def alleles(make, size):
    return lambda random: (predib.study(make(random, size), "alleles"), "effective_size", size)


def table(joint, count):
    truth = predib.DiscreteJoint(joint).information
    return lambda r: (
        predib.study(sim.pairs(r, joint, count), "table"),
        "mutual_information",
        truth,
    )


def two_reporter(quantity, truth):
    return lambda r: (predib.study(sim.reporters(r), "two_reporter", draws=4000), quantity, truth)


def oscillator_path(random):
    return OSCILLATOR.sample(5000, 0.25, seed=random)


CASES = {
    "trajectory: one track": trajectory(
        lambda r: sim.autoregression(r, 0.9, 3000), sim.autoregression_bits(0.9, 1)
    ),
    "trajectory: faint, window 2": trajectory(
        lambda r: sim.autoregression(r, 0.9, 3000),
        sim.autoregression_bits(0.9, 15),
        lag=15,
        window=2,
    ),
    "trajectory: 100 tracks of 40": trajectory(
        lambda r: sim.tracks(sim.autoregression(r, 0.6, 100, 40)), sim.autoregression_bits(0.6, 1)
    ),
    "trajectory: 500 tracks, hardly longer than their memory": trajectory(
        lambda r: sim.tracks(sim.autoregression(r, 0.8, 500, 20)), sim.autoregression_bits(0.8, 1)
    ),
    "trajectory: oscillator": trajectory(oscillator_path, OSCILLATOR.joint(1).information, lag=4),
    "trajectory: a folding map": trajectory(lambda r: signals.folded_path(r, 10_000)[0], FOLDED),
    "trajectory: its zeta": trajectory(lambda r: oscillator_path(r)[:, 0], 0.5, quantity="zeta"),
    "spikes: past": spikes(-2, sim.neuron_bits(-2)),
    "spikes: future": spikes(3, sim.neuron_bits(3)),
    "alleles: reads": alleles(sim.pool_seq, 150),
    "alleles: 30 loci": alleles(lambda r, size: sim.pool_seq(r, size, loci=30, replicates=1), 60),
    "alleles: histograms": alleles(sim.bottles, 20),
    "alleles: sampled histograms": alleles(lambda r, size: sim.bottles(r, size, census=16), 40),
    "table: 4 x 4": table(sim.sticky_table(4, 0.5), 500),
    "table: 16 x 16, 200 samples": table(sim.sticky_table(16, 0.5), 200),
    "two_reporter: intrinsic": two_reporter("intrinsic_noise", 0.1),
    "two_reporter: extrinsic": two_reporter("extrinsic_noise", 0.15),
    "sequence": lambda r: (
        predib.study(sim.sticky_chain(r, 3, 0.6, 3000), "sequence", longest=1),
        "block_information",
        predib.DiscreteJoint(sim.sticky_table(3, 0.6)).information,
    ),
}
# An interval that stops at 0 can miss 0 on one side only, so these have no upper limit.
NULLS = {
    "white noise": trajectory(lambda r: r.standard_normal((1000, 2)), 0, window=2),
    "heavy-tailed noise": trajectory(lambda r: r.standard_t(1.5, 3000), 0),
    "heavy-tailed noise, 2 columns": trajectory(lambda r: r.standard_cauchy((3000, 2)), 0),
    "white noise in tracks of 12": trajectory(
        lambda r: sim.tracks(r.standard_normal((200, 12))), 0
    ),
    "a random walk": trajectory(lambda r: r.standard_normal((2000, 2)).cumsum(axis=0), 0),
    "blurred walks in tracks of 20": trajectory(
        lambda r: sim.tracks(
            r.standard_normal((100, 20)).cumsum(axis=1) + 0.5 * r.standard_normal((100, 20))
        ),
        0,
    ),
    "independent labels": table(sim.sticky_table(16, 0), 200),
}


@pytest.mark.parametrize("name", CASES | NULLS)
def test_coverage(name):
    hits = 0
    for seed in range(DATA_SETS):
        result, quantity, truth = (CASES | NULLS)[name](np.random.default_rng(seed))
        table = predib.summary(result)
        table = table[table.quantity == quantity]
        # Where both readings are given, the truth is about a walk's displacements.
        hits += len(table) and sim.covers(table.iloc[-1 if "walk" in name else 0], truth)
    print(f"\n{name}: {hits / DATA_SETS:.1%}")
    assert 0.9 <= hits / DATA_SETS <= (1 if name in NULLS else 0.99)


@pytest.mark.parametrize("repressor", [1.5, 6])
def test_the_posteriors_region_covers_skewed_cells(repressor):
    model, inside = predib.TwoReporters(repressor, 200), []
    for seed in range(5 * DATA_SETS):
        cells = model.simulate(1000, seed=seed)[0, :, :2]
        *grids, mass = noise.posterior(cells, noise.normal_equivalents(cells))
        nearest = tuple(
            abs(grid - exact).argmin() for grid, exact in zip(grids, model.noise, strict=False)
        )
        inside.append(mass[mass > mass[nearest]].sum() < 0.95)
    print(f"covered: {np.mean(inside):.1%}")
    assert 0.9 <= np.mean(inside) <= 0.99


@pytest.mark.parametrize(
    "name", ["fold", "parabola", "volatility", "angle", "heavy tails", "bursts"]
)
def test_coverage_of_nonlinear_pairs(name):
    hits = []
    for seed in range(1000, 1000 + DATA_SETS):
        past, future, exact = signals.FAMILY[name](np.random.default_rng(seed), 10_000)
        low, high = predib.SampleJoint(past, future).interval
        hits.append(low <= exact <= high)
    print(f"\n{name}: {np.mean(hits):.1%}")
    assert 0.9 <= np.mean(hits) <= 0.99


@pytest.mark.parametrize("replicates", [3, 5, 20])
def test_experiments(replicates):
    """Each animal has its own extrinsic noise. Condition b is as a, and c is 1 s.d. above."""
    covered, false, found, oracle = [], [], [], []
    for seed in range(DATA_SETS):
        random = np.random.default_rng(seed)
        noises = random.normal([[0.2], [0.2], [0.23]], 0.03, (3, replicates))
        data = {
            name: [predib.ReporterPairs(sim.reporters(random, 400, 0.05, each)) for each in own]
            for name, own in zip("abc", noises, strict=True)
        }
        result = predib.study(data, "two_reporter", draws=200, control="a")
        covered.append(sim.covers(sim.estimate(result, "extrinsic_noise", "a"), 0.2))
        for name, calls in ("b", false), ("c", found):
            calls.append(
                not sim.covers(sim.estimate(result, "extrinsic_difference", f"{name} minus a"), 0)
            )
        oracle.append(stats.ttest_ind(noises[2], noises[0], equal_var=False).pvalue < 0.05)
    shares = np.mean([covered, false, found, oracle], axis=1)
    print(f"\n{replicates}: covered, called different, found, and found by a t-test: {shares}")
    assert 0.9 <= shares[0] <= 0.99 and shares[1] <= 0.08 and abs(shares[2] - shares[3]) < 0.08


def test_coverage_over_three_unlike_tracks():
    hits, grid = [], np.linspace(0.6, 0.92, 1001)
    for seed in range(DATA_SETS):
        random = np.random.default_rng(seed)
        animals = [sim.autoregression(random, each, 2000) for each in random.choice(grid, 3)]
        data = {"all": [pd.DataFrame({"x": each}) for each in animals]}
        row = sim.estimate(predib.study(data, "trajectory", lags=[1]), "predictive_information")
        hits.append(sim.covers(row, signals.bits(grid).mean()))
    print(f"\nthree animals: {np.mean(hits):.1%}")
    assert 0.9 <= np.mean(hits) <= 0.99


def test_coverage_of_a_retinas_shares():
    retina, groups = predib.Retina(), {"two": [0, 1], "three": [0, 2, 4], "five": [*range(5)]}
    exact = {
        name: retina.exact(cells)["share"]
        for name, cells in ({"0": [0], "2": [2], "4": [4]} | groups).items()
    }
    hits = []
    for seed in range(1000, 1000 + DATA_SETS):
        spikes, stimulus = retina.simulate(30_000, seed)
        options = {"bin": retina.step, "groups": groups, "draws": 0, "lags": [0]}
        result = predib.study(spikes, "spikes", stimulus=stimulus, **options)
        table = predib.summary(result).query("quantity == 'share_of_bound'").set_index("group")
        hits.append(
            [name in table.index and sim.covers(table.loc[name], exact[name]) for name in exact]
        )
    print(f"\nshares of {[*exact]}: {(covered := np.mean(hits, axis=0))}")
    assert (covered >= 0.9).all() and (covered <= 0.99).all()


POPULATIONS = {
    f"n_s {n_s}, depth {depth}": (500, n_s, depth, 6, 60)
    for n_s in (0, 5, 50)
    for depth in (50, 2000)
} | {"with fixation": (50, 5, 200, 10, 120), "one trajectory": (1000, 20, 500, 1, 100)}


@pytest.mark.parametrize("name", POPULATIONS)
def test_coverage_of_selection_and_size(name):
    """With no selection, an interval that misses 0 is a false finding."""
    (size, n_s, depth, replicates, last), hits = POPULATIONS[name], []
    for seed in range(1000, 1000 + DATA_SETS):
        design = range(0, last + 1, 10), 1, replicates, depth
        result = predib.study(
            sim.evolving(np.random.default_rng(seed), size, n_s / size, *design), "alleles"
        )
        truths = {"selection": n_s / size, "effective_size": size}
        hits.append([sim.covers(sim.estimate(result, key), truth) for key, truth in truths.items()])
    print(f"\n{name}: selection and size {(covered := np.mean(hits, axis=0))}")
    assert (covered >= (0.9 if n_s else 0.92, 0.9)).all() and (covered <= 0.99).all()


def test_neutral_genomes_seldom_show_selection():
    genomes = (sim.pool_seq(np.random.default_rng(seed), 150) for seed in range(DATA_SETS))
    found = [
        sim.estimate(predib.study(each, "alleles"), "selected_loci").value > 0 for each in genomes
    ]
    print(f"\nneutral genomes with a selected locus: {np.mean(found):.1%}")
    assert np.mean(found) <= 0.08


def test_a_pool_too_faint_to_fit_still_widens_the_sizes_interval():
    design = 500, 0, range(0, 61, 20), 40, 1, 200
    genomes = (
        sim.evolving(np.random.default_rng(seed), *design, pool=150, start=0.5)
        for seed in range(1000, 1000 + DATA_SETS)
    )
    sizes = [sim.estimate(predib.study(each, "alleles"), "effective_size") for each in genomes]
    print(f"\nfaint pool: {(covered := np.mean([sim.covers(each, 500) for each in sizes])):.1%}")
    assert 0.9 <= covered <= 0.99
