"""Markov chains, by methods that never subtract, so that tiny probabilities keep their digits."""

import math

import numpy as np
from scipy import sparse

from predib.information import Array, Matrix

SERIES_TERMS = 20
PANEL = 32


def steady_state(transition: Matrix) -> Array:
    """Return the stationary distribution by state reduction (Grassmann, Taksar and Heyman 1985).

    Time and memory follow the band of the matrix.
    """
    entries = sparse.coo_array(transition)
    states, reach = entries.shape[0], max(int(np.abs(entries.row - entries.col).max()), 1)
    # Rows overlap in memory, but only further from the diagonal than is ever read or written.
    stride = min(states, 2 * (reach + PANEL) + 1)
    storage = np.zeros(states * (stride + 1))
    chain = np.lib.stride_tricks.as_strided(storage, (states, states), (8 * stride, 8))
    chain[entries.row, entries.col] = entries.data
    for top in range(states, 1, -PANEL):
        bottom = max(top - PANEL, 1)
        for state in range(top - 1, bottom - 1, -1):
            kept, gone = slice(max(state - reach, 0), state), slice(state + 1, top)
            chain[state, kept] += chain[state, gone] @ chain[gone, kept]
            chain[kept, state] += chain[kept, gone] @ chain[gone, state]
            chain[kept, state] /= max(chain[state, kept].sum(), 1e-280)
        # The paths through a whole panel of states are added by one matrix product.
        kept, gone = slice(max(bottom - reach, 0), bottom), slice(bottom, top)
        chain[kept, kept] += chain[kept, gone] @ chain[gone, kept]
    weights = np.ones(states)
    for state in range(1, states):
        kept = slice(max(state - reach, 0), state)
        weights[state] = weights[kept] @ chain[kept, state]
        if weights[state] > 1:  # rescale as we go: the range can pass that of a float
            weights[: state + 1] /= weights[state]
    return weights / weights.sum()


def power(transition: Matrix, steps: int) -> Array:
    """Return the transition matrix over several steps."""
    base = transition if isinstance(transition, np.ndarray) else transition.toarray()
    result = None
    while steps:
        if steps % 2:
            result = base if result is None else _product(result, base)
        if steps := steps // 2:
            base = _product(base, base)
    return np.eye(len(base)) if result is None else result


def birth_death_propagator(up: Array, down: Array, time: float) -> Array:
    """Return the exponential of a tridiagonal generator, by uniformisation and squaring."""
    fastest = (up + down).max() + 1e-300
    doublings = math.ceil(math.log2(max(fastest * time, 1)))
    staying = fastest - (up + down)
    jumps = sparse.diags_array([down[1:], staying, up[:-1]], offsets=[-1, 0, 1], format="csr")
    total = term = sparse.eye_array(len(up), format="csr")
    for order in range(1, SERIES_TERMS):
        term = term @ jumps * (time / 2**doublings / order)
        total = total + term
    return power(total.toarray() / total.sum(axis=1)[:, None], 2**doublings)


def _product(first: Array, second: Array) -> Array:
    # Flushing spares the next product denormal numbers; normalising stops rounding from growing.
    product = first @ second
    product[product < 1e-150] = 0
    return product / product.sum(axis=1, keepdims=True)
