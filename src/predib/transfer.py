"""How well an oscillator's encoder serves other oscillators: the map, and its integral Q."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from predib.checks import require_number, require_whole
from predib.information import LN2, Array
from predib.joint.gaussian import Modes
from predib.labelled import known, quantity
from predib.models.oscillator import Oscillator, modes
from predib.solvers.gaussian import at_budget, transferred

Range = tuple[float, float]
# The optimum has kinks where a mode enters, so its one integral gets a finer rule.
OPTIMUM_REFINEMENT = 4
ENCODERS_PER_BLOCK = 256


def transfer_map(
    source: Oscillator, lag: float, i_past: float, zetas: ArrayLike, lags: ArrayLike
) -> xr.Dataset:
    """Apply one oscillator's optimal encoder to a grid of others.

    Parameters
    ----------
    source, lag, i_past : the oscillator, lag and budget that the encoder is made for.
    zetas, lags : where it is applied.

    Returns
    -------
    A dataset with its `i_past` and `i_future` there.

    Examples
    --------
    >>> moved = predib.transfer_map(predib.Oscillator(1), 1, i_past=1, zetas=[1, 2], lags=[1])
    >>> moved.i_future.values.round(2).ravel()
    array([0.92, 1.75])
    """
    require_number("i_past", i_past, at_least=0)
    grid = _grid(zetas, lags)
    encoder = at_budget(source.joint(lag).modes, i_past).encoder
    targets = modes(grid.zeta.values[:, None], grid.lag.values, source.unit_variance)
    spent, predicted = transferred(targets, encoder)
    optimum = at_budget(targets, i_past).i_future
    return grid.assign(known(("zeta", "lag"), i_past=spent, i_future=predicted)).assign(
        optimum=quantity(("zeta", "lag"), optimum, "best i_future at the source's budget", "bits"),
    )


def transferability(
    zetas: ArrayLike,
    lags: ArrayLike,
    i_past: float = 1.0,
    *,
    unit_variance: str = "velocity",
    zeta_range: Range = (1 / 3, 3),
    lag_range: Range = (0.1, 10),
    nodes: int = 48,
) -> xr.Dataset:
    """Compute the paper's Q, which says how well an encoder serves a whole range of oscillators.

    Q is the encoder's `i_future` integrated over the two ranges, divided by the same integral of
    the optimum at the same budget. An encoder spends more bits on a wider oscillator than at home,
    so Q can pass 1.

    Parameters
    ----------
    zetas, lags, i_past : an encoder is made for each damping and lag, at this budget.
    unit_variance : as in `Oscillator`.
    zeta_range, lag_range : what is integrated over.
    nodes : of the quadrature, along each side.

    Returns
    -------
    A dataset with `q`, and `q_error`, the change from a rule with half the nodes.

    Examples
    --------
    >>> predib.transferability(zetas=[0.5, 2], lags=[1]).q.values.round(2).ravel()
    array([1.78, 0.94])
    """
    require_number("i_past", i_past, above=0)
    nodes, grid = require_whole("nodes", nodes, 4), _grid(zetas, lags)
    _grid(zeta_range, lag_range)
    Oscillator(1.0, unit_variance)
    sources = modes(grid.zeta.values[:, None], grid.lag.values, unit_variance)
    encoders = at_budget(sources, i_past).encoder
    region = _Region((zeta_range[0], zeta_range[1]), (lag_range[0], lag_range[1]), unit_variance)
    q, coarse = (
        region.integrate(encoders, count) / region.optimum(i_past, OPTIMUM_REFINEMENT * count)
        for count in (nodes, nodes // 2)
    )
    return grid.assign(
        q=quantity(("zeta", "lag"), q, "transferability Q"),
        q_error=quantity(("zeta", "lag"), np.abs(q - coarse), "estimated quadrature error of Q"),
    )


@dataclass(frozen=True)
class _Region:
    zeta_range: Range
    lag_range: Range
    unit_variance: str

    def optimum(self, i_past: float, nodes: int) -> float:
        targets, weights = _oscillators(self.zeta_range, self.lag_range, nodes, self.unit_variance)
        return float(at_budget(targets, i_past).i_future.ravel() @ weights)

    def integrate(self, encoders: Array, nodes: int) -> Array:
        targets, weights = _oscillators(self.zeta_range, self.lag_range, nodes, self.unit_variance)
        prior = _invariants(targets.loadings).reshape(-1, 5)
        given_future = targets.loadings * np.exp(targets.log_residual / 2)[..., None, :]
        posterior = _invariants(given_future).reshape(-1, 5)
        flat = _invariants(encoders).reshape(-1, 5)
        blocks = np.split(flat, range(ENCODERS_PER_BLOCK, len(flat), ENCODERS_PER_BLOCK))
        sums = [np.log((block @ prior.T) / (block @ posterior.T)) @ weights for block in blocks]
        return np.concatenate(sums).reshape(encoders.shape[:-2]) / (2 * LN2)


@lru_cache(maxsize=8)
def _oscillators(
    zeta_range: Range, lag_range: Range, nodes: int, unit_variance: str
) -> tuple[Modes, Array]:
    """Return the modes at the nodes of the quadrature, and its weights. All budgets share them."""
    zetas, lags, weights = quadrature(zeta_range, lag_range, nodes)
    return modes(zetas[:, None], lags, unit_variance), weights


def _invariants(factor: Array) -> Array:
    """Return five numbers such that `det(1 + A A' B B')` is the dot product of A's with B's.

    That makes `transferred`, for every pair of a 2 x 2 encoder and a target, one matrix product.
    """
    square = factor @ factor.mT
    terms = 1.0, square[..., 0, 0], square[..., 1, 1], np.sqrt(2) * square[..., 0, 1]
    return np.stack(np.broadcast_arrays(*terms, np.linalg.det(factor) ** 2), axis=-1)


def quadrature(zeta_range: Range, lag_range: Range, nodes: int) -> tuple[Array, Array, Array]:
    """Return dampings, lags, and a weight for each pair of them, with the lag varying fastest."""
    (zetas, by_zeta), (lags, by_lag) = _rule(zeta_range, nodes), _rule(lag_range, nodes)
    return zetas, lags, np.outer(by_zeta, by_lag).ravel()


def _rule(limits: Range, nodes: int) -> tuple[Array, Array]:
    """Return Gauss-Legendre points and weights for the linear measure, spaced in the logarithm."""
    points, weights = np.polynomial.legendre.leggauss(nodes)
    low, high = np.log(limits)
    values = np.exp(low + (high - low) * (points + 1) / 2)
    return values, weights * values * (high - low) / 2


def _grid(zetas: ArrayLike, lags: ArrayLike) -> xr.Dataset:
    zetas, lags = np.atleast_1d(zetas).astype(float), np.atleast_1d(lags).astype(float)
    for name, values in ("zeta", zetas), ("lag", lags):
        require_number(name, float(values.min()), above=0)
        require_number(name, float(values.max()))
    return xr.Dataset(
        coords={
            "zeta": quantity("zeta", zetas, "damping coefficient"),
            "lag": quantity("lag", lags, "prediction lag", "relaxation times"),
        }
    )
