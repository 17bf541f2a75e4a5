"""Cells against the bound: trials, repeats, unobserved time, latencies and populations."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import special

import predib
from tests import signals
from tests import simulated as sim
from tests.simulated import covers, estimate

GROUPS = {"two": [0, 1], "three": [0, 2, 4], "five": [0, 1, 2, 3, 4]}


@pytest.fixture
def random():
    return np.random.default_rng(0)


def chance(drive):
    return special.expit(2.5 * drive - 2.5)


def exact_bits(of_drive=chance):
    nodes, weights = np.polynomial.hermite_e.hermegauss(80)
    return signals.table_bits(weights[:, None] * np.c_[of_drive(nodes), 1 - of_drive(nodes)])


def fire(random, drive, **labels):
    return pd.DataFrame(
        {"time": np.flatnonzero(random.random(len(drive)) < chance(drive)) + 0.5, **labels}
    )


def shown(values, **labels):
    return pd.DataFrame({"time": np.arange(len(values)), "value": values, **labels})


def study(spikes, stimulus, **options):
    return predib.study(spikes, "spikes", stimulus=stimulus, **{"bin": 1} | options)


def test_the_retinas_exact_answers_are_a_direct_integrals():
    retina = predib.Retina(angles=[0])
    r = predib.Oscillator(0.5).joint(0.75).modes.predictable[0]
    nodes, weights = np.polynomial.hermite_e.hermegauss(80)
    ahead = exact_bits(
        lambda x: chance(np.sqrt(r) * x[:, None] + np.sqrt(1 - r) * nodes) @ weights / weights.sum()
    )
    assert [*retina.exact([0]).values()][:2] == approx([exact_bits(), ahead], abs=1e-4)


@pytest.mark.parametrize("latency", [0, 2])
@pytest.mark.parametrize("model", [{}, {"zeta": 0.5, "relaxation_time": 1}], ids=["own", "model"])
def test_a_retina_takes_its_exact_places_under_the_bound(latency, model):
    retina = predib.Retina(latency=latency)
    spikes, stimulus = retina.simulate(30_000)
    result = study(spikes, stimulus, bin=0.25, horizon_time=0.75, groups=GROUPS, **model)
    found = {}
    for name, cells in ({str(cell): [cell] for cell in range(5)} | GROUPS).items():
        exact, share = retina.exact(cells), estimate(result, "share_of_bound", name)
        assert share.value == approx(exact["share"], abs=0.03) and share.low <= 1
        assert estimate(result, "past_information", name).value == approx(exact["past"], rel=0.06)
        found[name] = share.value
    assert found["0"] > found["1"] > found["2"] > found["3"] > found["4"]
    pairs = np.mean([retina.exact([a, b])["past"] for a in range(5) for b in range(a)])
    assert estimate(result, "mean_past_information", "size 2").value == approx(pairs, rel=0.06)
    assert len(predib.draw(result).axes) == 5


def test_a_cell_that_sees_more_than_the_stimulus_holds_gets_no_share():
    spikes, stimulus = predib.Retina().simulate(40_000)
    result = study(spikes, stimulus[["time", "position"]], bin=0.25, draws=0)
    assert "No share of the bound is given for 0," in result.notes  # it sees the true velocity
    assert estimate(result, "share_of_bound", "1").high < 1


@pytest.mark.parametrize(
    "kernel", [[1, -1], np.hanning(12), [0] * 90 + [1]], ids=["velocity", "slow", "late"]
)
def test_the_past_is_the_whole_past(random, kernel):
    values = sim.autoregression(random, 0.6, 60_000)
    drive = np.convolve(values, kernel)[:60_000]
    result = study(fire(random, drive / drive.std()), shown(values))
    assert estimate(result, "past_information").value == approx(exact_bits(), abs=0.015)
    latency = estimate(result, "latency").value
    assert abs(latency - np.argmax(kernel)) <= 1
    assert estimate(result, "word_information", lag=-latency).lag_time == -latency


def test_a_cell_that_is_not_linear(random):
    values = sim.autoregression(random, 0.6, 60_000)
    result = study(fire(random, np.roll(np.abs(values), 4)), shown(values))
    exact = exact_bits(lambda x: chance(np.abs(x)))
    assert estimate(result, "past_information").value == approx(exact, rel=0.15)


def test_blind_cells_say_nothing(random):
    slow = np.repeat(random.normal(size=(60, 2000)), 4, axis=1)  # they fire in bursts
    spikes = pd.concat(fire(random, drive, unit=n) for n, drive in enumerate(slow))
    table = predib.summary(study(spikes, shown(sim.autoregression(random, 0.9, 8000)), draws=0))
    assert (table.low[table.quantity == "past_information"] > 0).mean() < 0.1
    assert "share_of_bound" not in table.quantity.values


def test_repeats_give_the_direct_method_however_they_are_laid_out(random):
    values = sim.autoregression(random, 0.7, 1500)
    drive = 1.5 * values * np.roll(values, 7)  # no sum of features shows this
    trials = pd.concat(fire(random, drive, trial=n) for n in range(40))
    table = pd.DataFrame({"start": 2000 * np.arange(40), "stop": 2000 * np.arange(40) + 1500})
    spaced = trials.time + 2000 * trials.trial
    played = pd.concat(shown(values).assign(time=np.arange(1500) + start) for start in table.start)
    exact = signals.table_bits(np.c_[chance(drive), 1 - chance(drive)])
    for spikes, stimulus, options in [
        (trials, shown(values), {}),
        (spaced, shown(values), {"trials": table}),
        (trials, played, {"trials": table}),
        (spaced, played, {}),
        (trials.time + 1500 * trials.trial, shown(np.tile(values, 40)), {}),
    ]:
        past = estimate(study(spikes, stimulus, lags=[0], **options), "past_information")
        assert past.value == approx(exact, abs=0.015) and past.high - past.low > 0.03


def test_a_repeated_noise_has_no_predictable_future(random):
    values = np.tile(random.normal(size=400), 100)
    table = predib.summary(
        study(fire(random, np.roll(values, 1)), shown(values), lags=[*range(1, 25)])
    )
    ahead = table[table.quantity.isin(["word_information", "future_information"])]
    assert (ahead.low > 0).mean() < 0.15
    with pytest.raises(predib.TooLittleDataError, match="repeats after 50 bins"):
        study(fire(random, values), shown(np.tile(values[:50], 800)))


def test_a_new_stimulus_in_each_trial_of_each_recording(random):
    values = sim.autoregression(random, 0.7, 2, 30, 500)
    keys = [{"session": day, "trial": n} for day in range(2) for n in range(30)]
    stimulus = pd.concat(shown(values[*key.values()], **key) for key in keys)
    spikes = pd.concat(fire(random, values[*key.values()], unit=7, **key) for key in keys)
    result = study(spikes, stimulus, lags=[0])
    for name in "0 / 7", "1 / 7":
        assert estimate(result, "past_information", name).value == approx(exact_bits(), abs=0.025)


@pytest.mark.parametrize(
    "silent", [slice(9000, 16_000), slice(22_000, None), np.arange(40_000) % 900 > 500]
)
def test_unobserved_time_is_not_silence(random, silent):
    values = sim.autoregression(random, 0.7, 40_000)
    drive = values.copy()
    drive[silent] = -99
    result = study(fire(random, drive), shown(values), lags=[0])
    assert estimate(result, "past_information").value == approx(exact_bits(), abs=0.015)


def test_silence_under_a_still_stimulus_is_asked_about(random):
    during = np.arange(20_000) % 400 < 200
    spikes, stimulus = (
        fire(random, np.where(during, 0.7, -99)),
        shown(random.normal(size=20_000) * during),
    )
    with pytest.raises(predib.InputError, match="`trials`"):
        study(spikes, stimulus)
    table = 400 * np.arange(50)[:, None] + [0, 200]
    assert estimate(study(spikes, stimulus, trials=table), "word_information", lag=0).low == 0
    assert estimate(study(spikes, stimulus, trials="none"), "word_information", lag=0).low > 0.05


def test_presentations(random):
    images = random.choice(["face", "house", "car"], 3000)
    drive = np.where((np.arange(45_000) % 15 < 5) & (np.repeat(images, 15) == "face"), 1.0, -0.2)
    stimulus = pd.DataFrame({"onset": 15 * np.arange(3000), "duration": 5, "image": images})
    result = study(fire(random, np.roll(drive, 20)), stimulus)
    chances = chance(np.array([1, -0.2, -0.2]))
    found = estimate(result, "word_information", lag=-20)
    assert covers(found, signals.table_bits(np.c_[chances, 1 - chances]))


def test_a_population_predicts_itself_with_no_stimulus(random):
    state = sim.sticky_chain(random, 2, 0.9, 40_000)
    spikes = pd.concat(fire(random, 2.0 * state, unit=n) for n in range(3))
    one = np.c_[chance(np.array([0, 2])), 1 - chance(np.array([0, 2]))]
    words = np.einsum("sa,sb,sc->sabc", one, one, one).reshape(2, -1)
    exact = signals.table_bits(words.T @ sim.sticky_table(2, 0.9**3) @ words)
    result = study(spikes, None)
    assert covers(estimate(result, "mean_internal_information", "size 3"), exact)
    assert len(predib.draw(result).axes) == 2


def test_defaults_do_not_move_with_the_recordings_length(random):
    values = sim.autoregression(random, 0.997, 300_000)
    results = [
        study(fire(random, values[:n] - 1), shown(values[:n]), bin=None) for n in (40_000, 300_000)
    ]
    assert results[0].bin == results[1].bin
