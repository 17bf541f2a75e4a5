import json
import random
import re
import signal
import subprocess
import sys
import time
from importlib import import_module
from inspect import signature

import numpy as np
import psutil
import pytest

import predib
from tests.project import ROOT, assert_same_numbers

PAPER = [f"fig{number:02}" for number in range(1, 12)] + [f"figS{n}" for n in range(1, 5)]


def test_every_result_describes_itself(built):
    paths = list(built.results.rglob("*.nc"))
    assert len(paths) > 30
    for path in paths:
        result = predib.load(path)
        assert json.loads(result.parameters) and len(result.code_hash) == 16
        assert json.loads(result.libraries)["numpy"] == np.__version__
        for name, variable in result.variables.items():
            assert {"units", "long_name"} <= variable.attrs.keys(), (path.name, name)


@pytest.mark.parametrize("name", PAPER)
def test_a_figure_is_saved_twice_and_nothing_is_clipped(built, name, tmp_path):
    assert (built.results / f"figures/{name}.pdf").read_bytes().startswith(b"%PDF")
    script = next(ROOT.glob(f"scripts/**/{name}.py")).relative_to(ROOT).with_suffix("")
    draw = import_module(".".join(script.parts)).run
    figure = draw(
        *(predib.load(next(built.results.glob(f"*/{n}.nc"))) for n in signature(draw).parameters)
    )
    figure.save(tmp_path / "again.png")
    assert (tmp_path / "again.png").read_bytes() == (
        built.results / f"figures/{name}.png"
    ).read_bytes()
    drawn, margin = figure.get_tightbbox(), 0.02
    assert (drawn.min > -margin).all() and (drawn.max < figure.get_size_inches() + margin).all()


def test_killed_runs_resume_to_the_same_numbers(built, fresh):
    targets, moments = ["figS2", "solve_oscillator", "solve_wright_fisher"], random.Random(0)
    for _ in range(3):
        command = fresh.command(*targets, "--nolock")
        run = psutil.Popen(command, cwd=fresh.folder, env=fresh.env, stderr=subprocess.DEVNULL)
        time.sleep(moments.uniform(1.5, 4.5))
        family = [run, *run.children(recursive=True)]
        subprocess.run(["kill", f"-{signal.SIGKILL}", *(str(p.pid) for p in family)], check=False)
        run.wait()
        for path in fresh.results.rglob("*.nc"):
            predib.load(path)  # whatever bears a result's name is whole
    fresh.run(*targets)
    assert_same_numbers(fresh.results, built.results)


def test_a_failed_write_is_named_and_leaves_nothing(fresh):
    limited = ["bash", "-c", 'ulimit -f 40; exec "$@"', "-", *fresh.command("prepare_langevin")]
    done = subprocess.run(limited, cwd=fresh.folder, env=fresh.env, capture_output=True, text=True)
    assert done.returncode and "could not write results/prepare/langevin" in done.stderr
    assert not list((fresh.results / "prepare").glob("*"))


def test_snakemakes_own_report(project):
    project.run("--report", "own.html")
    assert "fig06" in (project.folder / "own.html").read_text()


@pytest.mark.parametrize("prefix", ["", "elsewhere"])
def test_as_a_module(built, tmp_path, prefix):
    (tmp_path / "Snakefile").write_text(
        "from predib.cli import SNAKEFILE\n"
        "module predib:\n"
        "    snakefile: str(SNAKEFILE)\n"
        "    config: {'langevin': {'alpha': 0.3, 'longest_window': 4}}\n"
        + (f"    prefix: '{prefix}'\n" if prefix else "")
        + "use rule * from predib as predib_*\n"
    )
    command = [sys.executable, "-m", "snakemake", "--cores", "1", "predib_solve_langevin"]
    first, second = (
        subprocess.run(command, cwd=tmp_path, capture_output=True, text=True) for _ in range(2)
    )
    assert first.returncode == 0, first.stderr
    result = predib.load(tmp_path / prefix / "results/solve/langevin_step_curves.nc")
    assert json.loads(result.parameters)["alpha"] == 0.3
    assert "Nothing to be done" in second.stderr


def test_init_then_run_in_another_folder(tmp_path):
    def predib_command(*arguments):
        command = [sys.executable, "-c", "from predib.cli import main; main()", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert predib_command("init").returncode == 0
    (line,) = predib_command("run", "--configfile", "absent.yaml").stderr.splitlines()
    assert "no config file 'absent.yaml'" in line
    assert "exists already" in predib_command("init").stderr
    assert predib_command("run", "fig01", "--configfile", "predib.yaml").returncode == 0
    assert (tmp_path / "results/figures/fig01.png").exists()


@pytest.mark.parametrize(
    "error, has_traceback", [("ValueError", True), ("predib.InputError", False)]
)
def test_only_the_users_errors_lose_their_traceback(fresh, error, has_traceback):
    (fresh.folder / "scripts/fig01.py").write_text(f"import predib\ndef run(): raise {error}('no')")
    fresh.run("fig01", ok=False)
    log = (fresh.results / "logs/fig01.log").read_text()
    assert ("Traceback" in log) == has_traceback and log.endswith(": no\n")


def test_what_a_cluster_would_misquote_is_refused_before_any_submission(fresh, tmp_path):
    pytest.importorskip("snakemake_executor_plugin_cluster_generic")
    submit = (
        "--workflow-profile",
        "cluster",
        "--cluster-generic-submit-cmd",
        "touch submitted; true",
    )
    quotes = "--config", """report={title: 'a "b"'}"""
    assert "put it in a --configfile" in fresh.run("sweeps", *submit, *quotes, ok=False)

    (tmp_path / "an env").symlink_to(sys.prefix)
    command = [tmp_path / "an env/bin/python", *fresh.command("sweeps", *submit)[1:]]
    done = subprocess.run(command, cwd=fresh.folder, env=fresh.env, capture_output=True, text=True)
    assert done.returncode and "a path with no spaces" in done.stderr
    assert not (fresh.folder / "submitted").exists()


def test_the_guides_new_figure_is_built_and_reported(project):
    guide = (ROOT / "docs/contributing.md").read_text()
    script, rule = re.findall(r"```(?:python|snakemake)\n(.*?)```", guide, re.S)
    (project.folder / "scripts/oscillator/slope.py").write_text(script)
    with (project.folder / "workflow/rules/figures.smk").open("a") as rules:
        rules.write(rule)
    project.run()
    assert '<article id="slope">' in (project.results / "report.html").read_text()
