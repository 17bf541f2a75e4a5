"""Solve some of a sweep's cells."""

import runpy
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import xarray as xr

from predib.errors import InputError
from predib.sweeps import solve_cells
from scripts.common import Settings


def run(
    settings: Settings, part: slice = slice(None), model_file: Path | None = None, **_imported: Path
) -> xr.Dataset:
    model = model_class(settings["model"], model_file)
    return solve_cells(model, settings["grid"], part, settings["transfer_to"], settings["solve"])


def model_class(name: str, file: Path | None) -> Callable:
    """Return the class that a model's file is named after: `TwoState` for two_state.py."""
    sys.path += [str(file.parent)] if file else []
    contents = runpy.run_path(str(file)) if file else vars(import_module(f"predib.models.{name}"))
    wanted = Path(name).stem.title().replace("_", "")
    if wanted not in contents:
        raise InputError(f"{name} should define a class named {wanted}, with a method `joint`")
    return contents[wanted]
