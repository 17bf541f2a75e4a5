import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests import simulated as sim
from tests.project import ROOT, Project, assert_same_numbers

pytestmark = pytest.mark.system
WITH_SLURM = ["bash", str(Path(__file__).with_name("with_slurm.sh"))]
# A Slurm without an accounting database has no `sacct`, and no accounts.
SLURM = [
    *("--workflow-profile", "slurm", "--slurm-status-command", "squeue", "--slurm-no-account"),
    *("--slurm-init-seconds-before-status-checks", "2", "--seconds-between-status-checks", "2"),
]
GENERIC = [
    *("--workflow-profile", "cluster", "--cluster-generic-submit-cmd"),
    "sbatch --parsable -o /dev/null -c {threads} --mem {resources.mem_mb} -t {resources.runtime}",
]


@pytest.fixture(scope="module")
def oldest_python(tmp_path_factory):
    python = (folder := tmp_path_factory.mktemp("oldest")) / "bin/python"
    subprocess.run(
        ["uv", "venv", "--python", sys.executable, folder], check=True, capture_output=True
    )
    wanted = "--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml", "--extra", "cluster"
    subprocess.run(["uv", "pip", "install", "--python", python, *wanted], check=True)
    return python


def submit(project, *arguments, config=None):
    command = [*WITH_SLURM, *project.command("sweeps", *arguments, config=config)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "timeout": 900}
    return subprocess.run(command, cwd=project.folder, env=project.env, **options)


@pytest.mark.parametrize("profile", [SLURM, GENERIC], ids=["slurm", "generic"])
def test_a_submitted_sweep_equals_the_local_one(tmp_path, profile):
    local, cluster = (Project.fresh(tmp_path / name) for name in ("local", "cluster"))
    local.run("sweeps")
    done = submit(cluster, *profile)
    assert done.returncode == 0, done.stdout[-6000:]
    submitted = re.findall(r"with (?:SLURM|external) jobid '?(\d+)", done.stdout)
    assert len(set(submitted)) == 3  # two shards and the targets; the rest is local
    assert_same_numbers(cluster.results, local.results)


def test_a_failing_job_is_retried_with_more_memory_and_its_log_is_shown(tmp_path):
    project = Project.fresh(tmp_path)
    (tmp_path / "broken.py").write_text("raise RuntimeError('this model is ' + 'broken')")
    sweep = {"model": "broken.py", "grid": {"lag": 1}, "solve": {"beta": 2}}
    done = submit(project, *SLURM, "--retries", "1", config={"sweeps": {"atlas": None, "s": sweep}})
    assert done.returncode != 0
    assert "this model is broken" in done.stdout
    assert "mem_mb=1000" in done.stdout and "mem_mb=2000" in done.stdout


def test_a_full_disk_is_named_and_the_run_resumes(tmp_path):
    project, undisturbed = (Project.fresh(tmp_path / name) for name in ("full", "undisturbed"))
    undisturbed.run("figS2")
    script = """
        mkdir -p results/prepare && mount -t tmpfs -o size=64k tmpfs results/prepare
        ! "$@" && mount -o remount,size=50m results/prepare && "$@" && cp -r results kept
    """
    command = ["unshare", "--mount", "bash", "-c", script, "-", *project.command("figS2")]
    done = subprocess.run(
        command, cwd=project.folder, env=project.env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-6000:]
    assert "is the disk full" in done.stderr
    assert_same_numbers(project.folder / "kept", undisturbed.results)


@pytest.mark.parametrize("profile", [SLURM, GENERIC], ids=["slurm", "generic"])
def test_the_documented_commands_run_at_the_lowest_declared_versions(
    tmp_path, oldest_python, profile
):
    project = Project.fresh(tmp_path)
    project.python = oldest_python
    sim.pairs(np.random.default_rng(0), sim.sticky_table(3, 0.5), 300).to_csv(tmp_path / "a.csv")
    config = {"studies": {"a": {"kind": "table", "path": "a.csv"}}}
    done = submit(project, "studies", *profile, config=config)
    assert done.returncode == 0, done.stdout[-6000:]
    assert (project.results / "sweeps/atlas.png").exists() and (
        project.results / "studies/a/figure.png"
    ).exists()


def test_the_cluster_profile_makes_the_folder_that_it_logs_to(tmp_path):
    project, qsub = Project.fresh(tmp_path), tmp_path / "bin/qsub"
    qsub.parent.mkdir()
    qsub.write_text('#!/bin/bash\ntest -d results/logs && "${@: -1}" >/dev/null 2>&1 && echo 1\n')
    qsub.chmod(0o755)
    project.env["PATH"] = f"{qsub.parent}:{project.env['PATH']}"
    project.run("transfer_oscillator", "--workflow-profile", "cluster", "--retries", "0")
    assert (project.results / "transfer/oscillator_q.nc").exists()
