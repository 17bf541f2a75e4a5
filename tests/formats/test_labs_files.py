"""Each format, written by its own library, gives what the same data gives as a clean CSV."""

import sys
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

import predib
from tests import simulated as sim

RANDOM = np.random.default_rng(0)
POINTS = (300 + 20 * sim.autoregression(RANDOM, 0.8, 2, 2, 400)).round(2)  # animal, axis, frame
IS_SURE = RANDOM.random((2, 400)) > 0.1
ANIMALS = ["ann", "bob"]


def assert_same(found, clean, kind, tmp_path, **options):
    clean.to_csv(tmp_path / "clean.csv", index=False)
    first, second = (
        predib.summary(predib.study(source, kind, **options)).query("~quantity.str.match('rows')")
        for source in (found, tmp_path / "clean.csv")
    )
    assert len(first) > 0
    pd.testing.assert_frame_equal(*(each.drop(columns="group") for each in (first, second)))


def long_table():
    return pd.DataFrame(
        {"track": np.repeat(ANIMALS, 400), "frame": np.tile(range(400), 2)}
        | {"x": POINTS[:, 0].ravel(), "y": POINTS[:, 1].ravel()}
    )


def assert_same_tracks(found, clean, tmp_path):
    assert_same(found, clean, "trajectory", tmp_path, lags=[1, 3], windows=[1])


def save_mat_7_3(path, arrays):
    import hdf5storage

    hdf5storage.savemat(str(path), arrays, format="7.3", store_python_metadata=False)


@pytest.mark.parametrize(
    "name, save",
    [
        ("a.npz", lambda path, arrays: np.savez(path, **arrays)),
        ("a.mat", savemat),
        ("b.mat", save_mat_7_3),
    ],
)
def test_arrays(tmp_path, name, save):
    clean = long_table()[:400]
    np.save(tmp_path / "a.npy", POINTS[0].T)
    assert_same_tracks(tmp_path / "a.npy", clean, tmp_path)
    save(tmp_path / name, {"first": POINTS[0].T, "second": POINTS[1].T})
    assert_same_tracks(predib.read_tracks(tmp_path / name, variable="first"), clean, tmp_path)
    with pytest.raises(predib.InputError, match=r"`variable`.*first.*second"):
        predib.read_tracks(tmp_path / name)


@pytest.mark.parametrize("ending", ["csv", "h5"])
def test_deeplabcut_with_every_animal(tmp_path, ending):
    columns = pd.MultiIndex.from_product(
        [["net"], ANIMALS, ["snout"], ["x", "y", "likelihood"]],
        names=["scorer", "individuals", "bodyparts", "coords"],
    )
    values = np.concatenate([POINTS, np.where(IS_SURE, 0.99, 0.2)[:, None]], axis=1)
    poses, path = pd.DataFrame(values.reshape(6, -1).T, columns=columns), tmp_path / f"a.{ending}"
    if ending == "csv":
        poses.to_csv(path)
    else:
        poses.to_hdf(path, key="df_with_missing", format="table")
    assert_same_tracks(path, long_table()[IS_SURE.ravel()], tmp_path)


@pytest.mark.parametrize("ending", ["csv", "h5"])
def test_sleap(tmp_path, ending):
    import sleap_io as sio

    skeleton, video = sio.Skeleton(["head"]), sio.Video("a.mp4", open_backend=False)
    tracks = [*map(sio.Track, ANIMALS)]

    def instance(animal, frame):
        score = np.array([0.9 if IS_SURE[animal, frame] else 0.1])
        return sio.PredictedInstance.from_numpy(
            POINTS[None, animal, :, frame], skeleton, score, score=0.8, track=tracks[animal]
        )

    frames = [sio.LabeledFrame(video, at, [instance(0, at), instance(1, at)]) for at in range(400)]
    save = sio.save_csv if ending == "csv" else sio.save_analysis_h5
    save(sio.Labels(frames), str(path := tmp_path / f"a.{ending}"))
    assert_same_tracks(path, long_table()[IS_SURE.ravel()], tmp_path)


def test_an_hdf_table_that_would_run_code_is_refused(tmp_path):
    import h5py

    long_table().to_hdf(path := tmp_path / "a.h5", key="tracks", format="table")
    with h5py.File(path, "r+") as file:
        file["tracks"].attrs["info"] = np.bytes_(f"cos\nmkdir\n(V{tmp_path / 'ran'}\ntR.")
    with pytest.raises(predib.InputError, match="Python objects"):
        predib.read_tracks(path)
    assert not (tmp_path / "ran").exists()


def test_trackpy(tmp_path):
    linked = long_table().rename(columns={"track": "particle"}).assign(mass=RANDOM.random(800))
    linked = linked.sort_values("frame").set_index("frame", drop=False)
    linked.to_csv(tmp_path / "a.csv")
    linked.assign(particle=pd.factorize(linked.particle)[0]).to_hdf(tmp_path / "a.h5", key="t")
    for source in linked, tmp_path / "a.csv", tmp_path / "a.h5":
        assert_same_tracks(source, long_table(), tmp_path)


@pytest.mark.parametrize("shared", [slice(300, None), slice(100)], ids=["split", "merge"])
def test_trackmate_branches_are_tracks_of_their_own(shared):
    trunk = long_table()[:400]
    branch = long_table()[400:][shared].assign(x=lambda table: table.x + 500)
    spots = pd.concat([trunk, branch]).assign(track=0).sample(frac=1, random_state=0)
    tracks = predib.read_tracks(
        spots.set_axis(["TRACK_ID", "FRAME", "POSITION_X", "POSITION_Y"], axis=1)
    )
    assert len(tracks.values) == 500 and "splits or merges" in repr(tracks)
    assert np.abs(np.diff(tracks.values[:, 0])[np.diff(tracks.track) == 0]).max() < 100


def retina():
    random = np.random.default_rng(0)
    spikes, stimulus = sim.neuron(random, 3000)
    return spikes.assign(
        time=np.rint(spikes.time * 3e4) / 3e4, unit=random.integers(2, size=len(spikes))
    ), stimulus


def test_a_phy_folder_is_parsed_and_never_run(tmp_path):
    (spikes, stimulus), folder = retina(), tmp_path / "sorted"
    folder.mkdir()
    np.save(
        folder / "spike_times.npy", np.rint(3e4 * np.r_[spikes.time, 1, 2]).astype("u8")[:, None]
    )
    np.save(folder / "spike_clusters.npy", np.r_[spikes.unit, 7, 7])
    (folder / "cluster_group.tsv").write_text("cluster_id\tgroup\n0\tgood\n1\tmua\n7\tnoise\n")
    (folder / "params.py").write_text("sample_rate = 30000.\nraise SystemExit\n")
    assert predib.read_spikes(folder).names == ("0", "1")
    assert_same(folder, spikes, "spikes", tmp_path, stimulus=stimulus, lags=[-2])


def test_nwb(tmp_path):
    import pynwb

    spikes, stimulus = retina()
    file = pynwb.NWBFile("a retina", "1", datetime(2020, 1, 1, tzinfo=UTC))
    for _, own in spikes.groupby("unit"):
        file.add_unit(spike_times=own.time.to_numpy(), obs_intervals=[[0.0, 30.0]])
    for name, data in ("level", stimulus.level), ("other", RANDOM.random(3000)):
        file.add_stimulus(
            pynwb.TimeSeries(name=name, data=np.array(data), unit="1", timestamps=[*stimulus.time])
        )
    file.add_trial(0.0, 30.0)
    with pynwb.NWBHDF5IO(path := tmp_path / "a.nwb", "w") as writer:
        writer.write(file)
    trains = predib.read_spikes(path, series="level")
    assert trains.trials.tolist() == [[0, 30]] and trains.stimulus.columns == ("level",)
    assert_same(trains, spikes, "spikes", tmp_path, stimulus=stimulus, lags=[-2])
    own, given = (
        predib.summary(predib.study(path, "spikes", lags=[-2], **named)).value
        for named in ({"series": "level"}, {"stimulus": stimulus})
    )
    assert own.tolist() == given.tolist()
    assert "with `series`" in predib.study(path, "spikes").notes


READS = sim.pool_seq(RANDOM, 100, loci=60, generations=(0, 15))
WIDE = READS.pivot(index="locus", columns=["generation", "replicate"])
COUNT, DEPTH = WIDE["count"].to_numpy(), WIDE["depth"].to_numpy()
SAMPLES = [f"F{generation}_R{replicate}" for generation, replicate in WIDE["count"].columns]


def test_sync(tmp_path):
    cells = pd.DataFrame(np.vectorize("{}:0:{}:0:0:0".format)(DEPTH - COUNT, COUNT))
    sites = pd.DataFrame({"chromosome": "2L", "position": range(1, 61), "base": "A"})
    sites.join(cells).to_csv(path := tmp_path / "a.sync", sep="\t", header=False, index=False)
    assert_same(predib.read_alleles(path, samples=SAMPLES), READS, "alleles", tmp_path)
    with pytest.raises(predib.InputError, match="`samples`"):
        predib.read_alleles(path)


def test_vcf_with_a_sample_sheet(tmp_path):
    from cyvcf2 import Writer

    header = [
        "##fileformat=VCFv4.2",
        "##contig=<ID=2L>",
        '##FORMAT=<ID=AD,Number=R,Type=Integer,Description="Depths">',
        "#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT a b c d".replace(" ", "\t"),
    ]
    writer = Writer.from_string(str(path := tmp_path / "a.vcf"), "\n".join(header))
    writer.write_header()
    for place, cells in enumerate(np.vectorize("{},{}".format)(DEPTH - COUNT, COUNT), 1):
        fields = ["2L", str(place), ".", "A", "C", ".", "PASS", ".", "AD", *cells]
        writer.write_record(writer.variant_from_string("\t".join(fields)))
    writer.close()
    sheet = WIDE["count"].columns.to_frame(index=False).assign(sample=[*"abcd"])
    sheet[::-1].to_csv(tmp_path / "samples.csv", index=False)
    found = predib.read_alleles(path, samples=tmp_path / "samples.csv")
    assert_same(found, READS, "alleles", tmp_path)


def test_frequencies_and_wide_tables(tmp_path):
    wide = pd.DataFrame(COUNT / DEPTH, columns=SAMPLES).add_suffix("_freq")
    wide = wide.join(pd.DataFrame(DEPTH, columns=SAMPLES).add_prefix("cov."))
    long = READS.assign(freq=READS["count"] / READS.depth).drop(columns="count")
    for source in wide, long, long.assign(generation="F" + long.generation.astype(str)):
        assert_same(source, READS, "alleles", tmp_path)


def test_no_block_of_fasta_spans_a_record_or_an_unknown_base(tmp_path):
    (path := tmp_path / "a.fa").write_text(">one\nACgt\nNNAC\n>two x\nG-T\n")
    symbols = predib.read_symbols(path)
    assert "gap" in repr(symbols)
    # Each record ends on the base that the next starts with, and is otherwise random.
    bases = RANDOM.choice([*"ACGT"], 8001)
    path.write_text("".join(f">{at}\n{bases[at]}{bases[at + 1]}\n" for at in range(8000)))
    table = predib.summary(predib.study(path, "sequence", longest=1))
    assert table.value[table.quantity == "block_information"].max() < 0.005


def test_a_missing_extra_is_named_with_its_install_line(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pynwb", None)
    (tmp_path / "a.nwb").touch()
    with pytest.raises(predib.InputError, match=r"install.*nwb"):
        predib.read_spikes(tmp_path / "a.nwb")


@pytest.mark.parametrize("name", ["a.npy", "a.npz", "a.mat", "a.h5", "a.nwb", "a.vcf", "a.sync"])
def test_a_damaged_file_is_named(tmp_path, name):
    (tmp_path / name).write_bytes(b"not what its name says")
    read = {"nwb": predib.read_spikes, "vcf": predib.read_alleles, "sync": predib.read_alleles}
    with pytest.raises(predib.InputError, match=name):
        read.get(name[2:], predib.read_tracks)(tmp_path / name)
