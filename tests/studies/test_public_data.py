from datetime import UTC, datetime

import numpy as np
from pytest import approx

import predib
from tests.simulated import estimate


def test_elowitz_gives_the_chapters_six_estimates(public):
    result = predib.study(public("gene_noise/elowitz_2002.csv"), "two_reporter")
    for strain, stated in {
        "m22": [0.0554, 0.0540, 0.0774],
        "d22": [0.0814, 0.0809, 0.1147],
    }.items():
        found = [
            estimate(result, f"{part}_noise", strain)
            for part in ("intrinsic", "extrinsic", "total")
        ]
        assert [round(row.value, 4) for row in found] == stated
    assert [found[1].low, found[1].high] == approx([0.069, 0.091], abs=6e-4)


def test_motion(public):
    def first_lag(name, quantity="predictive_information", **options):
        result = predib.study(public(f"motion/{name}.csv"), "trajectory", lags=1, **options)
        return predib.summary(result).query("quantity == @quantity").iloc[0]

    assert first_lag("simulated_bead").value == approx(1.207, abs=1e-3)
    # These loci are between confined and free, so both readings are given.
    loci = predib.summary(predib.study(public("motion/trackmate_spots.csv"), "trajectory", lags=1))
    lows = loci[loci.quantity == "gaussian_information"].set_index("signal").low
    assert lows.displacement == 0 and lows.position > 0.77  # that of centred tracks, which is low
    assert first_lag("deeplabcut_mouse", columns="Snout").low > 0.1


def test_the_grasshopper_knows_the_past_and_not_the_future(public):
    spikes, stimulus = (public(f"neural/grasshopper_{name}.txt") for name in ("spikes", "stimulus"))
    result = predib.study(spikes, "spikes", stimulus=stimulus, lags=[-7, *range(1, 61)])
    assert estimate(result, "word_information", lag=-7).value == approx(0.078, abs=0.003)
    future = predib.summary(result).query(
        "quantity == 'word_information' and lag > 0", engine="python"
    )
    # The stimulus is band-limited and rings for some 15 ms, so a trace of it is truly predictable.
    assert future.value.max() < 0.002
    assert (future.low[future.lag > 15] == 0).mean() >= 0.9


def test_place_cells(public):
    spikes, position = (
        public(f"neural/linear_track_{name}.csv") for name in ("spikes", "position")
    )
    result = predib.study(spikes, "spikes", stimulus=position, lag_times=[1])
    assert "frozen" in result.notes and estimate(result, "word_information", "1").low > 0.05


def test_evolution(public):
    buri = estimate(
        predib.study(public("evolution/buri_1956.csv"), "alleles", ploidy=2), "effective_size"
    )
    assert buri.low < 9.4 < buri.high < 16
    flies = predib.study(public("evolution/drosophila_pool_seq.csv.gz"), "alleles", ploidy=2)
    assert 140 < estimate(flies, "effective_size").value < 254


def test_words_agree_with_parts_of_speech(public):
    result = predib.study(public("text/english_ewt.conllu"), "text")
    found, baseline = (
        estimate(result, "tag_agreement", name).value for name in ("held out", "shuffled")
    )
    assert found > max(0.5, 2 * baseline)


def test_newsgroups(public):
    counts, labels = public("text/newsgroups_counts.npz"), public("text/newsgroups_labels.txt")
    assert (
        estimate(predib.study(counts, "documents", labels=labels), "group_agreement").value >= 0.62
    )


def test_shuffled_letters_hold_nothing_at_any_length_shown(public):
    table = predib.summary(predib.study(public("text/moby_dick.txt"), "sequence"))
    table = table[table.quantity == "block_information"]
    real, shuffled = (table[table.group == group] for group in ("all", "shuffled"))
    assert (shuffled.low == 0).all() and (np.diff(real.value) > 1).all()


def test_place_cells_as_nwb(public, tmp_path):
    import pynwb

    paths = [public(f"neural/linear_track_{name}.csv") for name in ("spikes", "position")]
    trains, place = predib.read_spikes(paths[0]), predib.read_stimulus(paths[1])
    file = pynwb.NWBFile("a linear track", "1", datetime(2020, 1, 1, tzinfo=UTC))
    for name in trains.names:
        file.add_unit(id=int(name), spike_times=trains.of(name))
    series = {"data": place.values, "timestamps": place.time, "reference_frame": "the camera's"}
    file.add_acquisition(pynwb.behavior.SpatialSeries(name="position", **series))
    with pynwb.NWBHDF5IO(tmp_path / "a.nwb", "w") as writer:
        writer.write(file)
    table = predib.summary(result := predib.study(tmp_path / "a.nwb", "spikes"))
    assert table.equals(predib.summary(predib.study(paths[0], "spikes", stimulus=paths[1])))
    assert estimate(result, "past_information", "1").low > 0.1
    assert estimate(result, "mean_past_information", "size 10").low > 0.25
