import subprocess

import pytest

from tests.project import ROOT

pytestmark = pytest.mark.system


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-6000:]
    return done.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_builds_a_figure(tmp_path, source):
    folder = tmp_path / "my analysis"
    (folder / "scripts").mkdir(parents=True)
    (folder / "scripts/__init__.py").write_text("raise SystemExit('the user has scripts too')")
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        call("uv", "build", "--wheel", "--out-dir", tmp_path, cwd=ROOT)
        package = next(tmp_path.glob("*.whl"))
    for name in "an env", "another env":
        call("uv", "venv", name, cwd=folder)
        call("uv", "pip", "install", "--python", folder / name / "bin/python", package, cwd=folder)
        output = call(folder / name / "bin/predib", "run", "fig05", cwd=folder)
    assert (folder / "results/figures/fig05.pdf").stat().st_size > 1000
    assert "Nothing to be done" in output  # a reinstall elsewhere reruns nothing
