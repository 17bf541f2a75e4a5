import os
import re
import shutil
import subprocess

import pytest

OSCILLATOR = {"fig02", "fig03", "fig04", "fig05", "fig06", "figS1"}
LANGEVIN = {"fig07", "figS2"}
WRIGHT_FISHER = {"fig08", "fig09", "fig10", "fig11", "figS3", "figS4"}
FIGURES = {"fig01"} | OSCILLATOR | LANGEVIN | WRIGHT_FISHER


def jobs(system, stages="prepare solve transfer"):
    return {f"{stage}_{system}" for stage in stages.split()}


ALL_LANGEVIN = jobs("langevin", "prepare solve") | LANGEVIN
EVERYTHING = FIGURES | jobs("oscillator") | jobs("wright_fisher") | ALL_LANGEVIN


@pytest.mark.parametrize(
    "path, expected",
    [
        ("src/predib/models/oscillator.py", jobs("oscillator") | OSCILLATOR),
        ("src/predib/models/wright_fisher.py", jobs("wright_fisher") | WRIGHT_FISHER),
        ("src/predib/plotting/style.py", FIGURES),
        ("scripts/oscillator/fig06.py", {"fig06"}),
        (
            "src/predib/solvers/discrete/moves.py",
            jobs("wright_fisher", "solve transfer") | WRIGHT_FISHER - {"fig10"},
        ),
    ],
)
def test_an_edit_reruns_what_uses_it(project, path, expected):
    project.edit(path)
    assert project.planned("paper") == expected


def test_a_models_code_and_its_config_reach_the_claims_and_report(project):
    expected = ALL_LANGEVIN | {"evidence_langevin", "findings_langevin", "claims", "report"}
    assert project.planned(config={"langevin": {"alpha": 0.4}}) == expected
    assert project.planned() == set()  # looking did no harm
    project.edit("src/predib/models/generalized_langevin.py")
    assert project.planned() == expected


def test_touching_moving_and_checking_out_rerun_nothing(project):
    def git(*arguments):
        subprocess.run(["git", *arguments], cwd=project.folder, check=True, capture_output=True)

    git("init")
    git("add", "scripts", "workflow", "config", "Snakefile")
    shutil.rmtree(project.folder / "scripts")
    git("checkout", "--", ".")
    for pattern in "src/**/*.py", "results/solve/*.nc", "results/prepare/*.nc":
        for path in project.folder.glob(pattern):
            path.touch()
    assert project.planned() == set()


def test_a_reinstall_reruns_nothing(project, tmp_path):
    shutil.copytree(project.folder / "src", tmp_path / "site", copy_function=shutil.copy)
    project.env["PYTHONPATH"] = str(tmp_path / "site")
    assert project.planned() == set()


def test_nothing_stale_is_served_once_snakemake_forgets(project):
    shutil.rmtree(project.folder / ".snakemake")
    assert project.planned() == set()
    changed = {"langevin": {"alpha": 0.4}}
    assert project.planned("paper", config=changed) == ALL_LANGEVIN
    project.run("figS2", config=changed)
    shutil.rmtree(project.folder / ".snakemake")
    assert project.planned("paper", config=changed) == {"fig07"}
    assert project.planned("paper") == ALL_LANGEVIN


@pytest.mark.parametrize("library, expected", [("scipy", EVERYTHING), ("matplotlib", FIGURES)])
def test_a_new_library_version_reruns(project, library, expected):
    record = project.folder / "src" / f"{library}-99.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {library}\nVersion: 99.0\n")
    assert project.planned("paper") == expected


def test_a_truncated_result_is_rebuilt(project):
    path = project.results / "solve/langevin_step_curves.nc"
    whole = path.read_bytes()
    os.truncate(path, len(whole) // 2)
    assert project.planned("paper") == {"solve_langevin"} | LANGEVIN
    project.run("figS2")
    assert path.read_bytes() == whole


def test_a_script_that_imports_the_whole_package_depends_on_what_it_used(project):
    script = project.folder / "scripts/fig01.py"
    script.write_text(
        script.read_text() + "\nimport predib\npredib.bottleneck(predib.Oscillator(1).joint(1))\n"
    )
    project.run("fig01")
    assert project.planned("fig01") == set()
    project.edit("src/predib/solvers/gaussian.py")
    assert project.planned("fig01") == {"fig01"}


def test_code_edited_while_its_job_runs_does_not_pass_for_what_ran(project):
    script = project.folder / "scripts/fig01.py"
    script.write_text(script.read_text() + "\nopen(__file__, 'a').write('# edited\\n')\n")
    project.run("fig01")
    assert project.planned("fig01") == {"fig01"}


@pytest.mark.parametrize("has_receipts", [True, False])
def test_touch_accepts_results_until_the_next_change(project, has_receipts):
    changed, before = {"langevin": {"alpha": 0.4}}, project.results / "figures/figS2.png"
    picture = before.read_bytes()
    project.edit("src/predib/plotting/style.py")
    if not has_receipts:
        shutil.rmtree(project.results / ".jobs")
    project.run("figS2", "--touch", config=changed)
    assert project.planned("figS2", config=changed) == set() and before.read_bytes() == picture
    project.edit("src/predib/plotting/style.py")
    # With no record of what a result used, any edit counts.
    assert project.planned("figS2", config=changed) == (
        {"figS2"} if has_receipts else ALL_LANGEVIN - {"fig07"}
    )


def test_snakemakes_own_options(project):
    assert {"fig06", "solve_oscillator", "paper"} <= set(project.run("--list-rules").split())
    graph = project.run("figS2", "--dag")
    assert graph.count("->") == 2 and "prepare_langevin" in graph
    assert (
        project.planned("langevin", "--forcerun", "solve_langevin")
        == {"solve_langevin", "langevin"} | LANGEVIN
    )
    more = "--forcerun", "sweep_atlas_shard", "--set-resources", "sweep_atlas_shard:mem_mb=8765"
    assert "mem_mb=8765" in project.run("sweeps", "--dry-run", *more)
    remarks = set(re.findall(r"\* (.*):", project.run("--lint", ok=False)))
    assert remarks == {"Specify a conda environment or container for each rule."}
