"""A jointly Gaussian past and future, and its canonical modes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from predib.checks import as_floats, require_within
from predib.errors import InputError
from predib.information import LN2, Array

MAX_COORDINATES = 8_000
ROUNDING = float(np.finfo(float).eps)
# Correlations may break symmetry or positivity by this much and still be a covariance.
SLACK = 1e-8


@dataclass(frozen=True)
class Modes:
    """Independent unit-variance combinations of the past, the most predictive first.

    Leading axes, if any, run over a grid of parameters; the last axis runs over modes.
    """

    directions: Array  # mode i is directions[..., i] @ past
    loadings: Array  # covariance of each coordinate with each mode
    predictable: Array  # r, the squared canonical correlation
    log_residual: Array  # ln(1 - r), kept apart because r can round to 1

    @property
    def information(self) -> Array:
        """I(past; future) in bits."""
        return np.abs(self.log_residual.sum(axis=-1)) / (2 * LN2)

    @property
    def critical_beta(self) -> Array:
        """The beta at which each mode enters the code."""
        with np.errstate(divide="ignore", over="ignore"):
            return 1 / self.predictable


class GaussianJoint:
    """A Gaussian past and future, of at most 8,000 coordinates.

    Constant and duplicated coordinates change nothing. One that past and future share makes
    `information` infinite.

    Parameters
    ----------
    past, future : the covariance of each.
    cross : their covariance with each other, past by future.
    names : of the past's coordinates.
    modes : for a model that knows them more exactly than the covariances can show.

    Examples
    --------
    >>> joint = predib.GaussianJoint([[1]], [[0.8]], [[1]])
    >>> round(joint.information, 2), joint.critical_beta.round(2)
    (0.74, array([1.56]))
    """

    def __init__(
        self,
        past: ArrayLike,
        cross: ArrayLike,
        future: ArrayLike,
        *,
        names: Sequence[str] | None = None,
        modes: Modes | None = None,
    ) -> None:
        self.past = np.atleast_2d(as_floats("past", past))
        self.cross = np.atleast_2d(as_floats("cross", cross))
        self.future = np.atleast_2d(as_floats("future", future))
        _require_covariance(self.past, self.cross, self.future)
        self.past_labels = np.arange(len(self.past)) if names is None else np.array(names)
        self.modes = modes or _canonical_modes(self.past, self.cross, self.future)

    @property
    def information(self) -> float:
        """I(past; future) in bits."""
        return float(self.modes.information)

    @property
    def critical_beta(self) -> Array:
        """The betas at which the code gains a dimension, rising."""
        return self.modes.critical_beta


def _require_covariance(past: Array, cross: Array, future: Array) -> None:
    rows, columns = len(past), len(future)
    shapes = (past.shape, cross.shape, future.shape)
    if shapes != ((rows, rows), (rows, columns), (columns, columns)) or not cross.size:
        raise InputError(
            f"past, cross and future have shapes {shapes}, but must be (n, n), (n, m) and (m, m)"
        )
    require_within("the number of coordinates", rows + columns, MAX_COORDINATES, "use fewer")
    whole = np.block([[past, cross], [cross.T, future]])
    if not np.isfinite(whole).all():
        raise InputError("the covariances hold NaN or infinity; every entry must be finite")
    variances = np.diag(whole)
    if (variances < 0).any() or whole[variances == 0].any():
        raise InputError("not a covariance: a variance is negative, or is 0 yet covaries")
    scale = _inverse_deviations(whole)
    correlation = whole * scale * scale[:, None]
    if np.abs(correlation - correlation.T).max() > SLACK:
        raise InputError("not a covariance: past and future must each be symmetric")
    if (lowest := np.linalg.eigvalsh(correlation)[0]) < -SLACK:
        raise InputError(
            f"not a covariance: some combination of coordinates has variance {lowest:.3g}; "
            "check that cross is past by future and that all three come from the same samples"
        )


def _inverse_deviations(covariance: Array) -> Array:
    variances = np.diag(covariance)
    return 1 / np.sqrt(np.where(variances > 0, variances, np.inf))


def _whitener(covariance: Array) -> Array:
    # Rank is judged on correlations, so that units cannot hide a coordinate.
    scale = _inverse_deviations(covariance)
    variances, axes = np.linalg.eigh(covariance * scale * scale[:, None])
    kept = variances > 16 * len(scale) * ROUNDING * variances[-1]
    return scale[:, None] * axes[:, kept] / np.sqrt(variances[kept])


def _canonical_modes(past: Array, cross: Array, future: Array) -> Modes:
    whiten_past, whiten_future = _whitener(past), _whitener(future)
    left, correlations, right = np.linalg.svd(whiten_past.T @ cross @ whiten_future)
    directions, paired = whiten_past @ left, len(correlations)
    partners = whiten_future @ right[:paired].T
    # Whitening magnifies rounding by the squared length of each direction.
    magnified = np.diag(past) @ directions[:, :paired] ** 2 + np.diag(future) @ partners**2
    shared = 1 - correlations**2 < 8 * ROUNDING * magnified
    predictable = np.zeros(directions.shape[1])
    predictable[:paired] = np.where(shared & (correlations > 0.999), 1, correlations**2).clip(0, 1)
    with np.errstate(divide="ignore"):
        return Modes(directions, past @ directions, predictable, np.log1p(-predictable))
