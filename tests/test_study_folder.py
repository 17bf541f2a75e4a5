import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

import predib
from predib import study_command
from predib.files import file_hash
from predib.plotting.style import Sheet
from predib.study_folder import FILES
from tests import simulated as sim
from tests.project import ROOT

RELEASED = ROOT / "tests/released"


@pytest.fixture
def study(tmp_path, monkeypatch, capsys):
    """Run the command on a new table of so many rows, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(name, rows=300, out=None, overwrite=False, **options):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        sim.pairs(np.random.default_rng(0), sim.sticky_table(3, 0.5), rows).to_csv(
            path, index=False
        )
        study_command.run([path], "table", out and tmp_path / out, overwrite, **options)
        return capsys.readouterr().out

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_an_earlier_result_is_moved_aside_unless_the_study_is_the_same(study, tmp_path):
    folder = tmp_path / "results/studies/tracks"
    study("wt/tracks.csv")
    first = contents(folder)
    assert "Moved" not in study("wt/tracks.csv") and contents(folder) == first
    assert "to results/studies/tracks/earlier/1" in study("ko/tracks.csv", rows=400)
    assert "earlier/2" in study("ko/tracks.csv", rows=400, clusters=2)
    assert contents(folder / "earlier/1") == first
    source = json.loads(predib.load(folder / "result.nc").inputs)["path"]
    assert source == {"name": "tracks.csv", "sha256": file_hash(tmp_path / "ko/tracks.csv")}


def test_a_name_loses_only_its_ending(study, tmp_path):
    for name in "dose_0.5uM.csv", "dose_0.1uM.csv.gz", "dose_0.2":
        study(name)
    assert {path.name for path in tmp_path.glob("results/studies/*")} == {
        "dose_0.5uM",
        "dose_0.1uM",
        "dose_0.2",
    }


@pytest.mark.parametrize("after_a_study", [False, True])
def test_the_users_own_files_are_never_replaced(study, tmp_path, after_a_study):
    (tmp_path / "mine").mkdir()
    if after_a_study:
        study("a.csv", out="mine")
    (tmp_path / "mine/summary.csv").write_text("mine")
    before = contents(tmp_path / "mine")
    with pytest.raises(predib.InputError, match=r"summary\.csv, which predib did not write"):
        study("a.csv", out="mine")
    assert contents(tmp_path / "mine") == before
    study("a.csv", out="mine", overwrite=True)
    assert contents(tmp_path / "mine/earlier/1") == before


def test_a_failed_write_leaves_the_earlier_run_whole(study, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError("no space")

    study("a.csv", out="out")
    before = contents(tmp_path / "out")
    monkeypatch.setattr(Sheet, "save", full_disk)
    with pytest.raises(OSError, match="no space"):
        study("a.csv", rows=400, out="out")
    assert contents(tmp_path / "out") == before and len([*(tmp_path / "out").iterdir()]) == len(
        FILES
    )


def test_the_solver_runs_with_nowhere_to_keep_compiled_code():
    # Without a locator, Numba is as it would be with no writable folder.
    probe = (
        "import numba.core.caching as c; c.CacheImpl._locator_classes.clear(); import predib;"
        "print(predib.partition(predib.DiscreteJoint([[3, 1], [1, 3], [3, 1]]), 2).codes.item())"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", probe], text=True, env=os.environ) == "2\n"
    )


def test_a_released_curve_opens_and_its_encoder_applies():
    curve = predib.load(RELEASED / "curve.nc")
    moved = predib.evaluate(curve.encoder, predib.WrightFisher(10, 0.2).joint(1))
    assert (
        moved.i_future.values == pytest.approx(curve.i_future.values) and curve.i_future[-1] > 0.5
    )


@pytest.mark.parametrize("kind", [path.stem for path in sorted(RELEASED.glob("*.csv"))])
def test_a_released_study_opens_whole_and_is_summarised_and_drawn(kind, tmp_path):
    result = predib.load(RELEASED / f"{kind}.nc")
    assert predib.summary(result).to_csv(index=False) == (RELEASED / f"{kind}.csv").read_text()
    figure = predib.draw(result)
    figure.save(tmp_path / "figure.png")
    assert any(ax.has_data() for ax in figure.axes)


def test_a_released_folder_is_moved_aside(study, tmp_path):
    (folder := tmp_path / "results/studies/a").mkdir(parents=True)
    shutil.copy(RELEASED / "table.nc", folder / "result.nc")
    shutil.copy(RELEASED / "table.csv", folder / "summary.csv")
    before = contents(folder)
    study("a.csv")
    assert contents(folder / "earlier/1") == before
