"""Study one file of an experiment."""

import xarray as xr

from predib.formats.experiment import Entry
from predib.studies.design.options import Design
from predib.studies.design.replicates import replicates_of
from scripts.studies.settings import Study


def run(settings: Study) -> xr.Dataset:
    assert isinstance(settings.options, Design)
    files = settings.files
    return replicates_of(Entry(files.pop("path"), "", "", files), settings.kind, settings.options)
