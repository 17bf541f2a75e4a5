"""The bottleneck of samples, scored on samples that the encoder was not learnt from.

A signal with no more than its linear part gets a linear code of its normal scores. Any other is
cut into cells for the discrete solver, unless the linear code predicts better all the same.
"""

import json
from dataclasses import dataclass
from typing import Self

import numpy as np
import xarray as xr
from scipy import special

from predib.errors import InputError
from predib.estimation.cells import cell_count
from predib.estimation.features import Features, telling_axes
from predib.estimation.linear import Linear, linear_information
from predib.estimation.offsets import group_means
from predib.information import LN2, Array, Indices
from predib.joint.discrete import DiscreteJoint
from predib.joint.gaussian import GaussianJoint, Modes
from predib.joint.sample import SampleJoint
from predib.labelled import known, quantity
from predib.solvers import gaussian
from predib.solvers.discrete import soft
from predib.solvers.discrete.partitions import USUAL_SEARCH, Search

MOST_ROWS = 200_000
TOLERANCE = 1e-3  # in bits; sampling error is larger
LEVELS = 8  # of a continuous code, in its tiling


@dataclass(frozen=True)
class Cells:
    """Counts of past cell by future cell, in four folds of the blocks."""

    past: Features
    future: Features
    counts: Array

    @classmethod
    def of(cls, joint: SampleJoint, past: Features | None = None) -> Self:
        rows, blocks = joint.blocks.thinned(MOST_ROWS)
        sides = joint.past[rows], joint.future[rows]
        count = cell_count(len(sides[0]))
        own, future = (
            Features.of(side).with_cells(side, *axes, count)
            for side, axes in zip(sides, telling_axes(*joint.scores, joint.linear), strict=True)
        )
        past = past or own
        shape = 4, len(past.centres), len(future.centres)
        places = blocks.of_rows % 4, past.cells(sides[0]), future.cells(sides[1])
        counts = np.bincount(np.ravel_multi_index(places, shape), minlength=np.prod(shape))
        return cls(past, future, counts.reshape(shape).astype(float))

    def i_past(self, encoder: Array) -> Array:
        return _bits(encoder * self.counts.sum(axis=(0, 2))[:, None])

    def i_future(self, encoder: Array, folds: tuple[int, ...] = (0, 1, 2, 3)) -> Array:
        """Return the information in these folds, less its bias, which halving the data doubles."""
        first, second = (encoder.mT @ self.counts[[*folds[at::2]]].sum(axis=0) for at in (0, 1))
        return np.maximum(2 * _bits(first + second) - (_bits(first) + _bits(second)) / 2, 0)

    def joint(self, folds: tuple[int, ...] = (0, 1, 2, 3)) -> DiscreteJoint:
        # A cell that these folds never visit is given the usual future, and next to no weight.
        counts = self.counts[[*folds]].sum(axis=0)
        return DiscreteJoint(counts + 1e-6 * counts.sum(axis=0) / counts.sum())


def solve(
    joint: SampleJoint,
    beta: Array | None,
    i_past: Array | None,
    clusters: int | None,
    search: Search = USUAL_SEARCH,
) -> xr.Dataset:
    linear, cells = choice(joint, clusters)
    if cells:
        curve, features = _of_cells(cells, beta, i_past, clusters, search), cells.past
    else:
        curve, features = gaussian.solve(linear, beta, i_past), Features.of(joint.past)
        curve.encoder.attrs |= {"long_name": "weight of each normal score", "units": "1"}
    curve.encoder.attrs |= {"features": features.to_json(), "columns": json.dumps(joint.columns)}
    curve.i_future.values = np.minimum(curve.i_future.values, joint.information)
    return curve.assign(known((), information=joint.information))


def learnt(joint: SampleJoint, budget: float, clusters: int | None) -> xr.DataArray:
    """Return the encoder at one budget, without the work of scoring it."""
    linear, cells = choice(joint, clusters)
    if not cells:
        encoder = gaussian.solve(linear, None, np.array([budget])).encoder[0]
        return encoder.assign_attrs(features=Features.of(joint.past).to_json())
    encoder = _solved(cells.joint(), None, np.array([budget]), clusters, USUAL_SEARCH).encoder[0]
    return encoder.assign_attrs(features=cells.past.to_json())


def choice(joint: SampleJoint, clusters: int | None) -> tuple[GaussianJoint, Cells | None]:
    """Return the linear part, and cells if they are asked for or predict better."""
    linear = linear_part(joint)
    cells = Cells.of(joint) if clusters or joint.is_nonlinear else None
    return linear, cells if cells and (clusters or _whole(cells) > linear.information) else None


def linear_part(joint: SampleJoint) -> GaussianJoint:
    """Return the scores' modes that stand above noise, as predictable as they are held out."""
    fit = joint.linear
    count = max(np.count_nonzero(fit.predictable), 1)
    order = np.argsort(-fit.held_out[:count], kind="stable")
    return _gaussian(joint.scores[0], fit.past_directions[:, order], fit.held_out[order])


def evaluate(encoder: xr.DataArray, joint: SampleJoint) -> tuple[Array, Array]:
    """Return `i_past` and `i_future`. An encoder with no features weighs the past as it is."""
    require_same_order(encoder, joint.columns)
    features, weights = features_of(encoder), encoder.values
    if features and features.centres:
        cells = Cells.of(joint, features)
        return cells.i_past(weights), cells.i_future(weights)
    past = _seen(encoder, joint.past)
    every = np.moveaxis(weights, -2, 0).reshape(past.shape[1], -1)
    axes, sizes, _ = np.linalg.svd(every, full_matrices=False)
    axes = axes[:, : max(np.count_nonzero(sizes > 1e-12 * sizes[0]), 1)]
    return gaussian.transferred(gaussian_in(past @ axes, joint).modes, axes.T @ weights)


def gaussian_in(past: Array, joint: SampleJoint) -> GaussianJoint:
    """Return the Gaussian of some functions of a joint's past and the scores of its future."""
    fit = linear_information(past, joint.scores[1], joint.blocks)
    return _gaussian(past, fit.past_directions, _unbiased(fit))


def as_table(encoder: xr.DataArray, joint: SampleJoint) -> tuple[xr.DataArray, DiscreteJoint, dict]:
    """Return an encoder and a joint of cells, and where the cells lie.

    A continuous code is cut into levels of its strongest dimension.
    """
    features = features_of(encoder)
    cells = Cells.of(joint, features if features and features.centres else None)
    past, future = cells.past.cells(joint.past), cells.future.cells(joint.future)
    if cells.past is not features:
        seen, rest = _seen(encoder, joint.past), encoder.isel(past=0, code=0, drop=True)
        levels = np.vectorize(lambda each: _levels(seen, each, past), signature="(p,c)->(q,l)")
        encoder = xr.DataArray(levels(encoder.values), rest.coords, (*rest.dims, "past", "code"))
    places = {
        f"{side}_place": quantity(
            (side, f"{side}_column"), group_means(values, cell, count), "mean of a cell", "as given"
        )
        for side, values, cell, count in [
            ("past", joint.past, past, cells.counts.shape[1]),
            ("future", joint.future, future, cells.counts.shape[2]),
        ]
    }
    return encoder.drop_attrs(), cells.joint(), places


def encoded(encoder: xr.DataArray, past: Array) -> Array:
    """Return p(code | sample) for an encoder of cells, or else the code before its noise."""
    features = features_of(encoder)
    if features and features.centres:
        return encoder.values[..., features.cells(past), :]
    return _seen(encoder, past) @ encoder.values


def require_same_order(encoder: xr.DataArray, columns: tuple[str, ...]) -> None:
    own = json.loads(encoder.attrs.get("columns", "[]"))
    if own != [*columns] and sorted(own) == sorted(columns):
        raise InputError(f"the encoder's columns are {own[:8]}; give the past's in that order")


def features_of(encoder: xr.DataArray) -> Features | None:
    return Features.from_json(encoder.attrs["features"]) if "features" in encoder.attrs else None


def _of_cells(
    cells: Cells, beta: Array | None, i_past: Array | None, clusters: int | None, search: Search
) -> xr.Dataset:
    """Learn a code in each half of the blocks and score it in the other; then learn from all."""
    halves = (0, 2), (1, 3)
    curve = _solved(cells.joint(), beta, i_past, clusters, search)
    budgets = curve.i_past.values if beta is None else None
    scores = [
        cells.i_future(
            _solved(cells.joint(seen), beta, budgets, clusters, search).encoder.values, scored
        )
        for seen, scored in (halves, halves[::-1])
    ]
    curve.i_future.values = np.minimum(np.mean(scores, axis=0), curve.i_past.values)
    return curve


def _solved(
    joint: DiscreteJoint,
    beta: Array | None,
    budgets: Array | None,
    clusters: int | None,
    search: Search,
) -> xr.Dataset:
    if budgets is not None:  # more than the cells hold cannot be spent
        budgets = np.minimum(budgets, min(joint.past_entropy, np.log2(clusters or np.inf)))
    return soft.solve(joint, beta, budgets, clusters, TOLERANCE, search)


def _whole(cells: Cells) -> float:
    return float(cells.i_future(np.eye(cells.counts.shape[1])))


def _bits(counts: Array) -> Array:
    """Return the information in each table, over the last two axes."""
    table = counts / counts.sum(axis=(-2, -1), keepdims=True)
    alone = table.sum(axis=-1, keepdims=True) * table.sum(axis=-2, keepdims=True)
    return special.rel_entr(table, alone + 1e-300).sum(axis=(-2, -1)).clip(0) / LN2


def _gaussian(past: Array, directions: Array, predictable: Array) -> GaussianJoint:
    """Return a Gaussian whose past is as these samples', and whose future is its modes'."""
    covariance = np.atleast_2d(np.cov(past[:: 1 + len(past) // MOST_ROWS].T, bias=True))
    if not directions.size:
        raise InputError("the past is constant and holds 0 bits; there is nothing to remember")
    modes = Modes(directions, covariance @ directions, predictable, np.log1p(-predictable))
    # The solvers use `modes` alone, so the covariance with the future is left blank.
    return GaussianJoint(covariance, 0 * directions, np.eye(len(predictable)), modes=modes)


def _unbiased(fit: Linear) -> Array:
    """Return each direction's squared correlation, with an even share of the bias taken off."""
    shown = np.zeros(fit.past_directions.shape[1])
    shown[: len(fit.correlations)] = fit.correlations**2
    return (1 - (1 - shown) * np.exp(2 * max(fit.bias, 0) / max(len(fit.correlations), 1))).clip(0)


def _seen(encoder: xr.DataArray, past: Array) -> Array:
    if features := features_of(encoder):
        return features.scores(past)
    if encoder.sizes["past"] != past.shape[1]:
        raise InputError(
            f"the encoder is for {encoder.sizes['past']} pasts, but there are {past.shape[1]} "
            "columns; an encoder from samples must keep its attributes"
        )
    return past


def _levels(seen: Array, weights: Array, cell: Indices) -> Array:
    code = seen @ weights
    code = code[:, code.var(axis=0).argmax()]
    edges = code.mean() + np.hypot(code.std(), 1) * special.ndtri(np.arange(LEVELS + 1) / LEVELS)
    return group_means(np.diff(special.ndtr(edges - code[:, None])), cell)
