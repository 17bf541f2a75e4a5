"""The bottleneck curve of a table, at betas or at budgets, and its transitions."""

import math
import warnings
from dataclasses import replace
from itertools import pairwise

import numpy as np
import xarray as xr

from predib.errors import InputError
from predib.information import LN2, Array
from predib.joint.discrete import DiscreteJoint
from predib.labelled import known
from predib.solvers.discrete.annealing import Annealer
from predib.solvers.discrete.budgets import PRECISION, mixture, sweep_budgets
from predib.solvers.discrete.partitions import USUAL_SEARCH, Search
from predib.solvers.discrete.problem import Code, Problem
from predib.solvers.discrete.results import Point, as_curve

CURVE_POINTS = 33
AS_INFINITE = 1e12  # a higher beta has only rounding left to gain
LADDER_RATIO = 1.2
TRANSITION_RATIO = 1.001


def solve(
    joint: DiscreteJoint,
    beta: Array | None,
    i_past: Array | None,
    clusters: int | None,
    tolerance: float,
    search: Search = USUAL_SEARCH,
) -> xr.Dataset:
    """Return the curve at the betas, at the budgets, or evenly from nothing to everything."""
    if i_past is not None:
        _require_affordable(joint, i_past.max(), clusters)
    asked = beta if beta is not None else i_past
    annealer = _annealer(
        joint, clusters, tolerance, CURVE_POINTS if asked is None else len(asked), search
    )
    if beta is not None:
        points = _at_betas(annealer, beta)
    elif i_past is not None:
        points = _at_budgets(annealer, i_past * LN2, clusters)
    else:
        budgets = np.unique(np.linspace(0, annealer.hardest.i_past, CURVE_POINTS))
        points = _at_budgets(annealer, budgets, clusters)
    curve = as_curve(joint, points, clusters)
    if not curve.converged.all():
        warnings.warn(
            "some points did not settle (see `converged`); raise `tolerance`", stacklevel=3
        )
    return curve


def transitions(
    joint: DiscreteJoint, up_to: float, clusters: int | None, tolerance: float
) -> xr.Dataset:
    """Return each beta at which the number of codes changes, with the number just above it."""
    betas = np.geomspace(1, up_to, 2 + int(math.log(up_to, LADDER_RATIO)))
    annealer = _annealer(joint, clusters, tolerance, len(betas), USUAL_SEARCH)
    codes = annealer.sweep(betas)

    def between(low: float, below: int, high: float, above: Code) -> list[tuple[float, int]]:
        # A count outside those at the two ends is the noise of near-copies, and is not chased.
        if below == len(above):
            return []
        if high < TRANSITION_RATIO * low:
            return [(high, len(above))]
        middle = math.sqrt(low * high)
        code = annealer.solve(above, middle)
        if not min(below, len(above)) < len(code) < max(below, len(above)):
            is_above = abs(len(code) - len(above)) < abs(len(code) - below)
            return (
                between(low, below, middle, code)
                if is_above
                else between(middle, below, high, above)
            )
        return between(low, below, middle, code) + between(middle, len(code), high, above)

    changes = [
        change
        for low, high in pairwise(betas)
        for change in between(low, len(codes[low]), high, codes[high])
    ]
    found = np.array(changes).reshape(-1, 2)
    return xr.Dataset(known("transition", beta=found[:, 0], codes=found[:, 1].astype(int)))


def _annealer(
    joint: DiscreteJoint, clusters: int | None, tolerance: float, points: int, search: Search
) -> Annealer:
    problem = Problem(joint, tolerance=tolerance)
    codes = min(clusters or problem.states, problem.states)
    problem.require_room(codes, points)
    return Annealer(problem, codes, tolerance * LN2, search)


def _require_affordable(joint: DiscreteJoint, budget: float, clusters: int | None) -> None:
    if budget > joint.past_entropy + 1e-9:
        raise InputError(
            f"i_past is {budget:g} bits, but the past holds only {joint.past_entropy:.10g}"
        )
    if clusters and budget > math.log2(clusters) + 1e-9:
        raise InputError(
            f"i_past is {budget:g} bits, but {clusters} clusters hold at most "
            f"{math.log2(clusters):.10g}; allow more clusters"
        )


def _at_betas(annealer: Annealer, betas: Array) -> list[Point]:
    solved = np.where(betas > AS_INFINITE, math.inf, betas)
    codes = annealer.sweep(solved)
    return [
        replace(_point(annealer, own, codes[own]), beta=beta)
        for own, beta in zip(solved, betas, strict=True)
    ]


def _at_budgets(annealer: Annealer, budgets: Array, clusters: int | None) -> list[Point]:
    found = sweep_budgets(annealer, budgets)
    return [
        _overspent(annealer.problem, budget)
        if clusters is None and budget > annealer.hardest.i_past + 100 * PRECISION
        else _point(annealer, *found[budget])
        for budget in budgets
    ]


def _point(annealer: Annealer, beta: float, code: Code) -> Point:
    gap = annealer.gap(code, beta) if annealer.unlimited else np.nan
    return Point(annealer.problem, beta, code, gap, *annealer.partitioner.agreement(code, beta))


def _overspent(problem: Problem, budget: float) -> Point:
    """Meet a budget on the flat end of the curve, by telling apart states that predict alike."""
    raw = Problem(problem.joint, pool=False)
    raw.require_room(raw.states)
    sufficient, exact = raw.hard_code(problem.state_of), raw.hard_code(np.arange(raw.states))
    code = exact if budget > exact.i_past - PRECISION else mixture(sufficient, exact, budget)
    return Point(raw, math.inf, code, 0.0)
