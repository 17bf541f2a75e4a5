"""Draw one study."""

from typing import Any

import xarray as xr

from predib.studies.study import draw


def run(result: xr.Dataset) -> Any:
    return draw(result)
