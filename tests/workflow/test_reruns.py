import os
import shutil
import subprocess
import sys

import pytest

from workflow import sources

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
        ("scripts/figures/fig06.py", {"fig06"}),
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


def test_the_hash_covers_all_of_ours_that_a_script_imports():
    names = [
        ".".join(path.relative_to(sources.ROOT).with_suffix("").parts)
        for path in (sources.ROOT / "scripts").rglob("[a-z]*.py")
    ]
    probe = f"""
import importlib, sys
from workflow.sources import closure
ours = lambda: [name for name in sys.modules if name.split(".")[0] in ("predib", "scripts")]
for script in {names}:
    for name in ours():
        del sys.modules[name]
    importlib.import_module(script)
    loaded = {{name for name in ours() if not hasattr(sys.modules[name], "__path__")}}
    print(*loaded - closure([script]), end="")
"""
    missed = subprocess.check_output([sys.executable, "-c", probe], cwd=sources.ROOT, text=True)
    assert len(names) > 30 and missed == ""
