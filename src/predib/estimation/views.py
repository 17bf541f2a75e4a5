"""Views of many columns that keep few: independent groups of them, and telling directions."""

import math
from itertools import combinations_with_replacement

import numpy as np
from scipy import special
from scipy.sparse.csgraph import connected_components

from predib.estimation.linear import Linear, whitener
from predib.estimation.scores import normal_scores
from predib.information import Array, Indices

DEGREE = 4  # of the polynomials that look for dependence between two columns
# Columns are tied if their polynomials' squared correlations sum to this: about 0.007 bits.
LEAST_TIE = 0.01
MOST_SEARCHED = 64  # columns on a side, for the search among their products
MOST_TERMS, REFINEMENTS = 130, 4
SEARCHED_ROWS, MOST_DIRECTIONS = 10_000, 4


def independent_groups(
    past: Array, future: Array, half: np.ndarray
) -> list[tuple[Indices, Indices]]:
    """Return the columns of past and future in each group that is tied to no other."""
    size, values = past.shape[1], np.hstack([past, future])
    degrees = np.arange(1, DEGREE + 1)
    waves = np.polynomial.legendre.legvander(
        (2 * special.ndtr(values) - 1).astype(np.float32), DEGREE
    )
    waves = (waves[..., 1:] * np.sqrt(2 * degrees + 1, dtype=np.float32)).reshape(len(values), -1)
    waves -= waves.mean(axis=0)
    # A product of two halves' correlations is unbiased, however slow the signal is.
    first, second = (part.T @ part / len(part) for part in (waves[half], waves[~half]))
    ties = (first * second).reshape(values.shape[1], DEGREE, -1, DEGREE).sum(axis=(1, 3))
    noise = 2 * DEGREE / len(values)
    count, group = connected_components(ties > max(LEAST_TIE, 6 * noise), directed=False)
    groups = [
        (np.flatnonzero(group[:size] == each), np.flatnonzero(group[size:] == each))
        for each in range(count)
    ]
    return [(rows, columns) for rows, columns in groups if len(rows) and len(columns)]


def telling_directions(
    past: Array, future: Array, linear: Linear
) -> tuple[Array, Array, Array, Array]:
    """Return a few directions of each side, and the radius of each side with and without them.

    The directions are those that predict best, linearly or through their squares. The future's
    radius is that of what the past does not predict, so that a Gaussian's two radii are
    independent.
    """
    precision = np.float32 if past.shape[1] > MOST_SEARCHED else np.float64  # for speed
    x = past.astype(precision) @ linear.past_directions.astype(precision)
    y = future.astype(precision) @ linear.future_directions.astype(precision)
    x -= x.mean(axis=0)
    y -= y.mean(axis=0)
    paired = len(linear.correlations)
    found: tuple[list[Array], list[Array]] = [], []
    surprise = y.copy()
    surprise[:, :paired] -= x[:, :paired] * linear.correlations.astype(precision)
    surprise[:, :paired] /= np.sqrt(1 - linear.correlations**2).astype(precision)
    if max(x.shape[1], y.shape[1]) <= MOST_SEARCHED:
        for side, (first, second) in enumerate([(x, y), (y, x)]):
            squared, predicted = _refined(first, second, *_by_squares(first, second))
            found[side].extend(squared)
            found[1 - side].extend(predicted)
    modes = min(np.count_nonzero(linear.predictable), MOST_DIRECTIONS)
    views, radii = [], []
    for values, rest, own in zip((x, y), (x, surprise), found, strict=True):
        axes = _distinct([*own, *np.eye(values.shape[1])[:modes]], values.shape[1])
        axes = axes.astype(precision)
        views.append((values @ axes).astype(float))
        whole = np.einsum("ij,ij->i", rest, rest).astype(float)
        radii.append(
            normal_scores(np.column_stack([whole, whole - ((rest @ axes) ** 2).sum(axis=1)]))
        )
    return views[0], views[1], radii[0], radii[1]


def _by_squares(x: np.ndarray, y: np.ndarray) -> tuple[list[Array], list[Array]]:
    """Return directions of white `x` whose products predict directions of white `y`, and those."""
    x, y = (each[:: 1 + len(each) // SEARCHED_ROWS].astype(np.float32) for each in (x, y))
    halves = np.array_split(np.arange(len(x)), 2)
    tensors = [
        np.array([(x[rows].T * column) @ x[rows] for column in y[rows].T]) / len(rows)
        for rows in halves
    ]
    first, second = (tensor.reshape(y.shape[1], -1) for tensor in tensors)
    strengths, targets = np.linalg.eigh((first @ second.T + second @ first.T) / 2)
    # Noise gives as many negative strengths as positive ones, and so measures itself.
    least = max(-2 * strengths[0], 20 * np.sqrt(first.shape[1]) / len(x), 2 * LEAST_TIE)
    squared, predicted = [], []
    for target in targets.T[strengths > least][::-1][:2]:
        sizes, axes = np.linalg.eigh(np.tensordot(target, tensors[0] + tensors[1], 1))
        order = np.argsort(-np.abs(sizes))[:2]
        squared += [*axes.T[order[np.abs(sizes[order]) > 0.5 * np.abs(sizes).max()]]]
        predicted.append(target)
    return squared, predicted


def _refined(
    x: Array, y: Array, inputs: list[Array], targets: list[Array]
) -> tuple[list[Array], list[Array]]:
    """Turn both sets of directions, by Gauss-Newton steps, until one best predicts the other."""
    if not inputs:
        return inputs, targets
    axes, nudge = _distinct(inputs, x.shape[1]), 1e-3
    for _ in range(REFINEMENTS):
        terms = _polynomials(x @ axes, DEGREE)
        centre, whiten = terms.mean(axis=0), whitener(np.cov(terms.T))
        white = (terms - centre) @ whiten
        left, shares, right = np.linalg.svd(white.T @ y / len(y), full_matrices=False)
        left, shares, aims = (
            left[:, : len(targets)],
            shares[: len(targets)],
            right[: len(targets)].T,
        )
        # Each target in units of what is left unexplained of it.
        weights, unexplained = whiten @ left * shares, np.sqrt(1 - shares**2 + 1e-6)
        errors = (y @ aims - (terms - centre) @ weights) / unexplained
        for axis, shift in zip(axes.T, nudge * np.eye(axes.shape[1]), strict=True):
            slopes = (
                (_polynomials(x @ axes + shift, DEGREE) - _polynomials(x @ axes, DEGREE))
                @ weights
                / nudge
                / unexplained
            )
            axis += x.T @ (errors * slopes).sum(axis=1) / (slopes**2).sum()
        axes = np.linalg.qr(axes)[0]
    return [*axes.T], [*aims.T]


def unbent(past: Array, future: Array, is_learnt: np.ndarray) -> tuple[Array, Array]:
    """Return smooth functions of each side that are as correlated as can be, as normal scores.

    If the sides are smooth warps of a Gaussian pair, these are its modes. Each is sought among what
    polynomials of the earlier ones leave, or the square of the first would pass for the second.
    """
    sides = []
    for values in past, future:
        degree = max(
            each for each in range(1, 8) if math.comb(values.shape[1] + each, each) <= MOST_TERMS
        )
        terms = _polynomials(values, degree)
        terms -= terms[is_learnt].mean(axis=0)
        sides.append(terms @ whitener(np.atleast_2d(np.cov(terms[is_learnt].T))))
    x, y = (side[is_learnt] for side in sides)
    cross, modes = x.T @ y / len(x), np.empty((2, len(past), 0))
    noise = (np.sqrt(x.shape[1]) + np.sqrt(y.shape[1])) / np.sqrt(len(x))
    for _ in range(min(past.shape[1], future.shape[1], MOST_DIRECTIONS)):
        left, correlations, right = np.linalg.svd(cross)
        if modes.size and correlations[0] < 1.3 * noise:
            break
        modes = np.dstack([modes, [sides[0] @ left[:, 0], sides[1] @ right[0]]])
        known = [
            np.linalg.qr(side.T @ _polynomials(own[is_learnt], 3))[0]
            for side, own in zip((x, y), modes, strict=True)
        ]
        cross -= known[0] @ (known[0].T @ cross)
        cross -= cross @ known[1] @ known[1].T
    return normal_scores(modes[0]), normal_scores(modes[1])


def _polynomials(values: Array, degree: int) -> Array:
    """Return all products of the columns up to a degree, with far-out values drawn in."""
    bounded = 3 * np.tanh(values.T / 3)
    terms: dict[tuple[int, ...], Array] = {(): np.ones(len(values))}
    for size in range(1, degree + 1):
        for factors in combinations_with_replacement(range(len(bounded)), size):
            terms[factors] = terms[factors[:-1]] * bounded[factors[-1]]
    return np.array([*terms.values()][1:]).T


def _distinct(directions: list[Array], size: int) -> Array:
    """Return orthonormal axes, skipping each direction that the earlier ones mostly hold."""
    axes = np.empty((size, 0))
    for direction in directions:
        new = direction - axes @ (axes.T @ direction)
        if new @ new > 0.2 and axes.shape[1] < min(MOST_DIRECTIONS, size - 1):
            axes = np.column_stack([axes, new / np.linalg.norm(new)])
    return axes
