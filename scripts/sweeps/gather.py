"""Join a sweep's shards."""

import xarray as xr

from predib.sweeps import gather
from scripts.sweeps.settings import Sweep


def run(settings: Sweep, targets: xr.Dataset | None = None, **shards: xr.Dataset) -> xr.Dataset:
    return gather([*shards.values()], settings.grid, targets)
