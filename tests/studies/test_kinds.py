import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import sparse

import predib
from benchmarks import cases
from predib.studies.study import summary_csv
from tests import simulated as sim
from tests.simulated import covers, estimate


@pytest.fixture
def random():
    return np.random.default_rng(1)


@pytest.fixture
def study(tmp_path):
    """Run a study, and see that its result can be stored and drawn."""

    def run(data, kind, **options):
        predib.save(result := predib.study(data, kind, **options), tmp_path / "result.nc")
        stored = predib.load(tmp_path / "result.nc")
        pd.testing.assert_frame_equal(predib.summary(stored), predib.summary(result))
        predib.draw(stored).draw_without_rendering()
        return result

    return run


def test_spikes_find_the_latency_and_lie_under_the_bound(random, study):
    spikes, stimulus = sim.neuron(random, bins=30_000)
    noise = pd.DataFrame({"time": 300 * random.random(2000), "unit": "deaf"})
    cells = pd.concat([spikes.assign(unit="$tuned$"), noise])
    in_milliseconds = stimulus.assign(time=1000 * stimulus.time + 500)
    clock = {
        "stimulus_scale": 1e-3,
        "stimulus_offset": -0.5,
        "groups": {"both": ["$tuned$", "deaf"]},
    }
    result = study(cells, "spikes", stimulus=in_milliseconds, lags=[-4, -2, 3], **clock)
    for lag in -4, -2, 3:
        assert estimate(result, "word_information", "$tuned$", lag).value == approx(
            sim.neuron_bits(lag), abs=0.005
        )
    assert estimate(result, "word_information", "deaf", -2).high < 0.001
    assert covers(estimate(result, "word_information", "both", -2), sim.neuron_bits(-2))
    past, future = (
        estimate(result, f"{side}_information", "$tuned$") for side in ("past", "future")
    )
    assert future.low < np.interp(past.value, result.i_past, result.i_future)


def test_spikes_on_another_clock_are_refused(random):
    spikes, stimulus = sim.neuron(random)
    for scale in 1000, 0.001:
        with pytest.raises(ValueError, match="`stimulus_scale`"):
            predib.study(spikes * scale, "spikes", stimulus=stimulus)


def test_cells_are_not_pooled_unasked(random):
    spikes, stimulus = sim.neuron(random)
    spikes["channel"] = random.integers(2, size=len(spikes))
    with pytest.raises(ValueError, match="'channel': this may tell units apart"):
        predib.study(spikes, "spikes", stimulus=stimulus)
    pooled = predib.study(
        spikes, "spikes", stimulus=stimulus.assign(frame=range(8000)), unit="none", lags=-2
    )
    assert covers(estimate(pooled, "word_information"), sim.neuron_bits(-2))


def test_long_words_never_overflow(random):
    spikes, stimulus = sim.neuron(random)
    with pytest.raises(predib.TooLittleDataError, match="seen only once"):
        predib.study(spikes, "spikes", stimulus=stimulus, window=200)
    result = predib.study(np.tile(np.arange(37) % 36, 200), "sequence", longest=64)
    assert estimate(result, "block_information", "all", 64).value == approx(np.log2(37), abs=0.01)


def test_drift_gives_back_its_size_despite_shallow_reads(random, study):
    reads = sim.pool_seq(random, 400, loci=4000, depth=15)
    haploid, diploid = study(reads, "alleles"), study(reads.iloc[::-1], "alleles", ploidy=2)
    assert estimate(haploid, "effective_size").value == approx(400, rel=0.08)
    assert estimate(diploid, "effective_size").value == approx(
        estimate(haploid, "effective_size").value / 2
    )
    assert estimate(diploid, "effective_size").unit == "diploid individuals"
    assert (np.diff(haploid.frequency_class[haploid.prior > 0]) >= 0).all()
    assert (np.diff(haploid.i_future) < 0).all() and (haploid.i_future < haploid.information).all()


def test_no_drift_gives_a_lower_limit(random, study):
    result = study(sim.pool_seq(random, 10**9), "alleles")
    assert estimate(result, "effective_size").high == np.inf and "lower limit" in result.notes


def test_histograms(random, study):
    assert covers(estimate(study(sim.bottles(random, 24, 2000), "alleles"), "effective_size"), 24)


def test_pairs_and_their_count_matrix_agree(random, study, tmp_path):
    pairs = sim.pairs(random, np.kron(sim.sticky_table(2, 0.8), np.full((3, 2), 1 / 6)), 2000)
    pairs = pairs.replace({"p0": "=SUM(A1)", "p1": "NA", "p2": "007"})
    pairs.to_csv(tmp_path / "pairs.csv", index=False)
    pd.crosstab(pairs.past, pairs.future, margins=True).to_csv(tmp_path / "matrix.csv")
    counted = pairs.value_counts().reset_index()
    forms = (
        tmp_path / "pairs.csv",
        tmp_path / "matrix.csv",
        pd.crosstab(pairs.past, pairs.future),
        counted,
    )
    results = [study(form, "table", clusters=2) for form in forms]
    assert len({estimate(result, "mutual_information") for result in results}) == 1
    clusters = results[0].cluster
    assert len(set(clusters.sel(past=["=SUM(A1)", "NA", "007"]).values)) == 1
    assert clusters.sel(past="p3") != clusters.sel(past="NA")
    assert "cluster,'=SUM(A1)," in summary_csv(results[0])


def test_numbers_that_could_be_labels_or_counts(random, tmp_path):
    first = random.integers(5, size=500)
    pairs = pd.DataFrame({"a": first, "b": first % 2})
    pairs.to_csv(tmp_path / "indexed.csv")
    pairs.value_counts().reset_index().to_csv(tmp_path / "tally.csv")
    doses = pd.crosstab(pairs.a, pairs.b).set_axis(["dead", "alive"], axis=1).reset_index()
    for ambiguous in tmp_path / "indexed.csv", doses:
        with pytest.raises(ValueError, match="could be labels or counts"):
            predib.study(ambiguous, "table")
    results = [
        predib.study(tmp_path / "indexed.csv", "table", columns=["a", "b"]),
        predib.study(doses, "table", row_names=True),
        *(
            predib.study(form, "table")
            for form in (pairs, tmp_path / "tally.csv", pd.crosstab(pairs.a, pairs.b))
        ),
    ]
    expected = predib.DiscreteJoint(pd.crosstab(pairs.a, pairs.b)).information
    assert [estimate(result, "raw_information").value for result in results] == approx(
        [expected] * 5
    )


def test_independent_labels_have_no_curve(random, study):
    result = study(sim.pairs(random, sim.sticky_table(16, 0), 200), "table")
    assert (
        estimate(result, "raw_information").value > 0.7
        and estimate(result, "mutual_information").low == 0
    )
    assert result.i_future.max() < 0.15 < 1 < result.i_future_in_sample.max()


def test_a_large_alphabet_counts_only_what_occurs(random, study):
    labels = random.integers(3000, size=60_000)
    result = study(pd.DataFrame({"a": labels, "b": labels // 2}), "table", columns=["a", "b"])
    assert estimate(result, "mutual_information").value == approx(np.log2(1500), abs=0.01)


def test_two_reporters_wide_and_long(random, study):
    wide = pd.concat(
        [
            sim.reporters(random).assign(strain="a"),
            sim.reporters(random, intrinsic=0.5).assign(strain="b"),
        ]
    )
    long = wide.melt("strain", var_name="fluorophore", value_name="intensity")
    first, second = (study(form, "two_reporter", draws=2000) for form in (wide, long))
    pd.testing.assert_frame_equal(predib.summary(first), predib.summary(second))
    assert (wide.cfp < 0).any() and estimate(first, "rows_used").value == 500
    scaled = wide[wide.strain == "b"][["cfp", "yfp"]].pipe(lambda own: own / own.mean())
    assert estimate(first, "intrinsic_noise", "b").value ** 2 == approx(
        ((scaled.cfp - scaled.yfp) ** 2).mean() / 2
    )
    assert estimate(first, "extrinsic_noise", "b").value ** 2 == approx(
        (scaled.cfp * scaled.yfp).mean() - 1
    )
    assert covers(estimate(first, "intrinsic_difference", "b minus a"), 0.4)
    assert covers(estimate(first, "posterior_extrinsic", "a"), 0.15)
    with pytest.raises(ValueError, match="unequal lengths"):
        predib.study(long.iloc[1:], "two_reporter")
    with pytest.raises(ValueError, match="unequal lengths, 500 and 490"):
        predib.study(
            wide.assign(yfp=np.where(np.arange(500) < 490, wide.yfp, np.nan)), "two_reporter"
        )


def test_a_negative_covariance_is_reported(random, study):
    swing = random.standard_normal(200)
    cells = np.c_[10 + swing, 10 - swing] + 0.1 * random.standard_normal((200, 2))
    result = study(cells, "two_reporter", draws=1000)
    assert estimate(result, "extrinsic_noise").high < 0 and "negative covariance" in result.notes
    assert predib.summary(result).value.notna().all()


def test_many_groups_give_noise_against_expression(random, study):
    cells = [(sim.reporters(random, 50) * level).assign(condition=level) for level in range(1, 7)]
    figure = predib.draw(study(pd.concat(cells), "two_reporter", draws=200))
    assert figure.axes[1].get_xlabel() == "mean intensity"


def grammar(random, sentences):
    classes = {
        "DET": "the a this",
        "NOUN": "cat dog bird ship whale",
        "VERB": "sees eats likes hears",
    }
    return [
        [(random.choice(classes[tag].split()), tag) for tag in ("DET", "NOUN", "VERB")]
        + [(".", "PUNCT")]
        for _ in range(sentences)
    ]


def test_words_cluster_into_parts_of_speech(random, study, tmp_path):
    sentences = grammar(random, 500)
    rows = [
        ['# text = #"', "1-2\tx" + "\t_" * 8]
        + [
            f"{at}\t{word}\t_\t{tag}\t_\t_\t{0 if tag == 'VERB' else 3}\t_\t_\t_"
            for at, (word, tag) in enumerate(s, 1)
        ]
        for s in sentences
    ]
    (tmp_path / "toy.conllu").write_text("\n\n".join(map("\n".join, rows)))
    tagged = study(tmp_path / "toy.conllu", "text", clusters=4)
    assert estimate(tagged, "tag_agreement", "held out").value == approx(1)
    assert estimate(tagged, "tag_agreement", "shuffled").value < 0.6
    plain = study(
        [" ".join(word for word, _ in sentence) for sentence in sentences], "text", clusters=4
    )
    assert {"a", "the", "this"} in [set(line.split()) for line in plain.word_words.values]


def test_documents_from_a_folder_a_table_and_a_matrix(random, study, tmp_path):
    topics = {"sea": ["whale", "ship", "sail", "the"], "land": ["horse", "plough", "field", "the"]}
    texts = [
        (name, " ".join(random.choice(words, 20)))
        for name, words in topics.items()
        for _ in range(8)
    ]
    for index, (name, text) in enumerate(texts):
        (tmp_path / "corpus" / name).mkdir(parents=True, exist_ok=True)
        (tmp_path / "corpus" / name / f"{index}.txt").write_text(text)
    pd.DataFrame(texts, columns=["group", "text"]).to_csv(tmp_path / "corpus.csv", index=False)
    for source in "corpus", "corpus.csv":
        result = study(tmp_path / source, "documents")
        assert estimate(result, "group_agreement").value == approx(1)
        assert {"whale", "ship", "sail"} in [
            set(line.split()[:3]) for line in result.word_words.values
        ]
    sparse.save_npz(tmp_path / "counts.npz", cases.topics(90, 300, 3, 200))
    assert study(tmp_path / "counts.npz", "documents", clusters=3).word_share.min() > 0.2


def test_a_sequence_stops_where_its_data_do(random, study):
    result = study(sim.sticky_chain(random, 2, 0.6, 100_000), "sequence")
    table = predib.summary(result).query("quantity == 'block_information'")
    truth = predib.DiscreteJoint(sim.sticky_table(2, 0.6)).information
    assert table.query("group == 'all'").value.values == approx(truth, abs=0.03)
    assert 6 <= table.lag.max() <= 12 and "stop at length" in result.notes
    assert (table.query("group == 'shuffled'").low < 1e-3).all()
    assert result.growth_class == "finite"
    assert (
        predib.study(sim.sticky_chain(random, 20, 0.6, 5000), "sequence").growth_class
        == "undetermined"
    )


@pytest.mark.parametrize(
    "data, kind, options, message",
    [
        (
            {"a": [0.51, 0.7, 0.1], "b": [1, 2, 3]},
            "table",
            {},
            "row 0, column 'a': 0.51 is a float.*bin",
        ),
        (np.array([[0.4, 0.1], [0.1, 0.4]]), "table", {}, "row 0, column '1': this is no count"),
        ({"a": list("abc"), "b": list("abc")}, "table", {}, "too little data"),
        (
            {"a": range(99), "b": range(99)},
            "table",
            {},
            "100% of the samples are pairs seen only once",
        ),
        (
            {"generation": [0, 1], "count": [5, 1], "depth": [4, 4]},
            "alleles",
            {},
            "row 0.*passes the depth",
        ),
        (
            {"generation": [0, 0], "count": [1, 2], "depth": [4, 4]},
            "alleles",
            {},
            "duplicate generation",
        ),
        (
            {"generation": [0, 5], "count": [1, 2], "depth": [4, 4]},
            "alleles",
            {},
            "too little data",
        ),
        (np.ones((5, 2)), "two_reporter", {}, "too little data"),
        (["a few words"], "text", {}, "too little data"),
        (list("abcab"), "sequence", {}, "too little data"),
        ([1], "spikes", {}, "too little data"),
        ([1], "movie", {}, "kind is 'movie', but should be one of trajectory"),
    ],
)
def test_refusals(data, kind, options, message):
    with pytest.raises(ValueError, match=message):
        predib.study(data, kind, **options)
