"""A copy of the project in a scratch folder, to edit and to run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import xarray as xr
import yaml

import predib

ROOT = Path(__file__).parent.parent
PARTS = "Snakefile", "config", "profiles", "scripts", "src", "workflow"


class Project:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results"
        self.python = sys.executable
        self.env = os.environ | {"PYTHONPATH": str(folder / "src")}

    @classmethod
    def fresh(cls, folder):
        folder.mkdir(parents=True, exist_ok=True)
        for part in PARTS:
            (shutil.copytree if (ROOT / part).is_dir() else shutil.copy2)(
                ROOT / part, folder / part
            )
        return cls(folder)

    def copy(self, folder):
        return Project(shutil.copytree(self.folder, folder))

    def command(self, *arguments, config=None):
        (self.folder / "overlay.yaml").write_text(yaml.safe_dump(config or {"report": {}}))
        configs = ["--configfile", "config/quick.yaml", "overlay.yaml"]
        return [self.python, "-m", "snakemake", *arguments, *configs]

    def run(self, *arguments, config=None, ok=True):
        done = subprocess.run(
            self.command(*arguments, config=config),
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == ok, done.stdout[-6000:]
        return done.stdout

    def planned(self, *targets, config=None):
        """Return the rules that a run would execute."""
        output = self.run(*targets, "--dry-run", config=config)
        return set(re.findall(r"^(?:local)?rule (\w+):", output, re.M)) - {"all", "paper"}

    def edit(self, path):
        with (self.folder / path).open("a") as file:
            file.write("\nEDITED = True\n")


def assert_same_numbers(results, expected):
    paths = sorted(results.rglob("*.nc"))
    assert paths
    for path in paths:
        xr.testing.assert_equal(
            predib.load(path), predib.load(expected / path.relative_to(results))
        )
