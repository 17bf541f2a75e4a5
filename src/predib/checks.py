"""Checks on arguments, whose errors name the argument, its value and what is allowed."""

import math
from collections.abc import Iterable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from predib.errors import InputError, TooLargeError
from predib.information import Array


def require_number(
    name: str,
    value: float,
    *,
    above: float = -math.inf,
    at_least: float = -math.inf,
    below: float = math.inf,
) -> None:
    """Refuse anything but a finite number within the bounds."""
    if isinstance(value, Real) and above < value < below and value >= at_least:
        return
    bounds = {"above": above, "at least": at_least, "below": below}
    wanted = " and ".join(f"{word} {at:g}" for word, at in bounds.items() if math.isfinite(at))
    raise InputError(f"{name} is {value!r}, but must be a finite number {wanted}".rstrip())


def require_whole(name: str, value: float, at_least: int) -> int:
    """Return the value as an integer, refusing fractions and values that are too small."""
    if not (isinstance(value, Real) and float(value).is_integer() and value >= at_least):
        raise InputError(f"{name} is {value!r}, but must be a whole number of at least {at_least}")
    return int(value)


def require_within(what: str, size: float, limit: float, remedy: str) -> None:
    """Refuse a size past its limit."""
    if size > limit:
        raise TooLargeError(f"{what} is {size:,.0f}, past the limit of {limit:,.0f}; {remedy}")


def as_floats(name: str, values: ArrayLike) -> Array:
    """Return a copy of the values as real numbers."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("they are complex")
        return np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be a regular array of real numbers: {error}") from None


def as_nonnegative_list(name: str, values: ArrayLike) -> Array:
    """Return one number or a list of them as a flat array. Infinity is allowed."""
    array = np.atleast_1d(as_floats(name, values))
    if array.ndim != 1 or not array.size:
        raise InputError(f"{name} must be a number or a flat list of at least one number")
    if not (array >= 0).all():
        raise InputError(f"{name} holds {array[~(array >= 0)][0]}, but must be 0 or more")
    return array


def as_signal(name: str, values: ArrayLike) -> Array:
    array = as_floats(name, values)
    if array.ndim not in (1, 2) or not array.size:
        raise InputError(f"{name} has shape {array.shape}, but must have a row for each sample")
    return array.reshape(len(array), -1)


def require_moderate(values: Array, columns: Iterable[str]) -> None:
    """Refuse a column whose fourth powers would overflow, or whose squares would vanish."""
    for name, column in zip(columns, values.T, strict=True):
        if (largest := np.abs(column).max(initial=0)) and not 1e-100 < largest < 1e50:
            raise InputError(
                f"column {name} reaches {largest:.3g}, outside the range from 1e-100 to 1e50; "
                "change its unit, or give `missing` if that value marks a lost point"
            )
