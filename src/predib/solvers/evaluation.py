"""What a fixed encoder achieves on a joint, which need not be the one that it was made for."""

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike

from predib.checks import as_floats
from predib.errors import InputError
from predib.information import Array, mutual_information
from predib.joint.discrete import DiscreteJoint
from predib.joint.gaussian import GaussianJoint
from predib.labelled import known, quantity
from predib.solvers.gaussian import transferred


def evaluate(encoder: xr.DataArray | ArrayLike, joint: GaussianJoint | DiscreteJoint) -> xr.Dataset:
    """Return `i_past` and `i_future` of an encoder with dimensions `past`, `code` and any others.

    A plain array is read as past by code, or point by past by code.
    """
    encoder = _aligned(encoder, joint.past_labels)
    values = encoder.values
    if isinstance(joint, GaussianJoint):
        i_past, i_future = transferred(joint.modes, values)
    else:
        if (values < 0).any() or not np.allclose(values.sum(axis=-1), 1, rtol=0, atol=1e-6):
            raise InputError("a discrete encoder is p(code | past): each past's row must sum to 1")
        i_past, i_future = np.vectorize(
            lambda one: _discrete(one, joint), signature="(p,c)->(),()"
        )(values)
    rest = encoder.isel(past=0, code=0, drop=True)
    return xr.Dataset(known(rest.dims, i_past=i_past, i_future=i_future), coords=rest.coords)


def tiling(encoder: xr.DataArray, joint: DiscreteJoint) -> xr.Dataset:
    """Return what each code says about past and future, beside `evaluate`. Unused codes get 0."""
    encoder = _aligned(encoder, joint.past_labels)
    with_past = encoder.values.mT * joint.prior
    weights = with_past.sum(axis=-1, keepdims=True)
    with_future = encoder.values.mT.reshape(-1, len(joint.prior)) @ joint.table
    used, outer = np.where(weights > 0, weights, np.inf), (*encoder.dims[:-2], "code")
    return evaluate(encoder, joint).assign(
        encoder=encoder,
        prior=quantity("past", joint.prior, "p(past)"),
        weight=quantity(outer, weights[..., 0], "p(code)"),
        past_given_code=quantity((*outer, "past"), with_past / used, "p(past | code)"),
        future_given_code=quantity(
            (*outer, "future"), with_future.reshape(*used.shape[:-1], -1) / used, "p(future | code)"
        ),
        future=quantity("future", joint.future_labels, "state of the future"),
    )


def _discrete(encoder: Array, joint: DiscreteJoint) -> tuple[float, float]:
    encoder = encoder / encoder.sum(axis=1, keepdims=True, dtype=float)
    return (
        mutual_information(encoder * joint.prior[:, None]),
        mutual_information(encoder.T @ joint.table),
    )


def _aligned(encoder: xr.DataArray | ArrayLike, labels: np.ndarray) -> xr.DataArray:
    """Return the encoder with `past` and `code` last, and its pasts in the joint's order."""
    if not isinstance(encoder, xr.DataArray):
        values = as_floats("the encoder", encoder)
        if values.ndim not in (2, 3):
            raise InputError(f"the encoder has shape {values.shape}, but must be past by code")
        encoder = xr.DataArray(values, dims=("point", "past", "code")[-values.ndim :])
    encoder = encoder.transpose(..., "past", "code")
    if encoder.sizes["past"] != len(labels):
        raise InputError(
            f"the encoder is for {encoder.sizes['past']} pasts, but the joint has {len(labels)}"
        )
    if not np.isfinite(encoder.values).all():
        raise InputError("the encoder holds NaN or infinity; use a finite beta or a budget")
    own, wanted, numbered = encoder["past"].to_index(), pd.Index(labels), pd.RangeIndex(len(labels))
    # Where either side has no labels of its own, position is all there is to go by.
    can_match = own.is_unique and wanted.isin(own).all()
    if own.equals(wanted) or (not can_match and (own.equals(numbered) or wanted.equals(numbered))):
        return encoder
    if not can_match:
        raise InputError(
            "the encoder and the joint label their pasts differently; "
            "pass encoder.values to match them by position"
        )
    return encoder.isel(past=own.get_indexer(wanted))
