"""Join a sweep's shards."""

import xarray as xr

from predib.sweeps import gather
from scripts.common import Settings


def run(settings: Settings, targets: xr.Dataset | None = None, **shards: xr.Dataset) -> xr.Dataset:
    return gather([*shards.values()], settings["grid"], targets)
