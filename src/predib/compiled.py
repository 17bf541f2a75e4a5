"""Loops that Numba compiles."""

from collections.abc import Callable
from typing import Any

import numba

# Sums may be taken in any order, and with fused multiplications, as BLAS takes them. That lets a
# loop work on several numbers at once. NaN and infinity keep their meaning.
ANY_ORDER = {"reassoc", "contract"}


def compiled(function: Callable, fastmath: set[str] | bool = False) -> Any:
    """Compile on first use, and keep the machine code for later runs if anywhere is writable."""
    options: dict[str, Any] = {"error_model": "numpy", "nogil": True, "fastmath": fastmath}
    try:
        return numba.njit(function, cache=True, **options)
    except RuntimeError:  # Numba found no folder for its cache
        return numba.njit(function, **options)


def vectorised(function: Callable) -> Any:
    """Compile a loop that should use the processor's vector instructions."""
    return compiled(function, ANY_ORDER)
