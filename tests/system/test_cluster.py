import re
import subprocess
from pathlib import Path

import pytest

from tests.project import Project, assert_same_numbers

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
