"""Sequential moves on a hard partition (Slonim, Friedman and Tishby 2002).

Each state in turn leaves its cluster and joins the one where it raises
`I(code; future) - H(code) / beta` most. Every move depends on the last, hence numba.
"""

import math

import numpy as np

from predib.compiled import compiled
from predib.information import Array, Indices, Sparse

MAX_SWEEPS = 200


def refine(
    channel: Sparse,
    prior: Array,
    labels: Indices,
    clusters: int,
    beta: float = math.inf,
    enough: float = 0.0,
) -> Indices:
    """Move states until a sweep over all of them moves no more than the share `enough`."""
    labels = labels.astype(np.intp)
    starts, columns = channel.indptr.astype(np.intp), channel.indices.astype(np.int32, copy=False)
    table = np.zeros((channel.shape[1], clusters))
    _refine(starts, columns, channel.data, prior, labels, table, 1 - 1 / beta, float(enough))
    return labels


@compiled
def _growth(held: float, log_held: float, added: float) -> float:
    """Return how much u ln u grows from `held` to `held + added`, less `added`."""
    if added < 0.02 * held:
        # The series saves a logarithm, and keeps its digits for the rarest states.
        u = added / held
        return added * (log_held + u * (1 / 2 - u * (1 / 6 - u * (1 / 12 - u / 20))))
    return (held + added) * math.log(held + added + 1e-300) - held * log_held - added


@compiled
def _refine(
    starts: Indices,
    columns: np.ndarray,
    conditionals: Array,
    prior: Array,
    labels: Indices,
    table: Array,
    weight_factor: float,
    enough: float,
) -> None:
    states, clusters = len(prior), table.shape[1]
    log_table = np.zeros(table.shape)
    weights, gains, margins = np.zeros(clusters), np.zeros(clusters), np.zeros(states)

    def shift(state: int, sign: float) -> None:
        cluster, mass = labels[state], sign * prior[state]
        weights[cluster] = max(weights[cluster] + mass, 0.0)
        for cell in range(starts[state], starts[state + 1]):
            value = max(table[columns[cell], cluster] + mass * conditionals[cell], 0.0)
            table[columns[cell], cluster] = value
            log_table[columns[cell], cluster] = math.log(value + 1e-300)

    for state in range(states):
        shift(state, 1.0)
    # Between full sweeps, only states whose last choice was close are visited.
    full, close = True, 0.0
    for _ in range(MAX_SWEEPS):
        moves = 0
        for state in range(states):
            if not full and margins[state] > close:
                continue
            shift(state, -1.0)
            mass, home = prior[state], labels[state]
            for cluster in range(clusters):
                held = weights[cluster]
                gains[cluster] = -weight_factor * _growth(held, math.log(held + 1e-300), mass)
            for cell in range(starts[state], starts[state + 1]):
                column, added = columns[cell], mass * conditionals[cell]
                for cluster in range(clusters):
                    held = table[column, cluster]
                    gains[cluster] += _growth(held, log_table[column, cluster], added)
            best, runner_up = home, -math.inf
            gains[home] += 1e-8 * mass  # ties and rounding must not count as moves
            for cluster in range(clusters):
                if gains[cluster] > gains[best]:
                    best, runner_up = cluster, gains[best]
                elif cluster != best:
                    runner_up = max(runner_up, gains[cluster])
            margins[state] = (gains[best] - runner_up) / mass
            labels[state] = best
            moves += best != home
            shift(state, 1.0)
        settled = moves <= enough * states
        if full and settled:
            return
        if full:
            close = 0.0
            for state in range(states):
                close += 0.25 * margins[state] / states
        full = settled or moves > 0.1 * states
