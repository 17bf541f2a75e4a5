"""Simulated annealing of hard partitions."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from predib.information import LN2, Array, Indices
from predib.solvers.discrete.problem import Problem
from predib.solvers.discrete.sequential import ROUGH, refine

# The shares of the states that noise moves in a sweep, as clusters form and as they freeze.
HOT, COLD, SWEEPS = 0.4, 0.05, 15


def annealed(
    problem: Problem, clusters: int, beta: float, seeds: Iterable[int], sweeps: int = SWEEPS
) -> list[Indices]:
    """Cool a random partition for each seed, which finds a good one far oftener than a quench."""

    def run(seed: int) -> Indices:
        start = np.random.default_rng(seed).permutation(problem.states) % clusters
        rough = cooled(problem, start, clusters, beta, np.linspace(HOT, COLD, sweeps), seed)
        return refine(problem.sparse_channel, problem.prior, rough, clusters, beta, ROUGH)

    # Snakemake and Slurm say in this variable how many threads a job has.
    threads = int(os.environ.get("OMP_NUM_THREADS") or os.process_cpu_count() or 1)
    with ThreadPoolExecutor(threads) as pool:
        return [*pool.map(run, seeds)]


def cooled(
    problem: Problem, labels: Indices, clusters: int, beta: float, unrests: Array, seed: int
) -> Indices:
    """Refine roughly, after one noisy sweep for each of `unrests`, the share of states to move."""
    # This first guess at the heat need only be near: each sweep corrects it.
    each_state = problem.joint.information * LN2 / problem.states
    heat = unrests.max(initial=0) * each_state / clusters**0.75
    outline, prior = problem.outline, problem.prior
    return refine(outline, prior, labels, clusters, beta, ROUGH, unrests, heat, seed)
