"""Entropy and mutual information of tables."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]  # of real numbers
Indices = NDArray[Any]  # of whole numbers
Matrix = Any  # a NumPy array or a SciPy sparse array

LN2 = math.log(2)


def xlogx(values: Array) -> Array:
    """Return `values * ln(values)`, which is 0 at 0."""
    result = np.log(values + 1e-300)
    result *= values
    return result


def entropy(probabilities: Array) -> float:
    """Return the entropy in bits of a distribution of any shape."""
    return max(0.0, float(-xlogx(probabilities).sum() / LN2))


def mutual_information(table: Matrix) -> float:
    """Return the information in bits between the rows and columns of a joint distribution."""
    cells = table if isinstance(table, np.ndarray) else table.data
    margins = entropy(table.sum(axis=0)) + entropy(table.sum(axis=1))
    return without_rounding(margins - entropy(cells), margins)


def without_rounding(difference: float, scale: float) -> float:
    """Return 0 for a difference of entropies that is only the rounding of terms of size `scale`."""
    return float(difference) if difference > 4e-15 * (1 + scale) else 0.0
