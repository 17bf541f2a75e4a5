"""The list of jobs. Each file in rules/ adds steps to it, and rules/jobs.smk makes them rules."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from workflow import sources
from workflow.receipts import update_stamp

RESULTS = "results"


@dataclass
class Step:
    """A call of `run` in a script. Paths of inputs and outputs are relative to results/.

    `run` gets `settings`, if any, and each input and file as a keyword. It returns one object for
    all outputs, or a dict by output name. A step with `shards` is that many jobs.
    """

    name: str
    script: str
    outputs: dict[str, str]
    settings: dict[str, Any] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)  # from outside results/; judged by content
    modules: list[str] = field(default_factory=list)  # of ours, which the script loads by name
    shards: int = 0
    category: str | None = None  # the heading of its pictures in Snakemake's own report
    # What a scheduler should reserve. A step that leaves `minutes` at 0 is cheap, and stays local.
    minutes: int = 0
    megabytes: int = 1_000
    threads: int = 1
    recipe: dict[str, Any] = field(init=False)

    @property
    def job(self) -> str:
        return f"{self.name}_{{shard}}" if self.shards else self.name

    @property
    def stamp(self) -> str:
        return f"{RESULTS}/.receipts/{self.job}.stamp"

    def for_each_job(self, pattern: str) -> list[str]:
        return [pattern.format(shard=shard) for shard in range(self.shards or 1)]


class Plan:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._makers: dict[str, Step] = {}

    def add(self, step: Step) -> None:
        """Add a step after those that make its inputs, and work out its fingerprint."""
        modules = [f"scripts.{step.script}", *step.modules]
        step.recipe = {
            "modules": modules,
            "settings": step.settings,
            "shards": step.shards,
            "code_hash": sources.code_hash(modules),
            "libraries": sources.libraries(modules),
        }
        upstream = {key: self._makers[at].recipe["fingerprint"] for key, at in step.inputs.items()}
        contents = {key: sources.file_hash(Path(path)) for key, path in step.files.items()}
        everything = json.dumps([step.recipe, upstream, contents])
        step.recipe["fingerprint"] = hashlib.sha256(everything.encode()).hexdigest()[:16]
        self.steps.append(step)
        self._makers |= {at: step for out in step.outputs.values() for at in step.for_each_job(out)}

    def named(self, *names: str) -> dict[str, str]:
        """Return the paths of earlier steps' outputs, by name."""
        paths = {name: path for step in self.steps for name, path in step.outputs.items()}
        return {name: paths[name] for name in names}

    def outputs_of(self, name: str) -> dict[str, str]:
        return next(step.outputs for step in self.steps if step.name == name)

    def made_by(self, *names: str) -> list[str]:
        """Return the full paths of all that the named steps make, to use as a target."""
        return [f"{RESULTS}/{path}" for name in names for path in self.outputs_of(name).values()]

    def update_stamps(self, folder: Path) -> None:
        for step in self.steps:
            patterns = [step.stamp, *(f"{RESULTS}/{path}" for path in step.outputs.values())]
            for job in zip(*map(step.for_each_job, patterns), strict=True):
                stamp, *outputs = (folder / path for path in job)
                update_stamp(stamp, stamp.with_suffix(""), step.recipe["fingerprint"], outputs)


def identifier(name: str) -> str:
    """Return a user's name as part of a rule's name, keeping different names different."""
    return re.sub(r"[^A-Za-z0-9_]", lambda match: f"_{ord(match[0]):x}_", name)


def netcdf(stage: str, *names: str) -> dict[str, str]:
    return {name: f"{stage}/{name}.nc" for name in names}


def picture(stem: str) -> dict[str, str]:
    return {"png": f"{stem}.png", "pdf": f"{stem}.pdf"}
