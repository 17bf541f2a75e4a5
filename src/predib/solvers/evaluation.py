"""What a fixed encoder achieves on a joint, which need not be the one that it was made for."""

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike

from predib.checks import as_floats, as_signal
from predib.errors import InputError
from predib.information import Array, mutual_information
from predib.joint.discrete import DiscreteJoint
from predib.joint.gaussian import GaussianJoint
from predib.joint.sample import SampleJoint, column_names
from predib.labelled import as_label, known, quantity
from predib.solvers import sample
from predib.solvers.gaussian import transferred


def evaluate(
    encoder: xr.DataArray | ArrayLike, joint: GaussianJoint | DiscreteJoint | SampleJoint
) -> xr.Dataset:
    """Score a fixed encoder on a joint, which need not be the one that it was made for.

    Parameters
    ----------
    encoder : with dimensions `past`, `code` and any others. A plain array is read as past by code,
        or point by past by code. Labelled pasts are matched by label.
    joint : Gaussian, discrete, or of samples.

    Returns
    -------
    A dataset with `i_past` and `i_future`, in bits.

    Examples
    --------
    >>> curve = predib.bottleneck(predib.Oscillator(zeta=0.5).joint(lag=1), i_past=1)
    >>> later = predib.evaluate(curve.encoder, predib.Oscillator(zeta=0.5).joint(lag=2))
    >>> later.i_future.values.round(2)
    array([0.22])
    """
    encoder = _labelled(encoder)
    if not isinstance(joint, SampleJoint):
        encoder = _aligned(encoder, joint.past_labels)
    values = encoder.values
    if isinstance(joint, SampleJoint):
        i_past, i_future = sample.evaluate(encoder, joint)
    elif isinstance(joint, GaussianJoint):
        i_past, i_future = transferred(joint.modes, values)
    else:
        if (values < 0).any() or not np.allclose(values.sum(axis=-1), 1, rtol=0, atol=1e-6):
            raise InputError("a discrete encoder is p(code | past): each past's row must sum to 1")
        i_past, i_future = np.vectorize(
            lambda one: _discrete(one, joint), signature="(p,c)->(),()"
        )(values)
    rest = encoder.isel(past=0, code=0, drop=True)
    return xr.Dataset(known(rest.dims, i_past=i_past, i_future=i_future), coords=rest.coords)


def encode(encoder: xr.DataArray | ArrayLike, past: ArrayLike) -> xr.DataArray:
    """Apply an encoder to new samples of the past.

    Parameters
    ----------
    encoder : from a curve.
    past : a row for each sample.

    Returns
    -------
    By `sample` and `code`: p(code | sample) if the code is discrete, or else the code's value
    before its unit noise is added. A sample with a missing value gets NaN.

    Examples
    --------
    >>> x, noise = np.random.default_rng(0).standard_normal((2, 10_000))
    >>> curve = predib.bottleneck(predib.SampleJoint(x, x**2 + noise), beta=50, clusters=2)
    >>> low, left, right = predib.encode(curve.encoder[0], [0, -2, 2]).argmax("code").values
    >>> bool(left == right != low)
    True
    """
    sample.require_same_order(encoder := _labelled(encoder), column_names(past))
    past = as_signal("past", past)
    is_whole = np.isfinite(past).all(axis=1, keepdims=True)
    codes = np.where(is_whole, sample.encoded(encoder, np.where(is_whole, past, 0)), np.nan)
    rest = encoder.isel(past=0, drop=True)
    return xr.DataArray(codes, rest.coords, (*rest.dims[:-1], "sample", "code"))


def tiling(encoder: xr.DataArray, joint: DiscreteJoint | SampleJoint) -> xr.Dataset:
    """Say what each code tells of the past and of the future.

    Parameters
    ----------
    encoder : a discrete one, from a curve.
    joint : a discrete one, or one of samples. The states of samples are cells, which lie at
        `past_place` and `future_place`.

    Returns
    -------
    What `evaluate` gives, with p(past | code) and p(future | code). Unused codes get 0.

    Examples
    --------
    >>> joint = predib.DiscreteJoint([[9, 1], [8, 2], [1, 9]])
    >>> tiles = predib.tiling(predib.partition(joint, clusters=2).encoder, joint)
    >>> np.sort(tiles.future_given_code.sel(future=0).values).round(2)
    array([0.1 , 0.85])
    """
    encoder = _labelled(encoder)
    if isinstance(joint, SampleJoint):
        of_cells, table, places = sample.as_table(encoder, joint)
        return tiling(of_cells, table).assign(places).assign(evaluate(encoder, joint))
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


def _labelled(encoder: xr.DataArray | ArrayLike) -> xr.DataArray:
    """Return the encoder with `past` and `code` last."""
    if not isinstance(encoder, xr.DataArray):
        values = as_floats("the encoder", encoder)
        if values.ndim not in (2, 3):
            raise InputError(f"the encoder has shape {values.shape}, but must be past by code")
        encoder = xr.DataArray(values, dims=("point", "past", "code")[-values.ndim :])
    if not np.isfinite(encoder.values).all():
        raise InputError("the encoder holds NaN or infinity; use a finite beta or a budget")
    return encoder.transpose(..., "past", "code")


def _aligned(encoder: xr.DataArray, labels: np.ndarray) -> xr.DataArray:
    """Return the encoder with its pasts in the joint's order."""
    if "features" in encoder.attrs:
        raise InputError("this encoder was learnt from samples, and applies to a SampleJoint only")
    if encoder.sizes["past"] != len(labels):
        raise InputError(
            f"the encoder is for {encoder.sizes['past']} pasts, but the joint has {len(labels)}"
        )
    if "past" not in encoder.coords or np.array_equal(encoder["past"], labels):
        return encoder
    # As text, a label is the same before and after it is saved.
    own, wanted = (pd.Index([*map(as_label, each)]) for each in (encoder["past"].values, labels))
    if own.is_unique and wanted.isin(own).all():
        return encoder.isel(past=own.get_indexer(wanted))
    # States numbered from 0 may have no labels of their own, unless the others are numbered too.
    numbered = pd.Index([*map(str, range(len(labels)))])
    is_whole = [each.str.fullmatch(r"-?\d+").all() for each in (own, wanted)]
    if (own.equals(numbered) or wanted.equals(numbered)) and not all(is_whole):
        return encoder
    raise InputError(
        "the encoder and the joint label their pasts differently; "
        "pass encoder.values to match them by position"
    )
