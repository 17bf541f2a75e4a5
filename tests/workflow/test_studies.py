import hashlib
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import predib
from predib import InputError
from scripts.studies import fetch
from scripts.studies.settings import Download
from tests import simulated as sim
from tests.project import ROOT

NAME = "mouse 1 (día 2)"


def test_a_study_is_cached_by_content_joins_the_report_and_equals_the_command(project):
    table = project.folder / "my {pairs} $(x).csv"
    pairs = sim.pairs(np.random.default_rng(0), sim.sticky_table(3, 0.5), 300)
    pairs.replace({"p0": "<script>alert(1)</script>"}).to_csv(table, index=False)
    config = {"studies": {NAME: {"kind": "table", "path": table.name, "caption": "<i>mine</i>"}}}
    project.run(config=config)
    folder, page = project.results / "studies" / NAME, (project.results / "report.html").read_text()
    assert [*pd.read_csv(folder / "summary.csv")] == [
        "quantity",
        "group",
        "lag",
        "value",
        "low",
        "high",
        "unit",
    ]
    assert NAME in page and "Used 300 of 300 rows" in page and "&lt;script&gt;alert" in page
    assert "<script>alert" not in page and "<i>mine" not in page

    command = [
        Path(sys.executable).with_name("predib"),
        "study",
        table,
        "--kind",
        "table",
        "--out",
        "direct",
    ]
    subprocess.run(command, cwd=project.folder, check=True, capture_output=True)
    for name in "summary.csv", "figure.png":
        assert (project.folder / "direct" / name).read_bytes() == (folder / name).read_bytes()

    table.touch()
    assert project.planned(config=config) == set()
    table.write_text(table.read_text() + "p1,f1\n")
    assert project.planned(config=config) == {"analyse_study", "write_study", "report"}


def test_the_command_and_a_config_study_of_one_name_keep_each_others_results(fresh):
    for name, count in ("one.csv", 300), ("other.csv", 400):
        sim.pairs(np.random.default_rng(0), sim.sticky_table(3, 0.5), count).to_csv(
            fresh.folder / name, index=False
        )
    command = [Path(sys.executable).with_name("predib"), "study", "one.csv", "--kind", "table"]
    config = {"studies": {"one": {"kind": "table", "path": "other.csv"}}}
    folder = fresh.results / "studies/one"

    def rows_used(place):
        return predib.load(folder / place / "result.nc").notes.split()[1]

    subprocess.run(command, cwd=fresh.folder, check=True, capture_output=True)
    assert fresh.planned("studies", config=config) and not (folder / "earlier").exists()
    fresh.run("studies", config=config)
    assert (rows_used("."), rows_used("earlier/1")) == ("400", "300")
    subprocess.run(command, cwd=fresh.folder, check=True, capture_output=True)
    assert (rows_used("."), rows_used("earlier/2")) == ("300", "400")
    assert fresh.planned("studies", config=config) == {"write_study", "studies"}


def test_a_wrong_study_stops_before_any_job(fresh):
    for entry, message in (
        (
            {"kind": "table", "path": "absent.csv"},
            "studies.s.path is 'absent.csv', but should be a file",
        ),
        (
            {"kind": "trajectory", "path": "Snakefile", "window": 0},
            "studies.s.window is 0, but should be",
        ),
    ):
        assert message in fresh.run(config={"studies": {"s": entry}}, ok=False)


@pytest.mark.slow
def test_the_tutorials_commands_run(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text()
    script = "set -e\n" + "\n".join(re.findall(r"```sh\n(.*?)```", page, re.S))
    path = f'export PATH="{Path(sys.executable).parent}:$PATH"\n'
    done = subprocess.run(
        ["bash", "-c", path + script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]
    summary = pd.read_csv(tmp_path / "results/studies/bead/summary.csv")
    assert sim.covers(summary[summary.quantity == "zeta"].iloc[0], 0.4)
    curve = predib.load(tmp_path / "results/solve/oscillator_budgets.nc")
    assert curve.i_future.sel(budget=1).item() == pytest.approx(0.98, abs=0.005)
    spikes, alleles = (
        pd.read_csv(tmp_path / f"results/studies/{name}/summary.csv").set_index("quantity")
        for name in ("spikes", "reads")
    )
    assert [*spikes.value["share_of_bound"]] == pytest.approx([1, 0.2], abs=0.06)
    assert [*spikes.value["past_information"]] == pytest.approx([0.3, 0.3], abs=0.03)
    assert 0 < alleles.low["selection"] < 0.05 < alleles.high["selection"]


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A file on a loopback server, and the settings that fetch it."""
    (tmp_path / "home").mkdir()
    (tmp_path / "home/a.csv").write_bytes(b"x\n1\n")
    server = HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "home")
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("PREDIB_DATA", str(tmp_path / "data"))
    url = f"http://127.0.0.1:{server.server_port}/a.csv"
    yield Download(name="motion/a.csv", url=url, sha256=hashlib.sha256(b"x\n1\n").hexdigest())
    server.shutdown()
    server.server_close()


def test_a_download_is_checked_and_kept(served, tmp_path):
    with pytest.raises(InputError, match="could not fetch"):
        fetch.run(served.but(sha256="0" * 64))
    assert fetch.run(served) == b"x\n1\n"
    (tmp_path / "home/a.csv").unlink()
    assert fetch.run(served) == b"x\n1\n"


def test_an_unreachable_file_is_named_with_its_place(served, tmp_path):
    (tmp_path / "home/a.csv").unlink()
    with pytest.raises(InputError, match=f"(?s){served.url}.*save it as .*data/motion/a.csv"):
        fetch.run(served)


def test_a_local_file_that_differs_is_left_alone(served, tmp_path):
    (mine := tmp_path / "data/motion/a.csv").parent.mkdir(parents=True)
    mine.write_text("mine")
    with pytest.raises(InputError, match="is not the published file"):
        fetch.run(served)
    assert mine.read_text() == "mine"


def test_an_example_builds_from_a_local_folder(fresh, public):
    published = pd.read_csv(public("evolution/buri_1956.csv"))
    public("evolution/buri_1956.RData")
    fresh.run("results/examples/buri/figure.png")
    assert pd.read_csv(fresh.results / "downloads/evolution/buri_1956.csv").equals(published)
    assert (fresh.results / "examples/buri/figure.png").exists()


def test_adding_an_animal_computes_one_animal(fresh):
    project, tmp_path, random = fresh, fresh.folder, np.random.default_rng(0)
    (tmp_path / "mice").mkdir()
    config = {"studies": {"mice": {"kind": "trajectory", "path": "mice", "lags": [1]}}}

    def add(name):
        sim.tracks(sim.autoregression(random, 0.8, 1, 2000)).to_csv(tmp_path / f"mice/{name}.csv")

    for name in "wt_1", "wt_2", "ko_1":
        add(name)
    project.run("studies", config=config)
    files = project.results / "analyses/files/mice"
    before = {path: path.stat().st_mtime_ns for path in files.iterdir()}
    add("ko_2")
    project.run("studies", config=config)
    assert len([*files.iterdir()]) == 4
    assert all(path.stat().st_mtime_ns == time for path, time in before.items())
    pd.testing.assert_frame_equal(
        predib.summary(predib.load(project.results / "studies/mice/result.nc")),
        predib.summary(predib.study(tmp_path / "mice", "trajectory", lags=[1])),
    )
