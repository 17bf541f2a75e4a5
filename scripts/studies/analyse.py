"""Run one study."""

from collections.abc import Iterable
from pathlib import Path

import xarray as xr

from predib.studies.study import study
from scripts.studies.settings import Study


def run(settings: Study) -> xr.Dataset:
    return analyse(settings, map(Path, settings.files.values()))


def analyse(settings: Study, paths: Iterable[Path]) -> xr.Dataset:
    files = dict(zip(settings.files, paths, strict=True))
    result = study(files.pop("path"), settings.kind, **dict(settings.options) | files)
    print(result.attrs["notes"])
    return result
