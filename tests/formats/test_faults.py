"""Kinds of fault in files of tracks and counts, each in several forms."""

import json
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

import predib
from tests import simulated as sim

RANDOM, FRAMES = np.random.default_rng(0), np.arange(3000)
CLEAN = pd.DataFrame(200 + 10 * sim.autoregression(RANDOM, 0.9, 2, 3000).T, columns=[*"xy"]).round(
    4
)
CLEAN.insert(0, "frame", FRAMES)
IS_LOST = (FRAMES % 500 > 480) & (FRAMES < 2900) | (FRAMES % 97 == 5)


def read(tmp_path, table, **options):
    text = table if isinstance(table, str) else table.to_csv(index=False)
    (tmp_path / "a.csv").write_text(text)
    return predib.read_tracks(tmp_path / "a.csv", **options)


def assert_holds(tracks, table):
    assert tracks.values.tolist() == table[[*tracks.columns]].to_numpy().tolist()
    assert tracks.frame.tolist() == (table.frame - table.frame.iloc[0]).tolist()


@pytest.mark.parametrize(
    "mark", [0, -1, -999, 9999, 65535, "<NA>", "-nan", "nan(ind)", "#N/A", "#DIV/0!", "inf", ""]
)
@pytest.mark.parametrize("columns", [["x"], ["x", "y"]])
def test_what_is_written_for_a_lost_point_is_a_gap(tmp_path, mark, columns):
    table = CLEAN[["frame", *columns]].astype(object)
    table.loc[IS_LOST, columns] = mark
    assert_holds(read(tmp_path, table), CLEAN[~IS_LOST])


@pytest.mark.parametrize(
    "name, good, bad",
    [
        ("score", 0.7, 0.1),
        ("conf", 95, 20),
        ("likelihood", 1, 0.5),
        ("likelihood", 95, 10),
        ("valid", True, False),
    ],
)
def test_a_low_score_is_a_gap(tmp_path, name, good, bad):
    table = CLEAN.assign(**{name: np.where(IS_LOST, bad, good)})
    assert_holds(read(tmp_path, table), CLEAN[~IS_LOST])
    assert_holds(read(tmp_path, table, confidence=0), CLEAN)


def test_a_flag_marks_a_gap(tmp_path):
    assert_holds(read(tmp_path, CLEAN.assign(Interpolated=IS_LOST.astype(int))), CLEAN[~IS_LOST])


def test_other_clocks_keep_their_gaps(tmp_path):
    kept = CLEAN[~IS_LOST]
    assert_holds(predib.read_tracks(kept.set_index("frame").x), kept)
    dated = kept.set_index(pd.to_datetime(kept.frame.to_numpy(), unit="s")).drop(columns="frame")
    for text in dated.to_csv(), kept.rename(columns={"frame": "Slice n°"}).to_csv(index=False):
        assert_holds(read(tmp_path, text), kept)


def test_true_zeros_stay(tmp_path):
    table = CLEAN.assign(x=(CLEAN.x - 200).clip(0))[["frame", "x"]]
    assert_holds(read(tmp_path, table), table)


@pytest.mark.parametrize("container", ["movie", "Recording", "channel", "dish"])
@pytest.mark.parametrize("clock_restarts", [True, False])
def test_ids_that_restart(tmp_path, container, clock_restarts):
    table = CLEAN.assign(particle=FRAMES // 500 % 2, **{container: FRAMES // 1000})
    table["frame"] %= 500 if clock_restarts else 3000
    assert np.bincount(read(tmp_path, table).track).tolist() == [500] * 6
    assert len(read(tmp_path, table, track=[container, "particle"]).names) == 6


def test_an_id_that_restarts_with_nothing_to_tell_by(tmp_path):
    tracks = read(tmp_path, CLEAN.assign(track=1, frame=FRAMES % 1000))
    assert np.bincount(tracks.track).tolist() == [1000] * 3 and "starts again" in repr(tracks)


@pytest.mark.parametrize(
    "clock",
    [
        (FRAMES / 60).round(2),
        (FRAMES / 29.97).round(2),
        (FRAMES / 240).round(3),
        (FRAMES / 7.3).round(1),
        FRAMES / 30 + RANDOM.normal(0, 0.003, 3000),
        1.7e9 + FRAMES / 30,
    ],
)
def test_a_coarse_or_jittering_clock_is_regular(tmp_path, clock):
    table = CLEAN.drop(columns="frame").assign(time=clock)
    assert_holds(read(tmp_path, table), CLEAN)
    kept = FRAMES % 200 < 195
    steps, right = np.diff(read(tmp_path, table[kept]).frame), np.diff(FRAMES[kept])
    # A coarse clock gives the length of a gap only to within a tick.
    assert ((steps == 1) == (right == 1)).all() and abs(steps - right).max() <= 1


@pytest.mark.parametrize("count", [200, 500, 5000])
def test_times_at_random_are_no_clock(count):
    for seed in range(20):
        with pytest.raises(predib.InputError, match="unevenly spaced"):
            predib.Tracks(np.arange(count), np.random.default_rng(seed).random(count))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.to_csv(),
        CLEAN.to_csv(index=False).replace("\n", ",,,\n"),
        CLEAN.set_index("frame", drop=False).to_csv(),
        CLEAN.to_csv(sep=";", decimal=","),
    ],
    ids=["an unnamed index", "empty columns", "a repeated index", "an index and decimal commas"],
)
def test_layouts(tmp_path, text):
    assert_holds(read(tmp_path, text), CLEAN)


@pytest.mark.parametrize("lost, mark", [(1, "#VALUE!"), (1200, "")])
def test_an_odd_start(tmp_path, lost, mark):
    table = CLEAN.astype(object)
    table.iloc[:lost, 1:] = mark
    tracks = read(tmp_path, table)
    assert tracks.values.tolist() == CLEAN[[*"xy"]][lost:].to_numpy().tolist()


def test_a_sheet_with_times_of_day_and_a_stray_cell(tmp_path):
    book, noon = openpyxl.Workbook(), datetime(2020, 1, 1, 23, 40)
    book.active.append(["time", "x", "y"])
    for row in CLEAN.itertuples():
        book.active.append([(noon + timedelta(seconds=row.frame)).time(), row.x, row.y])
    book.active["G7"] = "check this one"
    book.save(tmp_path / "a.xlsx")
    assert_holds(predib.read_tracks(tmp_path / "a.xlsx"), CLEAN)
    book.active["XFD1048576"] = 1
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(predib.TooLargeError, match="XFD1048576"):
        predib.read_tracks(tmp_path / "a.xlsx")


def test_guesses_are_shown_stored_and_overridden(tmp_path):
    tracks = read(tmp_path, CLEAN.to_csv(sep=";", index=False))
    assert "1 track, 3,000 samples of 2 columns" in repr(tracks) and "';'" in repr(tracks)
    result = predib.study(tracks, "trajectory", lags=[1], windows=[1])
    assert json.loads(result.guesses)["time"] == "frame"
    assert read(
        tmp_path, "1,2\n" + CLEAN[[*"xy"]].to_csv(header=False, index=False), header=1, columns="2"
    ).columns == ("2",)


def test_a_recording_never_changes():
    values = CLEAN[[*"xy"]].to_numpy(copy=True)
    tracks = predib.Tracks(values)
    values[0] = 0
    assert tracks.values[0, 0] == CLEAN.x[0]
    with pytest.raises(ValueError, match="read-only"):
        tracks.values[0] = 0
    with pytest.raises(AttributeError, match="never changes"):
        tracks.step = 2


def test_channels_by_time_are_asked_about():
    with pytest.raises(predib.InputError, match="`transpose`"):
        predib.read_tracks(CLEAN[[*"xy"]].to_numpy().T)
    turned = predib.read_tracks(CLEAN[[*"xy"]].to_numpy().T, transpose=True)
    assert turned.values.tolist() == CLEAN[[*"xy"]].to_numpy().tolist()


@pytest.mark.parametrize(
    "text, option, shapes",
    [
        (",d,e,f\na,1,2,3\nb,4,1,5\nc,2,2,4\n", "totals", {True: (3, 2), False: (3, 3)}),
        ("1,5,25\n40,3,1\n2,30,4\n1,5,50\n", "header", {1: (3, 3), 0: (4, 3)}),
    ],
)
def test_counts_with_two_readings_ask(tmp_path, text, option, shapes):
    (path := tmp_path / "a.csv").write_text(text)
    with pytest.raises(predib.InputError, match=f"`{option}`"):
        predib.read_counts(path)
    for value, shape in shapes.items():
        assert predib.read_counts(path, **{option: value}).counts.shape == shape


def test_whole_number_labels_keep_their_meaning(tmp_path):
    table = np.random.default_rng(0).dirichlet([0.3] * 4, 6)
    from_one = predib.DiscreteJoint(pd.DataFrame(table, index=pd.Index(range(1, 7), dtype=object)))
    predib.save(curve := predib.bottleneck(from_one, beta=8), tmp_path / "a.nc")
    turned = predib.DiscreteJoint(table[::-1], past=range(6, 0, -1))
    for encoder in curve.encoder, predib.load(tmp_path / "a.nc").encoder:
        assert predib.evaluate(encoder, turned).i_future == pytest.approx(curve.i_future.item())
        with pytest.raises(predib.InputError, match="label their pasts differently"):
            predib.evaluate(encoder, predib.DiscreteJoint(table))


def test_drawing_leaves_matplotlibs_settings_alone(tmp_path):
    import matplotlib as mpl

    with mpl.rc_context(mpl.rcParamsDefault | {"backend": "agg"}):
        before = dict(mpl.rcParams)
        predib.draw(predib.study([[40, 10], [10, 40]], "table", row_names=False)).save(
            tmp_path / "a.png"
        )
        assert dict(mpl.rcParams) == before
