"""An exponential and a logarithm that a compiled loop can take of several numbers at once.

These two are most of the solver's time. The C library's take one number a call, as NumPy's do on
processors without AVX-512, and are four times slower. Both split off a power of two, by the bits
of the float, and sum a series for the rest.
"""

import math

import numpy as np

from predib.compiled import vectorised
from predib.information import LN2, Array

FRACTION_BITS, EXPONENT_BIAS = 52, 1023
ROOT_OF_HALF = np.float64(0.5**0.5).view(np.int64)
EXP_SERIES = tuple(1 / math.factorial(power) for power in range(13, -1, -1))
ARTANH_SERIES = tuple(1 / power for power in range(19, 0, -2))


@vectorised
def exp(value: float) -> float:
    """For values between -700 and 700."""
    twos = np.int32(np.rint(value * (1 / LN2)))
    scale = np.int64((twos + EXPONENT_BIAS) << FRACTION_BITS).view(np.float64)
    return scale * _polynomial(EXP_SERIES, value - twos * LN2)


@vectorised
def log(value: float) -> float:
    """For values between 1e-307 and 1e308."""
    bits = np.float64(value).view(np.int64)
    twos = (bits - ROOT_OF_HALF) >> FRACTION_BITS
    rest = np.int64(bits - (twos << FRACTION_BITS)).view(np.float64)
    ratio = (rest - 1) / (rest + 1)
    return np.int32(twos) * LN2 + 2 * ratio * _polynomial(ARTANH_SERIES, ratio * ratio)


@vectorised
def xlogx_sums(rows: Array, weights: Array) -> Array:
    """Return the sum along each row of `weights * x * ln(x)`."""
    sums = np.empty(len(rows))
    for row in range(len(rows)):
        total = 0.0
        for at in range(len(weights)):
            total += weights[at] * rows[row, at] * log(rows[row, at] + 1e-300)
        sums[row] = total
    return sums


@vectorised
def _polynomial(coefficients: tuple[float, ...], value: float) -> float:
    """Sum odd and even powers apart, so that neither waits for the other."""
    odd = even = 0.0
    for index in range(0, len(coefficients), 2):
        odd = odd * (value * value) + coefficients[index]
        even = even * (value * value) + coefficients[index + 1]
    return odd * value + even
