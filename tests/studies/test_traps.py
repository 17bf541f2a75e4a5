"""Real data's quirks that could give a wrong number in silence."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import predib
from predib.formats import prose
from tests import simulated as sim
from tests.simulated import covers, estimate


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_time_without_a_recording_is_not_silence(random):
    spikes, stimulus = sim.neuron(random, bins=30_000)
    result = predib.study(spikes.query("100 < time < 200"), "spikes", stimulus=stimulus, lags=-2)
    assert covers(estimate(result, "word_information"), sim.neuron_bits(-2))


@pytest.mark.parametrize("scale", [30, 1 / 30])
def test_frames_are_not_taken_for_seconds(random, scale):
    spikes, stimulus = sim.neuron(random)
    with pytest.raises(ValueError, match="`stimulus_scale`"):
        predib.study(spikes * scale, "spikes", stimulus=stimulus)


def test_a_chosen_stretch_does_not_excuse_another_clock(random):
    spikes, stimulus = sim.neuron(random)
    with pytest.raises(ValueError, match="`stimulus_scale`"):
        predib.study(spikes / 100, "spikes", stimulus=stimulus, start=0)


def test_lines_of_text_may_come_from_a_generator():
    assert prose.read_prose(line for line in ["a b", "c"]) == "a b\nc"


def test_a_periodic_stimulus_keeps_its_information(random):
    time = np.arange(30_000) / 10
    wave = np.sin(2 * np.pi * time)
    spikes = time[random.random(len(time)) < 0.3 + 0.29 * wave] + 0.05
    stimulus = pd.DataFrame({"time": time, "wave": wave})
    result = predib.study(spikes, "spikes", stimulus=stimulus, lags=[-10, -5, 0, 5, 10])
    firing = 0.3 + 0.29 * wave[:10]
    exact = predib.DiscreteJoint([firing, 1 - firing]).information
    for lag in -10, -5, 0, 5, 10:
        found = estimate(result, "word_information", lag=lag)
        assert covers(found, exact) and found.high - found.low < 0.03


def test_the_unit_is_its_id_and_not_its_quality(random):
    spikes, stimulus = sim.neuron(random)
    spikes = spikes.assign(unit_quality="good", unit_id=7)
    result = predib.study(spikes, "spikes", stimulus=stimulus, lags=-2)
    assert estimate(result, "word_information").group == "7"
    with pytest.raises(ValueError, match="could be the unit; say which"):
        predib.study(spikes.rename(columns={"unit_id": "unit_no"}), "spikes", stimulus=stimulus)


@pytest.mark.parametrize(
    "name, labels, joiner",
    [
        ("a.csv", ["walk", "rest"], "\n"),
        ("a.txt", ["walk", "rest"], "\n"),
        ("a.txt", ["-1", "1"], " "),
        ("a.txt", ["A", "a"], " "),
        ("a.txt", ["कि", "की"], " "),
    ],
)
def test_a_list_of_states_is_not_spelled_out(random, tmp_path, name, labels, joiner):
    chain = sim.sticky_chain(random, 2, 0.8, 5000)
    header = "Mouse 3\n\nstate\n" if name == "a.csv" else ""
    (tmp_path / name).write_text(header + joiner.join(np.array(labels)[chain]), encoding="utf-8")
    found, expected = (predib.study(data, "sequence") for data in (tmp_path / name, chain))
    assert found.summary_value.values == approx(expected.summary_value.values)


def test_fasta_is_one_string_of_letters(random, tmp_path):
    chain = sim.sticky_chain(random, 4, 0.5, 6000)
    lines = map("".join, np.array([*"ACGT"])[chain].reshape(-1, 60))
    (tmp_path / "a.fa").write_text("\n".join([">one made-up gene", *lines]))
    found, expected = (predib.study(data, "sequence") for data in (tmp_path / "a.fa", chain))
    assert found.summary_value.values == approx(expected.summary_value.values)


@pytest.mark.parametrize("words", [("CD4", "CD8"), ("लड़का", "लड़की")])
def test_digits_and_vowel_signs_tell_words_apart(words):
    frame = pd.DataFrame({"text": [f"the {word}" for word in words] * 20, "group": [*"ab"] * 20})
    frame.loc[:9, "group"] = None  # which is no third group
    assert estimate(predib.study(frame, "documents"), "group_agreement").value == approx(1)


def test_margins_under_any_name_are_left_out():
    counts = pd.DataFrame([[80, 20], [30, 70]], ["drug", "placebo"], ["yes", "no"])
    margins = counts.assign(Gesamt=counts.sum(axis=1))
    margins.loc["Gesamt"] = margins.sum()
    found, expected = (predib.study(data, "table") for data in (margins, counts))
    assert estimate(found, "mutual_information") == estimate(expected, "mutual_information")


def test_reporters_are_paired_by_any_columns_that_name_cells(random):
    wide = sim.reporters(random).assign(image=np.arange(250) // 50, item=np.arange(250) % 50)
    long = wide.melt(["image", "item"], var_name="channel").sample(frac=1, random_state=0)
    found = predib.study(long, "two_reporter", draws=200)
    expected = predib.study(wide, "two_reporter", columns=["cfp", "yfp"], draws=200)
    assert estimate(found, "intrinsic_noise").value == approx(
        estimate(expected, "intrinsic_noise").value
    )


def test_drift_is_timed_in_generations(random):
    reads = sim.pool_seq(random, 150)
    both = reads.assign(time=14 * reads.generation).rename(columns={"generation": "generations"})
    assert covers(estimate(predib.study(both, "alleles"), "effective_size"), 150)
    dated = reads.assign(time=pd.to_datetime(reads.pop("generation"), unit="D"))
    with pytest.raises(ValueError, match="look like dates"):
        predib.study(dated, "alleles")


def test_loci_that_have_all_fixed_give_no_size(random):
    with pytest.raises(predib.TooLittleDataError, match="may all have fixed"):
        predib.study(sim.pool_seq(random, 10, generations=(0, 100, 200)), "alleles")


@pytest.mark.parametrize(
    "data, kind, message",
    [
        ({"arm": ["a", "b"], "Y": [60, 120], "N": [40, 80]}, "table", "'N' could tally pairs"),
        (
            {"trial": [f"t{n}" for n in range(60)], "cue": [1, 2] * 30, "move": [1, 2] * 30},
            "table",
            "could be labels or counts",
        ),
        ({"dye": [1, 2] * 30, "level": range(100, 160)}, "two_reporter", "holds labels"),
        ({"no": range(60), "level": np.arange(60) ** 2}, "two_reporter", "holds labels"),
        ({"arm": ["a", "b", "c"], "x": [70, None, 9], "y": [8, 50, 60]}, "table", "is missing"),
        ("ACGT" * 1000, "sequence", "there is no file 'ACGT"),
        (["a b", None], "text", "strings with none missing"),
    ],
    ids=range(7),
)
def test_refusals(data, kind, message):
    with pytest.raises(ValueError, match=message):
        predib.study(data, kind)
