"""Loops that Numba compiles."""

from collections.abc import Callable
from typing import Any

import numba


def compiled(function: Callable) -> Any:
    """Compile on first use, and keep the machine code for later runs if anywhere is writable."""
    try:
        return numba.njit(function, cache=True, error_model="numpy", nogil=True)
    except RuntimeError:  # Numba found no folder for its cache
        return numba.njit(function, error_model="numpy", nogil=True)
