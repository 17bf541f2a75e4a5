"""The Gaussian bottleneck in closed form (Chechik, Globerson, Tishby and Weiss 2005).

The code is `encoder.T @ past` plus unit noise. Mode i, with squared canonical correlation r,
gets the squared gain `(beta r - 1) / (1 - r)` once that is positive.
"""

from dataclasses import dataclass

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from predib.errors import InputError
from predib.information import LN2, Array
from predib.joint.gaussian import GaussianJoint, Modes
from predib.labelled import known, quantity

CURVE_POINTS = 101


@dataclass(frozen=True)
class Allocation:
    """How memory is shared among modes. Betas or budgets broadcast against a grid of modes."""

    modes: Modes
    beta: Array
    rates: Array  # bits spent on each mode

    @property
    def i_past(self) -> Array:
        return self.rates.sum(axis=-1)

    @property
    def i_future(self) -> Array:
        r, log_residual = self.modes.predictable, self.modes.log_residual
        log_unknown = -2 * LN2 * self.rates
        with np.errstate(divide="ignore"):
            # ln(1 - r (1 - 4^-rate)), in the form that keeps its digits at each end of r.
            weak = np.log1p(r * np.expm1(log_unknown))
            strong = np.logaddexp(log_residual, np.log(r) + log_unknown)
        per_mode = np.where((r < 0.5) | (self.rates == 0), weak, strong)
        return np.abs(per_mode.sum(axis=-1)) / (2 * LN2)

    @property
    def encoder(self) -> Array:
        directions = self.modes.directions
        with np.errstate(over="ignore", invalid="ignore"):
            gains = np.sqrt(np.expm1(2 * LN2 * self.rates))[..., None, :]
            return np.where(directions == 0, 0.0, directions * gains)


def at_beta(modes: Modes, beta: ArrayLike) -> Allocation:
    """Return the optimal code at each beta."""
    beta = np.asarray(beta, dtype=float)
    with np.errstate(divide="ignore", invalid="ignore"):
        level = np.log(beta[..., None] - 1) + np.log(modes.predictable) - modes.log_residual
    return Allocation(modes, beta, np.where(level > 0, level, 0.0) / (2 * LN2))


def at_budget(modes: Modes, i_past: ArrayLike) -> Allocation:
    """Return the optimal code that holds `i_past` bits, by water-filling."""
    # Finite stand-ins for r = 0 and r = 1 let those modes fill last and first.
    odds = np.log(np.maximum(modes.predictable, 1e-300)) - np.maximum(modes.log_residual, -700)
    below_first = odds - odds[..., :1]
    nats = 2 * LN2 * np.asarray(i_past, dtype=float)[..., None]
    levels = (nats - below_first.cumsum(axis=-1)) / np.arange(1, odds.shape[-1] + 1)
    level = levels.min(axis=-1, keepdims=True)
    with np.errstate(over="ignore"):
        beta = 1 + np.exp(level - odds[..., :1])[..., 0]
    return Allocation(modes, beta, np.maximum(level + below_first, 0) / (2 * LN2))


def transferred(modes: Modes, encoder: Array) -> tuple[Array, Array]:
    """Return `i_past` and `i_future` of any linear encoder with unit noise."""
    gains = modes.loadings.mT @ encoder
    unpredictable = gains * np.exp(modes.log_residual / 2)[..., None]
    i_past = _capacity(gains)
    return i_past, np.maximum(i_past - _capacity(unpredictable), 0)


def _capacity(gains: Array) -> Array:
    return np.log1p(np.linalg.svd(gains, compute_uv=False) ** 2).sum(axis=-1) / (2 * LN2)


def posteriors(joint: GaussianJoint, encoder: Array) -> tuple[Array, Array]:
    """Return the covariances of the past and of the future, given the code."""
    code = encoder.mT @ joint.past @ encoder + np.eye(encoder.shape[-1])
    with_past, with_future = encoder.mT @ joint.past, encoder.mT @ joint.cross
    return (
        joint.past - with_past.mT @ np.linalg.solve(code, with_past),
        joint.future - with_future.mT @ np.linalg.solve(code, with_future),
    )


def solve(joint: GaussianJoint, beta: Array | None, i_past: Array | None) -> xr.Dataset:
    """Return the curve at the betas, at the budgets, or evenly along its whole bend."""
    if beta is not None:
        return _curve(joint, at_beta(joint.modes, beta))
    if not joint.modes.predictable.size:
        raise InputError("the past is constant and holds 0 bits; there is no budget to spend")
    if i_past is None:
        i_past = np.linspace(0, _saturating_budget(joint.modes), CURVE_POINTS)
    return _curve(joint, at_budget(joint.modes, i_past))


def _saturating_budget(modes: Modes) -> float:
    """Return a budget that captures 99% of the information, or 10 bits if that is infinite."""
    if np.isinf(modes.information):
        return 10.0
    budgets = 2 ** np.arange(0, 20, 0.125)
    return budgets[np.argmax(at_budget(modes, budgets).i_future >= 0.99 * modes.information)]


def _curve(joint: GaussianJoint, code: Allocation) -> xr.Dataset:
    active = (code.rates > 0).sum(axis=-1)
    return xr.Dataset(
        {
            **known("point", beta=code.beta, i_past=code.i_past, i_future=code.i_future),
            **known("point", codes=active),
            **known((), information=joint.information),
            "encoder": quantity(
                ("point", "past", "code"),
                code.encoder,
                "weight of each coordinate in a code with unit noise",
                "1 / unit of the coordinate",
            ),
            "critical_beta": quantity("code", joint.critical_beta, "beta at which a mode enters"),
        },
        coords={
            "past": quantity("past", joint.past_labels, "coordinate of the past"),
            "code": quantity("code", np.arange(code.rates.shape[-1]), "dimension of the code"),
        },
    )
