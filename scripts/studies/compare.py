"""Compare the conditions of an experiment, from the studies of its files."""

from pathlib import Path

import xarray as xr

from predib.netcdf import load
from predib.studies.design.comparison import compare
from predib.studies.design.options import Design
from predib.studies.study import signed
from scripts.studies.settings import Comparison


def run(settings: Comparison, inputs: list[Path]) -> xr.Dataset:
    kind, options = settings.study.kind, settings.study.options
    assert isinstance(options, Design)
    result = compare(settings.entries, map(load, inputs), options)
    print(result.attrs["notes"])
    return signed(result, None, kind, options)
