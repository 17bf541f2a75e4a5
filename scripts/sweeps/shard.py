"""Solve some of a sweep's cells."""

import runpy
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import xarray as xr

from predib.errors import InputError
from predib.sweeps import solve_cells
from scripts.sweeps.settings import Sweep
from workflow.watching import watch_files


def run(settings: Sweep, wildcards: dict[str, str]) -> xr.Dataset:
    part = slice(int(wildcards.get("shard", 0)), None, settings.shards)
    model = model_class(settings.model)
    return solve_cells(model, settings.grid, part, settings.transfer_to, dict(settings.solve))


def model_class(name: str) -> Callable:
    """Return the class that a model's file is named after: `TwoState` for two_state.py."""
    if name.endswith(".py"):
        watch_files()
        sys.path.append(str(Path(name).parent.absolute()))
        contents = runpy.run_path(name)
    else:
        contents = vars(import_module(f"predib.models.{name}"))
    wanted = Path(name).stem.title().replace("_", "")
    if wanted not in contents:
        raise InputError(f"{name} should define a class named {wanted}, with a method `joint`")
    return contents[wanted]
