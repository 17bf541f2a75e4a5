"""Sequential moves on a hard partition (Slonim, Friedman and Tishby 2002).

Each state in turn leaves its cluster and joins the one where it raises
`I(code; future) - H(code) / beta` most. Every move depends on the last, hence numba.
"""

import math
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from predib.compiled import compiled
from predib.information import LN2, Array, Indices, Sparse
from predib.solvers.discrete.problem import Problem

MAX_SWEEPS = 200
# Trials stop once a sweep moves this share of the states; only the winner is refined to the end.
ROUGH = 0.005
# As shares of the information in an average state: where clusters form, and where they freeze.
HOT, COLD, SWEEPS = 0.09, 0.02, 15
# The gain of joining a cluster is looked up by ln(added / held), which saves a logarithm for each
# cluster. Straight lines between these points are right to 2e-5 of the mass that is added.
LOWEST, PER_UNIT = -12.0, 32
_RATIOS = np.exp(LOWEST + np.arange(24 * PER_UNIT + 2) / PER_UNIT)
CROWDING = (1 + 1 / _RATIOS) * np.log1p(_RATIOS) - 1
TIE = 5e-5
FROZEN = 3  # a state that is held by so many times the heat is visited only every fourth sweep
# Adding Gumbel noise and taking the best draws each cluster with its Boltzmann weight.
NOISE = -np.log(-np.log((np.arange(1024) + 0.5) / 1024))
NO_HEAT = np.zeros(0)


def annealed(
    problem: Problem, clusters: int, beta: float, seeds: Iterable[int], sweeps: int = SWEEPS
) -> list[Indices]:
    """Cool a random partition for each seed, which finds a good one far oftener than a quench."""
    heats = np.geomspace(HOT, COLD, sweeps) * problem.joint.information * LN2 / problem.states
    channel, prior = problem.sparse_channel, problem.prior

    def cooled(seed: int) -> Indices:
        start = np.random.default_rng(seed).permutation(problem.states) % clusters
        return refine(channel, prior, start, clusters, beta, ROUGH, heats, seed)

    # Snakemake and Slurm say in this variable how many threads a job has.
    threads = int(os.environ.get("OMP_NUM_THREADS") or os.process_cpu_count() or 1)
    with ThreadPoolExecutor(threads) as pool:
        return [*pool.map(cooled, seeds)]


def refine(
    channel: Sparse,
    prior: Array,
    labels: Indices,
    clusters: int,
    beta: float = math.inf,
    enough: float = 0.0,
    heats: Array = NO_HEAT,
    seed: int = 0,
) -> Indices:
    """Move states until a sweep over all of them moves no more than the share `enough`.

    First comes one sweep at each of the `heats`, in which a state may lose about so many nats.
    """
    labels = labels.astype(np.intp)
    starts, columns = channel.indptr.astype(np.intp), channel.indices.astype(np.int32, copy=False)
    added = channel.data * np.repeat(prior, np.diff(starts))
    cells = starts, columns, added, np.log(added + 1e-300)
    table = np.zeros((channel.shape[1], clusters))
    _refine(*cells, prior, labels, table, 1 - 1 / beta, float(enough), heats, seed)
    return labels


@compiled
def _joining(log_held: float, log_added: float) -> float:
    """Return how much u ln u grows from held to held + added, over added and less 1."""
    log_held = max(log_held, log_added + LOWEST)
    place = max(log_added - log_held - LOWEST, 0.0) * PER_UNIT
    below = np.uint32(place)
    return log_held + CROWDING[below] + (place - below) * (CROWDING[below + 1] - CROWDING[below])


@compiled
def _refine(
    starts: Indices,
    columns: np.ndarray,
    added: Array,
    log_added: Array,
    prior: Array,
    labels: Indices,
    table: Array,
    weight_factor: float,
    enough: float,
    heats: Array,
    seed: int,
) -> None:
    states, clusters = len(prior), table.shape[1]
    weights, gains, margins = np.zeros(clusters), np.zeros(clusters), np.zeros(states)
    for state in range(states):
        weights[labels[state]] += prior[state]
        for cell in range(starts[state], starts[state + 1]):
            table[columns[cell], labels[state]] += added[cell]
    log_table, log_weights = np.log(table + 1e-300), np.log(weights + 1e-300)
    draw = np.uint64(seed)  # of Knuth's congruential generator, whose top bits pick the noise

    def shift(state: int, sign: float) -> None:
        cluster = labels[state]
        weights[cluster] = max(weights[cluster] + sign * prior[state], 0.0)
        log_weights[cluster] = math.log(weights[cluster] + 1e-300)
        for cell in range(starts[state], starts[state + 1]):
            value = max(table[columns[cell], cluster] + sign * added[cell], 0.0)
            table[columns[cell], cluster] = value
            log_table[columns[cell], cluster] = math.log(value + 1e-300)

    def score(state: int) -> None:
        """Fill `gains` with what the state would bring to each cluster, as if it were in none."""
        mass, home, log_mass = prior[state], labels[state], math.log(prior[state])
        for cluster in range(clusters):
            gains[cluster] = -weight_factor * mass * _joining(log_weights[cluster], log_mass)
        rest = math.log(max(weights[home] - mass, 1e-300))
        at_home = -weight_factor * mass * _joining(rest, log_mass)
        for cell in range(starts[state], starts[state + 1]):
            column, own, log_own = np.uint32(columns[cell]), added[cell], log_added[cell]
            for cluster in range(clusters):
                gains[cluster] += own * _joining(log_table[column, cluster], log_own)
            at_home += own * _joining(math.log(max(table[column, home] - own, 1e-300)), log_own)
        gains[home] = at_home + TIE * mass

    # Between full sweeps, only states whose last choice was close are visited.
    full, close = True, 0.0
    for sweep in range(len(heats) + MAX_SWEEPS):
        moves, is_hot = 0, sweep < len(heats)
        for state in range(states):
            if not full and margins[state] > close:
                continue
            if (
                is_hot
                and margins[state] * prior[state] > FROZEN * heats[sweep]
                and (sweep + state) % 4
            ):
                continue
            score(state)
            best, runner_up = labels[state], -math.inf
            for cluster in range(clusters if is_hot else 0):
                draw = draw * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                gains[cluster] += heats[sweep] * NOISE[draw >> np.uint64(54)]
            for cluster in range(clusters):
                if gains[cluster] > gains[best]:
                    best, runner_up = cluster, gains[best]
                elif cluster != best:
                    runner_up = max(runner_up, gains[cluster])
            margins[state] = (gains[best] - runner_up) / prior[state]
            if best != labels[state]:
                shift(state, -1.0)
                labels[state] = best
                shift(state, 1.0)
                moves += 1
        settled = moves <= enough * states
        if full and settled and not is_hot:
            return
        if full:
            close = 0.25 * margins.mean()
        full = is_hot or settled or moves > 0.1 * states
