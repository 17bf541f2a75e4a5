"""Small things that the scripts share."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import xarray as xr

from predib.labelled import stack

Parameters = dict[str, Any]
Results = dict[str, xr.Dataset]

# Definitions that the paper leaves open: each config key's values, and what they are called.
READINGS = {
    "unit_variance": {"velocity": "Var v held at 1", "position": "Var x held at 1"},
    "observe": {
        "velocity": "velocity windows",
        "position": "position windows",
        "both": "windows of position and velocity",
    },
    "kernel": {"diffusion": "the diffusion", "binomial": "binomial sampling"},
}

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
    "observe": ("what the windows hold", "1"),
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


def over_readings(key: str, chosen: str, compute: Callable[[str], xr.Dataset]) -> xr.Dataset:
    """Compute a dataset under every reading of a config key, the chosen one first."""
    return over(key, sorted(READINGS[key], key=lambda reading: reading != chosen), compute)


def parameters(result: xr.Dataset) -> Parameters:
    """Return the settings that a result was computed with."""
    return json.loads(result.attrs["parameters"])


def chosen_reading(result: xr.Dataset) -> xr.Dataset:
    """Return the part of a result that the figures show."""
    return result.isel({key: 0 for key in READINGS if key in result.dims})
