"""Conditions and replicates, from columns, files and sample sheets."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import predib
from tests import simulated as sim
from tests.simulated import covers, estimate

INFORMATION = "predictive_information"
MEMORIES = {"wt": (0.6, 0.65, 0.7), "ko": (0.85, 0.88, 0.9)}


def animals():
    random = np.random.default_rng(0)
    return {
        (genotype, f"{genotype}_{number}"): pd.DataFrame(
            {"frame": range(2000), "x": sim.autoregression(random, memory, 2000).round(5)}
        )
        for genotype, memories in MEMORIES.items()
        for number, memory in enumerate(memories, 1)
    }


def study(data, **options):
    return predib.study(data, "trajectory", lags=[1], **options)


def one_table(*names):
    return pd.concat(animals(), names=[*names, None]).reset_index([0, 1])


def test_means_and_differences_are_students_and_welchs():
    result = study(one_table("genotype", "mouse"))
    values = {
        name: [
            estimate(study(table), INFORMATION).value
            for (own, _), table in animals().items()
            if own == name
        ]
        for name in MEMORIES
    }
    assert estimate(result, f"replicate_{INFORMATION}", "wt / wt_2").value == approx(
        values["wt"][1]
    )
    mean = estimate(result, INFORMATION, "ko")
    assert (mean.low, mean.high) == approx(stats.ttest_1samp(values["ko"], 0).confidence_interval())
    difference = next(predib.summary(result).itertuples())
    assert (difference.quantity, difference.group) == (f"{INFORMATION}_difference", "ko minus wt")
    welch = stats.ttest_ind(values["ko"], values["wt"], equal_var=False).confidence_interval()
    assert (difference.low, difference.high) == approx(welch)


def test_every_way_to_give_an_experiment_agrees(tmp_path):
    for (genotype, name), table in animals().items():
        for path in (
            tmp_path / "nested" / genotype / f"{name}.csv",
            tmp_path / "flat" / f"{name}.csv",
        ):
            path.parent.mkdir(parents=True, exist_ok=True)
            table.to_csv(path, index=False)
    sheet = pd.DataFrame([*animals()], columns=["Condition", "Replicate"])
    sheet.assign(File="flat/" + sheet.Replicate + ".csv").to_csv(tmp_path / "a.tsv", sep="\t")
    by_condition = {
        name: [predib.read_tracks(table) for (own, _), table in animals().items() if own == name]
        for name in MEMORIES
    }
    expected = estimate(study(one_table("genotype", "mouse")), f"{INFORMATION}_difference")
    for data in (
        *(tmp_path / name for name in ("nested", "flat", "a.tsv", "nested/*/*.csv")),
        sorted((tmp_path / "flat").iterdir()),
        by_condition,
    ):
        assert estimate(study(data), f"{INFORMATION}_difference") == approx(expected)
    named = study(one_table("line", "who"), group="line", replicate="who", control="ko")
    assert estimate(named, f"{INFORMATION}_difference", "wt minus ko").value == approx(
        -expected.value
    )


def test_faults_of_a_sheet_are_named(tmp_path):
    next(iter(animals().values())).to_csv(tmp_path / "a.csv", index=False)
    for rows, message in {
        "file,condition\na.csv,wt\nb.csv,ko": "line 3: there is no file 'b.csv'",
        "file,condition\na.csv,wt\n./a.csv,ko": "a.csv is there twice",
        "file,condition\na.csv,wt\nc.csv,": "line 3, column 'condition': this is missing",
    }.items():
        (tmp_path / "sheet.csv").write_text(rows)
        with pytest.raises(predib.InputError, match=message):
            study(tmp_path / "sheet.csv")


def kinds():
    random = np.random.default_rng(0)
    stimulus = sim.neuron(np.random.default_rng(1), 4000)[1]

    def cell(rate):
        fired = random.random(4000) < rate * sim.FIRING[np.roll(stimulus.level, 2)] + 0.2 * (
            1 - rate
        )
        return pd.DataFrame({"time": (np.flatnonzero(fired) + 0.5) / 100})

    return {
        "table": (
            lambda big: sim.pairs(random, sim.sticky_table(3, 0.3 + 0.4 * big), 600),
            {"columns": ["past", "future"]},
        ),
        "alleles": (
            lambda big: sim.pool_seq(random, 40 + 160 * big, replicates=1).drop(
                columns="replicate"
            ),
            {},
        ),
        "two_reporter": (
            lambda big: sim.reporters(random, 300, extrinsic=0.1 + 0.2 * big),
            {"columns": ["cfp", "yfp"]},
        ),
        "spikes": (lambda big: cell(0.4 + 0.6 * big), {"stimulus": stimulus, "lags": [-2]}),
        "trajectory": (
            lambda big: sim.tracks(sim.autoregression(random, 0.5 + 0.4 * big, 4, 500)),
            {"lags": [1]},
        ),
    }


@pytest.mark.parametrize("kind", [*kinds()])
def test_each_kind_finds_a_difference_and_draws_it(tmp_path, kind):
    make, options = kinds()[kind]
    parts = [
        make(big).assign(treatment=name, animal=n)
        for big, name in enumerate("ab")
        for n in range(3)
    ]
    predib.save(predib.study(pd.concat(parts), kind, **options), tmp_path / "a.nc")
    result = predib.load(tmp_path / "a.nc")
    first = predib.summary(result).iloc[0]
    assert first.group == "b minus a" and first.low > 0
    points = predib.draw(result).axes[0].lines[0]
    assert len(points.get_ydata()) == 3


@pytest.mark.parametrize("kind", ["table", "alleles", "two_reporter", "trajectory"])
def test_a_column_of_any_name_that_splits_the_data_stops_the_study(kind):
    make, options = kinds()[kind]

    def table(*sizes):
        parts = [make(big).assign(incubator=name) for big, name in zip(sizes, "ab", strict=True)]
        for key in {"track", "locus"} & {*parts[1]}:
            parts[1][key] += 1000
        return pd.concat(parts)

    with pytest.raises(predib.InputError, match=r"'incubator'.*`group`.*`ignore`"):
        predib.study(table(0, 1), kind, **options)
    for data, more in (table(0, 0), {}), (table(0, 1), {"ignore": "incubator"}):
        assert "condition" not in predib.study(data, kind, **options, **more).coords


def test_groups_with_equal_noise_at_other_levels_are_not_pooled():
    random = np.random.default_rng(0)
    data = pd.concat([(level * sim.reporters(random)).assign(plate=level) for level in (1, 3)])
    with pytest.raises(predib.InputError, match="'plate'"):
        predib.study(data, "two_reporter", columns=["cfp", "yfp"])
    result = predib.study(data.rename(columns={"plate": "Genotype"}), "two_reporter")
    assert estimate(result, "extrinsic_noise", "3").value == approx(0.15, abs=0.025)


def test_a_table_about_genotypes_is_not_split_by_them():
    data = sim.pairs(np.random.default_rng(0), sim.sticky_table(3, 0.5), 500)
    result = predib.study(data.set_axis(["genotype", "colour"], axis=1), "table")
    assert estimate(result, "mutual_information").group == "all"


def test_a_cell_measured_many_times_is_one_cell():
    cells = sim.reporters(np.random.default_rng(0), 60).rename_axis("cell").reset_index()
    once, often = (
        estimate(
            predib.study(pd.concat([cells] * times), "two_reporter", draws=4000), "extrinsic_noise"
        )
        for times in (1, 25)
    )
    assert (often.low, often.high) == approx((once.low, once.high), rel=0.02)


def test_conditions_that_take_turns_in_one_spike_train_are_refused():
    spikes, stimulus = sim.neuron(np.random.default_rng(0))
    with pytest.raises(predib.InputError, match="take turns"):
        predib.study(spikes.assign(condition=spikes.time // 20 % 2), "spikes", stimulus=stimulus)


def test_transfer_between_oscillators_matches_the_map():
    zetas = {"light": 0.5, "heavy": 2}
    data = {
        name: [
            predib.Tracks(predib.Oscillator(zeta).sample(8000, 0.5, seed=n + 10 * int(zeta)))
            for n in range(5)
        ]
        for name, zeta in zetas.items()
    }
    result = predib.study(data, "trajectory", lags=[2])
    for source, zeta in zetas.items():
        exact = predib.transfer_map(predib.Oscillator(zeta), 1, 1, [*zetas.values()], [1])
        for target, bits in zip(zetas, exact.i_future.values[:, 0], strict=True):
            found = estimate(result, "transferred_information", f"{source} to {target}")
            assert covers(found, bits) and found.high - found.low < 0.2
        q = exact.i_future.sum() / exact.optimum.sum()
        assert covers(estimate(result, "transferability", source), q.item())


def test_tallies_count_as_their_rows():
    random = np.random.default_rng(0)
    rows = pd.concat(
        sim.pairs(random, sim.sticky_table(2, random.uniform(0.3, 0.9)), 2000).assign(
            condition=name, subject=n
        )
        for name in "ab"
        for n in range(4)
    )
    tallied = rows.value_counts().reset_index()
    first, second = (
        estimate(predib.study(each, "table", control="a"), "mutual_information_difference")
        for each in (rows, tallied)
    )
    assert (first.low, first.high) == approx((second.low, second.high), abs=0.01)
    flipped = pd.DataFrame({"a": [*"xxyy"] * 2, "b": [*"xy"] * 4, "light": [*"ppppqqqq"]})
    flipped["count"] = [900, 100, 100, 900, 100, 900, 900, 100]
    with pytest.raises(predib.InputError, match="'light'"):
        predib.study(flipped, "table", columns=["a", "b"])


def unlike(name, labels, frames=2000, **more):
    random = np.random.default_rng(0)
    parts = (
        pd.DataFrame(
            {
                "frame": range(frames),
                "x": sim.autoregression(random, (0.9, 0.3)[n % 2], frames),
                name: label,
            }
        )
        for n, label in enumerate(labels)
    )
    return pd.concat(part.assign(**dict.fromkeys(more, n)) for n, part in enumerate(parts))


@pytest.mark.parametrize(
    "data, message",
    [
        (unlike("line", "ab"), "'line': this splits"),
        (unlike("line", "ab" * 100, 80, track=True), "'line': this splits"),
        (unlike("movie", "ab" * 3, track=True), "'movie': this splits"),
        (unlike("drug", [None, "x"] * 3, animal=True), "'drug': the label is missing"),
    ],
)
def test_other_ways_to_hide_a_condition(data, message):
    with pytest.raises(predib.InputError, match=message):
        study(data)


def test_a_dose_series_is_not_pooled_but_a_tracks_own_measurement_is():
    random = np.random.default_rng(0)
    doses = pd.concat(((1 + n / 5) * sim.reporters(random)).assign(iptg=n) for n in range(60))
    with pytest.raises(predib.InputError, match="'iptg'"):
        predib.study(doses, "two_reporter", columns=["cfp", "yfp"], draws=400)
    assert (
        estimate(study(unlike("weight", random.random(8), track=True)), INFORMATION).group == "all"
    )


def test_movies_are_replicates_if_nothing_higher_is_named():
    data = unlike("movie", range(6), track=True)
    assert "3 of a, 3 of b" in study(data.assign(genotype=np.where(data.movie < 3, "a", "b"))).notes


def test_replicates_must_be_sampled_alike():
    first, second, *_ = animals().values()
    with pytest.raises(predib.InputError, match="steps in time of 1 and 2"):
        study({"wt": [first], "ko": [second.assign(frame=2 * second.frame)]})
    with pytest.raises(predib.InputError, match="1 and 2 columns"):
        study({"wt": [first.x.to_numpy()], "ko": [np.c_[first.x, second.x]]})


@pytest.mark.parametrize(
    "form", ["{0}_{1}_tracks", "mouse{1}_{0}", "2024-01-0{1}_{0}", "{0}-rep{1}"]
)
def test_conditions_from_file_names(tmp_path, form):
    for (genotype, name), table in animals().items():
        table.to_csv(tmp_path / f"{form.format(genotype, name[-1])}.csv", index=False)
    assert "3 of wt, 3 of ko" in study(tmp_path).notes
