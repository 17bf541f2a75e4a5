"""Small things that the scripts share."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import xarray as xr

from predib.information import Array
from predib.labelled import stack

Settings = dict[str, Any]
Results = dict[str, xr.Dataset]

AXES = {
    "alpha": ("exponent of the memory", "1"),
    "beta": ("sensitivity of the cell", "1"),
    "budget": ("information about the past that the code may hold", "bits"),
    "case": ("which case", "1"),
    "clusters": ("limit on the number of codes", "1"),
    "gain": ("gain of the sensor", "1"),
    "kernel": ("Wright-Fisher kernel", "1"),
    "lag": ("prediction lag", "relaxation times"),
    "n_mu": ("population size times mutation probability", "1"),
    "production": ("reporter molecules made with no repressor", "per lifetime"),
    "repressor": ("mean number of repressor molecules", "molecules"),
    "source": ("n_mu that the encoder was made for", "1"),
    "step": ("time between samples in a window", "time units"),
    "time": ("time", "1 / diffusion coefficient"),
    "unit_variance": ("coordinate whose variance stays 1", "1"),
    "window": ("length of the past and of the future", "time units"),
    "zeta": ("damping coefficient", "1"),
}


def over(dim: str, values: Iterable, compute: Callable[[Any], xr.Dataset]) -> xr.Dataset:
    """Compute a dataset for each value, and stack them along a dimension named in `AXES`."""
    values = list(values)
    return stack([compute(value) for value in values], dim, values, *AXES[dim])


def spaced(span: Settings) -> Array:
    """Return the values of a range in the config."""
    return np.geomspace(span["low"], span["high"], span["points"])


def parameters(result: xr.Dataset) -> Settings:
    """Return the settings that a result was computed with."""
    return json.loads(result.attrs["parameters"])


def shown_kernel(result: xr.Dataset) -> xr.Dataset:
    """Return the part of a Wright-Fisher result that the figures show."""
    return result.sel(kernel=parameters(result)["kernel"])
