"""Hard codes, in which each past belongs to exactly one cluster."""

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from predib.checks import as_nonnegative_list, require_whole, require_within
from predib.errors import InputError
from predib.information import LN2, Indices, entropy
from predib.joint.discrete import DiscreteJoint
from predib.labelled import known, quantity
from predib.progress import progress
from predib.solvers.discrete.agglomerative import MAX_WORK, labels_after, merges
from predib.solvers.discrete.partitions import Partitioner, Search
from predib.solvers.discrete.problem import Problem
from predib.solvers.discrete.results import Point, as_curve

MAX_LEAVES = 10_000


def partition(
    joint: DiscreteJoint, clusters: int, *, seed: int = 0, effort: float = 1
) -> xr.Dataset:
    """Split the states of the past into the groups that best predict the future.

    Parameters
    ----------
    joint : a discrete one. Its p(past) is kept as given.
    clusters : the most groups.
    seed, effort : which random starts are made, and a multiple of their usual number.

    Returns
    -------
    One point of a curve, at infinite beta, and each state's group in `labels`. States that never
    occur join the likeliest group.

    Examples
    --------
    >>> joint = predib.DiscreteJoint([[9, 1], [8, 2], [1, 9]])
    >>> first, second, third = predib.partition(joint, clusters=2).labels.values
    >>> bool(first == second != third)
    True
    """
    clusters, problem = require_whole("clusters", clusters, 1), _problem(joint)
    problem.require_room(min(clusters, problem.states))
    partitioner = Partitioner(problem, clusters, Search.checked(seed, effort))
    code = problem.hard_code(partitioner.best)
    point = Point(problem, np.inf, code, np.nan, *partitioner.agreement(code, np.inf))
    return _with_labels(joint, [point], clusters).isel(point=0)


def deterministic_bottleneck(
    joint: DiscreteJoint,
    beta: ArrayLike,
    clusters: int | None = None,
    *,
    seed: int = 0,
    effort: float = 1,
) -> xr.Dataset:
    """Find hard codes that minimise `H(code) - beta I(code; future)` (Strouse and Schwab 2017).

    Parameters
    ----------
    joint : a discrete one.
    beta : one value or several.
    clusters : the most states that a code may have.
    seed, effort : which random starts are made, and a multiple of their usual number.

    Returns
    -------
    A curve like `bottleneck`'s, in which `i_past` is H(code).

    Examples
    --------
    >>> joint = predib.DiscreteJoint([[9, 1], [8, 2], [1, 9]])
    >>> predib.deterministic_bottleneck(joint, beta=[1, 10, 1000]).codes.values
    array([1, 2, 3])
    """
    betas, problem = as_nonnegative_list("beta", beta), _problem(joint)
    limit = problem.states if clusters is None else require_whole("clusters", clusters, 1)
    partitioner = Partitioner(problem, limit, Search.checked(seed, effort))
    problem.require_room(partitioner.clusters, len(betas))
    finest = np.unique(partitioner.best, return_inverse=True)[1]
    table = problem.pooled(finest)
    _require_mergeable(*table.shape)
    labels, codes = finest, {}
    for value in progress(sorted(set(betas[betas > 1]), reverse=True), "annealing"):
        steps = list(merges(table, value))
        best_depth = int(np.argmin(np.cumsum([0, *(cost for _, _, cost in steps)])))
        cut = labels_after(iter(steps), len(table), len(table) - best_depth)[finest]
        starts = [labels, cut, partitioner.contiguous(value)]
        is_searched = partitioner.clusters < problem.states and not partitioner.is_ordered
        fresh = partitioner.annealed(value, partitioner.restarts // 2 * is_searched)
        partitioner.reached[value] += [
            -problem.worth(each, value) - problem.future_entropy for each in fresh
        ]
        trials = [partitioner.refined(start, value) for start in starts + fresh]
        labels = max(trials, key=lambda trial: problem.worth(trial, value))
        codes[value] = problem.hard_code(labels)
    found = [(value, codes.get(value, problem.trivial)) for value in betas]
    points = [
        Point(problem, value, code, np.nan, *partitioner.agreement(code, value))
        for value, code in found
    ]
    return _with_labels(joint, points, clusters)


def agglomerate(joint: DiscreteJoint) -> xr.Dataset:
    """Merge the states of the past pair by pair, losing the least information each time.

    Parameters
    ----------
    joint : a discrete one, of at most 10,000 rows.

    Returns
    -------
    A dataset with `i_past` and `i_future` at every level, and the tree as a `linkage` that
    `scipy.cluster.hierarchy` can draw and cut. Its heights are the bits lost so far.

    Examples
    --------
    >>> joint = predib.DiscreteJoint([[9, 1], [8, 2], [1, 9]])
    >>> predib.agglomerate(joint).linkage.values[0, :2]  # the first two merge first
    array([0., 1.])
    """
    _require_discrete(joint)
    states = len(joint.prior)
    _require_mergeable(*joint.table.shape)
    table = joint.table if isinstance(joint.table, np.ndarray) else joint.table.toarray()
    nodes, sizes, weights = np.arange(states), np.ones(states), joint.prior.copy()
    linkage, i_past, lost = np.zeros((states - 1, 4)), [entropy(weights)], 0.0
    for step, (kept, absorbed, cost) in enumerate(progress(merges(table), "merging")):
        lost += max(cost, 0) / LN2
        sizes[kept] += sizes[absorbed]
        weights[kept], weights[absorbed] = weights[kept] + weights[absorbed], 0
        linkage[step] = nodes[kept], nodes[absorbed], lost, sizes[kept]
        nodes[kept] = states + step
        i_past.append(entropy(weights))
    i_future = np.maximum(joint.information - np.r_[0, linkage[:, 2]], 0)
    return xr.Dataset(
        {
            **known("clusters", i_past=i_past, i_future=i_future),
            "linkage": quantity(("merge", "field"), linkage, "two nodes, bits lost, and leaves"),
        },
        coords={
            "clusters": quantity("clusters", np.arange(states, 0, -1), "number of clusters"),
            "past": quantity("past", joint.past_labels, "state of the past"),
        },
    )


def _require_discrete(joint: object) -> None:
    if not isinstance(joint, DiscreteJoint):
        raise InputError(f"hard codes need a DiscreteJoint, not a {type(joint).__name__}")


def _problem(joint: DiscreteJoint) -> Problem:
    _require_discrete(joint)
    return Problem(joint)


def _require_mergeable(rows: int, columns: int) -> None:
    remedy = "use `partition`, or a smaller `clusters`"
    require_within("the number of rows to merge", rows, MAX_LEAVES, remedy)
    require_within("rows squared times columns", rows**2 * columns, MAX_WORK, remedy)


def _with_labels(joint: DiscreteJoint, points: list[Point], clusters: int | None) -> xr.Dataset:
    curve = as_curve(joint, points, clusters).drop_vars("gap")
    labels: Indices = curve.encoder.values.argmax(axis=-1)
    curve.encoder.values[:] = labels[..., None] == curve.code.values
    return curve.assign(labels=quantity(("point", "past"), labels, "cluster of each past"))
