"""The one way into a study, and the ways out: its summary and its figure."""

import json
import os
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd
import xarray as xr

from predib.errors import InputError
from predib.files import file_hash
from predib.studies.options import FILE_OPTIONS, options_of

COLUMNS = ("quantity", "group", "lag", "value", "low", "high", "unit")


def study(data: Any, kind: str, **options: Any) -> xr.Dataset:
    """Analyse a file, a DataFrame or an array. docs/studies.md lists each kind's options.

    The result's `notes` say what was assumed, and `predib.summary` tabulates its estimates.
    """
    checked = options_of(kind, options)
    # Path.exists raises on a text too long for a name, which is the likeliest slip here.
    if isinstance(data, str | os.PathLike) and not os.path.exists(data):  # noqa: PTH110
        raise InputError(f"there is no file {str(data)[:200]!r}; give a path, or a list or table")
    result = import_module(f"predib.studies.{kind}").analyse(data, checked)
    sources = {"path": data} | {key: getattr(checked, key, None) for key in FILE_OPTIONS}
    inputs = {
        key: {"name": Path(source).absolute().name, "sha256": file_hash(Path(source))}
        for key, source in sources.items()
        if isinstance(source, str | os.PathLike)
    }
    chosen = checked.model_dump_json(exclude={*FILE_OPTIONS})
    return result.assign_attrs(kind=kind, parameters=chosen, inputs=json.dumps(inputs))


def summary(result: xr.Dataset) -> pd.DataFrame:
    """Return a study's estimates, with 95% intervals where they have them."""
    table = pd.DataFrame({name: result[f"summary_{name}"].values for name in COLUMNS})
    return table.astype({"lag": "Int64"})


def summary_csv(result: xr.Dataset) -> str:
    """Return the summary as CSV, with an apostrophe before labels that a spreadsheet would run."""
    table = summary(result)
    is_formula = table.group.str.match(r"[=+\-@\t\r]") & ~table.group.str.fullmatch(r"[-+]?[\d.]+")
    return table.assign(group=table.group.mask(is_formula, "'" + table.group)).to_csv(index=False)


def draw(result: xr.Dataset) -> Any:
    """Return a study's figure: a Matplotlib figure with a method `save(path)`."""
    return import_module(f"predib.plotting.{result.attrs['kind']}").draw(result)
