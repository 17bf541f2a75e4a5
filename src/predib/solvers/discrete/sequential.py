"""Sequential moves on a hard partition (Slonim, Friedman and Tishby 2002).

Each state in turn leaves its cluster and joins the one where it raises
`I(code; future) - H(code) / beta` most. Every move depends on the last, hence numba.
"""

import math

import numpy as np

from predib.compiled import compiled, vectorised
from predib.information import Array, Indices, Sparse
from predib.solvers.discrete.elementary import log

MAX_SWEEPS = 200
# Trials stop once a sweep moves this share of the states; only the winner is refined to the end.
ROUGH = 0.005
TIE = 1e-7  # nats, for each unit of mass
FROZEN = 3  # a state that is held by so many times the heat is visited only every fourth sweep
# Adding Gumbel noise and taking the best draws each cluster with its Boltzmann weight.
NOISE = -np.log(-np.log((np.arange(1024) + 0.5) / 1024))
NO_HEAT = np.zeros(0)


def refine(
    channel: Sparse,
    prior: Array,
    labels: Indices,
    clusters: int,
    beta: float = math.inf,
    enough: float = 0.0,
    unrests: Array = NO_HEAT,
    heat: float = 0.0,
    seed: int = 0,
) -> Indices:
    """Move states until a sweep over all of them moves no more than the share `enough`.

    First comes a sweep for each of `unrests`, in which a state may lose about `heat` nats. The
    heat is adjusted to make those shares of the states move.
    """
    labels = labels.astype(np.intp)
    starts, columns = channel.indptr.astype(np.intp), channel.indices.astype(np.int32, copy=False)
    filled = np.diff(starts)
    added = channel.data * np.repeat(prior, filled)
    table = np.zeros((channel.shape[1], clusters))
    cells, noise = (starts, columns, added, filled.max()), (unrests, float(heat), seed)
    _refine(*cells, prior, labels, table, 1 - 1 / beta, float(enough), *noise)
    return labels


@vectorised
def _grow(held: Array, logs: Array, added: Array, count: int) -> None:
    """Replace each u in `held` by how much u ln u grows with `added`, and ln u by its new value."""
    for at in range(count):
        before, change = held[at], added[at]
        log_after = log(max(before + change, 1e-300))
        # For a rare state the two logarithms differ only by rounding, and the limit is taken.
        crowding = before * (log_after - logs[at]) if abs(change) > 1e-7 * before else change
        held[at], logs[at] = change * log_after + crowding, log_after


@compiled
def _refine(
    starts: Indices,
    columns: np.ndarray,
    added: Array,
    most_filled: int,
    prior: Array,
    labels: Indices,
    table: Array,
    weight_factor: float,
    enough: float,
    unrests: Array,
    heat: float,
    seed: int,
) -> None:
    states, clusters = len(prior), table.shape[1]
    weights, gains, margins = np.zeros(clusters), np.zeros(clusters), np.zeros(states)
    for state in range(states):
        weights[labels[state]] += prior[state]
        for cell in range(starts[state], starts[state + 1]):
            table[columns[cell], labels[state]] += added[cell]
    log_table, log_weights = np.log(table + 1e-300), np.log(weights + 1e-300)
    # For the state in hand: a row for each future that it has, and a last row for the weights.
    shape = most_filled + 1, clusters
    held, logs, changes = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    flat_held, flat_logs, flat_changes = held.ravel(), logs.ravel(), changes.ravel()
    draw = np.uint64(seed)  # of Knuth's congruential generator, whose top bits pick the noise

    def score(state: int) -> None:
        """Fill `gains` with what the state would bring to each cluster, as if it were in none."""
        first, count = np.uint64(starts[state]), starts[state + 1] - starts[state]
        home = np.uint32(labels[state])
        for row in range(np.uint64(count)):
            column, mass = np.uint32(columns[first + row]), added[first + row]
            for cluster in range(clusters):
                held[row, cluster], changes[row, cluster] = table[column, cluster], mass
                logs[row, cluster] = log_table[column, cluster]
            changes[row, home] = -mass
        for cluster in range(clusters):
            held[count, cluster], changes[count, cluster] = weights[cluster], prior[state]
            logs[count, cluster] = log_weights[cluster]
        changes[count, home] = -prior[state]
        _grow(flat_held, flat_logs, flat_changes, (count + 1) * clusters)
        for cluster in range(clusters):
            gain = -weight_factor * held[count, cluster]
            for row in range(count):
                gain += held[row, cluster]
            gains[cluster] = gain
        gains[home] = TIE * prior[state] - gains[home]

    def shift(state: int, cluster: int) -> None:
        """Make in one cluster the change that was scored."""
        first, count = starts[state], starts[state + 1] - starts[state]
        weights[cluster] = max(weights[cluster] + changes[count, cluster], 0.0)
        log_weights[cluster] = logs[count, cluster]
        for row in range(count):
            column = np.uint32(columns[first + row])
            table[column, cluster] = max(table[column, cluster] + changes[row, cluster], 0.0)
            log_table[column, cluster] = logs[row, cluster]

    # Between full sweeps, only states whose last choice was close are visited.
    full, close = True, 0.0
    for sweep in range(len(unrests) + MAX_SWEEPS):
        moves, is_hot = 0, sweep < len(unrests)
        for state in range(states):
            if not full and margins[state] > close:
                continue
            if is_hot and margins[state] * prior[state] > FROZEN * heat and (sweep + state) % 4:
                continue
            score(state)
            best, runner_up = labels[state], -math.inf
            for cluster in range(clusters if is_hot else 0):
                draw = draw * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                gains[cluster] += heat * NOISE[draw >> np.uint64(54)]
            for cluster in range(clusters):
                if gains[cluster] > gains[best]:
                    best, runner_up = cluster, gains[best]
                elif cluster != best:
                    runner_up = max(runner_up, gains[cluster])
            margins[state] = (gains[best] - runner_up) / prior[state]
            if best != labels[state]:
                shift(state, labels[state])
                shift(state, best)
                labels[state] = best
                moves += 1
        if is_hot:
            heat *= ((unrests[sweep] * states + 1) / (moves + 1)) ** 0.2
        settled = moves <= enough * states
        if full and settled and not is_hot:
            return
        if full:
            close = 0.25 * margins.mean()
        full = is_hot or settled or moves > 0.1 * states
