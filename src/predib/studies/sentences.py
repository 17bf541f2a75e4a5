"""Estimates in words."""

import json
import math
from typing import Any

import xarray as xr

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """Return a number as a paper prints it, with no exponent marked by an e."""
    if math.isnan(value):
        return ""
    text = f"{value:.{digits}g}"
    if "e-" in text:
        mantissa, exponent = text.split("e")
        text = f"{mantissa}×10{str(int(exponent)).translate(SUPERSCRIPTS)}"
    elif "e+" in text:
        text = f"{value:,.0f}"
    return text.replace("inf", "∞").replace("-", "−")


def stated(row: Any, unit: str | None = None) -> str:
    """Return a row of a summary as "1.2 bits (95% interval 1.1 to 1.3)", or as a limit."""
    value, low, high = map(number, (row.value, row.low, row.high))
    unit = f" {row.unit if unit is None else unit}".rstrip()
    if math.isinf(row.high):
        is_known = math.isfinite(row.value)
        return f"at least {low}{unit}" + f" (estimated as {value})" * is_known
    if math.isnan(row.value):
        return f"at most {high}{unit}"
    return f"{value}{unit}" + f" (95% interval {low} to {high})" * bool(low)


def options_of(result: xr.Dataset) -> dict[str, Any]:
    return json.loads(result.attrs["parameters"])
