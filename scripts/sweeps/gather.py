"""Join a sweep's shards."""

import xarray as xr

from predib.sweeps import gather
from scripts.common import Settings
from scripts.sweeps.grid import expanded


def run(settings: Settings, targets: xr.Dataset | None = None, **shards: xr.Dataset) -> xr.Dataset:
    return gather([*shards.values()], expanded(settings["grid"]), targets)
