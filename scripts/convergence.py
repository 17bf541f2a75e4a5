"""How far a figure's numbers move when one of its numerical knobs is refined."""

from typing import NamedTuple

import numpy as np
import xarray as xr

from predib.labelled import quantity


class Check(NamedTuple):
    figure: str
    refinement: str
    measure: str
    shown: xr.DataArray
    refined: xr.DataArray


def table(checks: list[Check]) -> xr.Dataset:
    changes = [np.abs(check.shown - check.refined).max().item() for check in checks]
    texts = {
        name: quantity("check", [getattr(check, name) for check in checks], name)
        for name in ("figure", "refinement", "measure")
    }
    change = quantity("check", changes, "largest change", "those of the measure")
    return xr.Dataset(texts | {"change": change})
