"""Results as xarray objects, in which every variable has a name and a unit."""

from collections.abc import Hashable, Sequence

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

# Quantities that recur, so that each is described once.
KNOWN = {
    "beta": ("weight of prediction against memory", "1"),
    "i_past": ("information that the code holds about the past", "bits"),
    "i_future": ("information that the code holds about the future", "bits"),
    "information": ("information that the past holds about the future", "bits"),
    "codes": ("number of distinct codes in use", "1"),
    "budget": ("information about the past that the code may hold", "bits"),
}


def quantity(
    dims: str | Sequence[Hashable], values: ArrayLike, long_name: str, units: str = "1"
) -> xr.Variable:
    """Return a variable that describes itself."""
    return xr.Variable(dims, np.asarray(values), {"long_name": long_name, "units": units})


def known(dims: str | Sequence[Hashable], **values: ArrayLike) -> dict[str, xr.Variable]:
    """Return variables named in `KNOWN` that share their dimensions."""
    return {name: quantity(dims, value, *KNOWN[name]) for name, value in values.items()}


def stack(
    parts: Sequence[xr.Dataset], dim: str, values: ArrayLike, long_name: str, units: str = "1"
) -> xr.Dataset:
    """Join datasets along a new labelled dimension, padding ragged ones with NaN."""
    joined = xr.concat(parts, dim, data_vars="all", join="outer", combine_attrs="drop_conflicts")
    return joined.assign_coords({dim: quantity(dim, values, long_name, units)})


def as_label(value: object) -> str:
    """Return a label as text. A table with gaps has turned 7 into 7.0."""
    return str(
        int(value) if isinstance(value, float | np.floating) and value.is_integer() else value
    ).strip()
