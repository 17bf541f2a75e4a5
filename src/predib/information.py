"""Entropy and mutual information of tables."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

type Array = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Sparse = csr_array
type Matrix = Array | Sparse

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
