"""The public call, which brings any family of joints to Gaussians or to tables."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike
from scipy import sparse

from predib.checks import as_nonnegative_list, require_within
from predib.errors import InputError
from predib.estimation.features import Features
from predib.information import Array
from predib.joint.discrete import DiscreteJoint
from predib.joint.gaussian import GaussianJoint
from predib.joint.sample import SampleJoint
from predib.labelled import as_label, known, quantity
from predib.solvers import sample
from predib.solvers.bottleneck import bottleneck
from predib.solvers.compromise import linear, tables
from predib.solvers.evaluation import evaluate

CURVE_POINTS = 21
MAX_CELLS = 20_000_000  # in all the joints' tables or covariances together


def compromise(
    joints: Iterable[GaussianJoint | DiscreteJoint | SampleJoint],
    *,
    beta: ArrayLike | None = None,
    i_past: ArrayLike | None = None,
    clusters: int | None = None,
    weights: ArrayLike | None = None,
) -> xr.Dataset:
    """Minimise the mean of `I(past; code) - beta I(code; future)` over joints, with one encoder.

    Parameters
    ----------
    joints : all of one kind, with the same coordinates or labels for the past.
    beta, i_past, clusters : as for `bottleneck`. A budget is the mean over the joints.
    weights : how much each joint counts. By default, all alike.

    Returns
    -------
    A curve like `bottleneck`'s, of means, with `each_i_past` and `each_i_future` by `joint`.

    Examples
    --------
    >>> family = [predib.Oscillator(zeta).joint(lag=1) for zeta in (0.5, 2)]
    >>> predib.compromise(family, i_past=1).each_i_past.values.round(1)
    array([[0.4, 1.6]])
    """
    members: list[Any] = [*joints]
    shares = np.ones(len(members)) if weights is None else as_nonnegative_list("weights", weights)
    if len(shares) != len(members) or not 0 < shares.sum() < np.inf:
        raise InputError("give at least one joint, and a weight for each, not all of them 0")
    if len({*map(type, members)}) > 1:
        raise InputError("the joints must all be of one kind")
    shares = shares / shares.sum()
    # The first member's own curve checks the arguments, and is the answer for a family of one.
    own = bottleneck(
        members[0],
        beta=beta,
        i_past=i_past if len(members) == 1 or i_past is None else 0,
        clusters=clusters,
    )
    if len(members) == 1:
        each = {
            f"each_{name}": own[name].expand_dims("joint", -1) for name in ("i_past", "i_future")
        }
        return own.assign(each)
    if beta is not None:
        asked = [(float(each), None) for each in as_nonnegative_list("beta", beta)]
    else:
        budgets = (
            np.linspace(0, own.i_past.max().item(), CURVE_POINTS) if i_past is None else i_past
        )
        asked = [(None, float(each)) for each in as_nonnegative_list("i_past", budgets)]  # type: ignore[misc]
    if not all(np.isfinite(first or second or 0) for first, second in asked):
        raise InputError("a compromise needs a finite beta or budget")

    family, labels, attrs = _family(members, shares, clusters)
    codes, betas = zip(*(family.best(*each) for each in asked), strict=True)
    width = max(code.shape[1] for code in codes)
    padded = [np.pad(code, ((0, 0), (0, width - code.shape[1]))) for code in codes]
    coords = {
        "past": quantity("past", labels, "the past"),
        "code": quantity("code", np.arange(width), "the code"),
    }
    encoder = xr.DataArray(
        quantity(("point", "past", "code"), padded, "the shared encoder"), coords
    )
    encoder = encoder.assign_attrs(long_name="the shared encoder", units="1", **attrs)
    scores = xr.concat([evaluate(_for(encoder, each), each) for each in members], "joint")
    past, future = scores.i_past.values.T, scores.i_future.values.T
    return xr.Dataset(
        {
            **known("point", beta=betas, i_past=past @ shares, i_future=future @ shares),
            **known((), information=shares @ [each.information for each in members]),
            "encoder": encoder,
            "each_i_past": quantity(("point", "joint"), past, "i_past in each joint", "bits"),
            "each_i_future": quantity(("point", "joint"), future, "i_future in each joint", "bits"),
        }
    )


def _family(
    joints: list[Any], weights: Array, clusters: int | None
) -> tuple[linear.Family | tables.Family, np.ndarray, dict[str, str]]:
    attrs = {}
    if isinstance(joints[0], SampleJoint):
        joints, features = _of_samples(joints, clusters)
        attrs = {"features": features.to_json()}
    if isinstance(joints[0], DiscreteJoint):
        stacked, labels = stacked_tables(joints)
        return tables.Family(weights, stacked, clusters), labels, attrs
    if len({len(each.past) for each in joints}) > 1:
        raise InputError("the joints' pasts must have the same coordinates")
    require_within(
        "joints x coordinates squared", len(joints) * joints[0].past.size, MAX_CELLS, "use fewer"
    )
    return linear.Family.of(joints, weights), joints[0].past_labels, attrs


def stacked_tables(joints: list[DiscreteJoint]) -> tuple[Array, np.ndarray]:
    """Return the tables with a row for every past that any has, and those pasts."""
    sides = []
    for name in "past_labels", "future_labels":
        every = pd.Series(np.concatenate([getattr(each, name).astype(object) for each in joints]))
        codes, _ = pd.factorize(every.map(as_label))
        ends = np.cumsum([len(getattr(each, name)) for each in joints])[:-1]
        sides.append((np.split(codes, ends), np.array(every.groupby(codes).first().tolist())))
    (rows, labels), (columns, futures) = sides
    shape = len(joints), len(labels), len(futures)
    require_within("joints x pasts x futures", np.prod(shape, dtype=float), MAX_CELLS, "use fewer")
    stacked = np.zeros(shape)
    for table, joint, own_rows, own_columns in zip(stacked, joints, rows, columns, strict=True):
        table[np.ix_(own_rows, own_columns)] = sparse.csr_array(joint.table).toarray()
    return stacked, labels


def _for(encoder: xr.DataArray, joint: Any) -> xr.DataArray:
    """Return the encoder's rows for the pasts that a joint has."""
    if not isinstance(joint, DiscreteJoint):
        return encoder
    own = pd.Index([*map(as_label, encoder.past.values)])
    return encoder.isel(past=own.get_indexer([*map(as_label, joint.past_labels)]))


def _of_samples(joints: list[SampleJoint], clusters: int | None) -> tuple[list[Any], Features]:
    """Return each joint as a table of, or a Gaussian in, features of the pooled past."""
    if len({(each.past.shape[1], each.future.shape[1]) for each in joints}) > 1:
        raise InputError("the joints' pasts, and their futures, must have the same columns")
    pasts, futures = zip(*((each.past, each.future) for each in joints), strict=True)
    if any(sample.choice(each, clusters)[1] for each in joints):
        features = sample.Cells.of(SampleJoint(np.vstack(pasts), np.vstack(futures))).past
        return [sample.Cells.of(each, features).joint() for each in joints], features
    features = Features.of(*pasts)
    return [sample.gaussian_in(features.scores(each.past), each) for each in joints], features
