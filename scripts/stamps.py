"""The line of parameters above each system's figures."""

from typing import Any

import xarray as xr

from predib.plotting.marks import drawn_at
from predib.plotting.style import Sheet
from scripts.common import READINGS, parameters

SYMBOLS = {
    "zeta": "ζ",
    "lag": "Δt",
    "alpha": "α",
    "gamma": "γ",
    "omega": "ω",
    "size": "N",
    "n_mu": "Nμ",
    "n_s": "Ns",
    "gain": "g",
    "bias": "b",
    "beta_prime": "β′",
    "budget": "bits of past",
    "regime_budget": "bits of past",
    "hill": "Hill exponent",
}


def stamp(figure: Sheet, result: xr.Dataset, *keys: str, **more: Any) -> Sheet:
    """Write these config keys' values, as the result was computed with them, and any others."""
    given = parameters(result)
    values = {key: given[key] for key in keys if key not in READINGS} | more
    readings = [READINGS[key][given[key]] for key in keys if key in READINGS]
    drawn_at(figure, {SYMBOLS.get(key, key): value for key, value in values.items()}, *readings)
    return figure
