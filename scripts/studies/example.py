"""Run one study of public data, on its downloads."""

from pathlib import Path

import xarray as xr

from scripts.studies.analyse import analyse
from scripts.studies.settings import Study


def run(settings: Study, inputs: list[Path]) -> xr.Dataset:
    return analyse(settings, inputs)
