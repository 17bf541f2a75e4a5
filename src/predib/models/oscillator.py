"""The stochastically driven, damped harmonic oscillator.

With time in relaxation times, `dx/dt = v` and `dv/dt = -x / (4 zeta^2) - v + noise`.
"Scaled" coordinates are x and v divided by their standard deviations.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from predib.checks import require_number, require_whole
from predib.errors import InputError
from predib.information import Array
from predib.joint.gaussian import GaussianJoint, Modes

UNIT_VARIANCES = ("velocity", "position")
TAYLOR_TERMS = 14


@dataclass(frozen=True)
class Oscillator:
    """The paper's mass on a spring, damped and kicked by its medium. Time is in relaxation times.

    Parameters
    ----------
    zeta : the damping. It is underdamped below 1, and overdamped above.
    unit_variance : "velocity" or "position", whose variance stays 1 as zeta changes. It matters
        only when an encoder moves between oscillators.

    Examples
    --------
    >>> round(predib.Oscillator(zeta=0.5).joint(lag=1).information, 2)
    1.56
    """

    zeta: float
    unit_variance: str = "velocity"

    def __post_init__(self) -> None:
        require_number("zeta", self.zeta, at_least=1e-6, below=1e12)
        if self.unit_variance not in UNIT_VARIANCES:
            raise InputError(f"unit_variance is {self.unit_variance!r}, not in {UNIT_VARIANCES}")

    @property
    def deviations(self) -> Array:
        """Standard deviations of x and v."""
        return deviations(self.zeta, self.unit_variance)

    def joint(self, lag: float) -> GaussianJoint:
        """Return the joint of (x, v) now and (x, v) after `lag`."""
        require_number("lag", lag, at_least=0)
        scale = np.diag(self.deviations)
        cross = scale @ transition(self.zeta, lag)[0].T @ scale
        exact = modes(self.zeta, lag, self.unit_variance)
        return GaussianJoint(scale**2, cross, scale**2, names=("x", "v"), modes=exact)

    def evolve(self, states: Array, lag: float, seed: int | np.random.Generator = 0) -> Array:
        """Draw where each (x, v) is after `lag`, from the exact transition."""
        require_number("lag", lag, above=0)
        propagator, noise = transition(self.zeta, lag)
        kicks = np.random.default_rng(seed).standard_normal(np.shape(states))
        scaled = states / self.deviations @ propagator.T + kicks @ np.linalg.cholesky(noise).T
        return scaled * self.deviations

    def sample(self, count: int, step: float, seed: int = 0) -> Array:
        """Return a stationary path of `count` rows (x, v), `step` apart, free of step error."""
        random = np.random.default_rng(seed)
        path = self.evolve(np.zeros((require_whole("count", count, 1), 2)), step, random)
        path = path / self.deviations
        path[0] = random.standard_normal(2)
        propagator, reach = transition(self.zeta, step)[0], 1
        while reach < count:  # a parallel prefix sum of the kicks
            path[reach:] += path[:-reach] @ propagator.T
            propagator, reach = propagator @ propagator, 2 * reach
        return path * self.deviations

    def kalman_encoder(self, lag: float, noise_variance: float) -> Array:
        """Return the steady-state Kalman estimate as an encoder with unit noise.

        The filter sees position every `lag`, with noise in units of Var x. The future is
        independent of the estimate given the state, so the estimate is a code like any other.
        """
        from scipy.linalg import solve_discrete_are  # slow to import, and needed only here

        require_number("lag", lag, above=0)
        require_number("noise_variance", noise_variance, above=0)
        propagator, noise = transition(self.zeta, lag)
        predicted = solve_discrete_are(propagator.T, [[1.0], [0.0]], noise, [[noise_variance]])
        precision_gained = np.linalg.inv(predicted) + np.diag([1 / noise_variance, 0]) - np.eye(2)
        gains, axes = np.linalg.eigh(precision_gained)
        return axes * np.sqrt(gains.clip(0)) / self.deviations[:, None]


def deviations(zeta: ArrayLike, unit_variance: str) -> Array:
    both = np.stack(np.broadcast_arrays(2 * np.asarray(zeta, dtype=float), 1.0), axis=-1)
    return both if unit_variance == "velocity" else both / both[..., :1]


def transition(zeta: ArrayLike, lag: ArrayLike) -> tuple[Array, Array]:
    """Return the scaled propagator and the covariance that noise adds, over grids of both.

    A Taylor series on a short step is doubled up to the lag. This needs no case for each regime
    of damping, and only adds to the noise, so no digits cancel where the noise is tiny.
    """
    frequency, lag = np.broadcast_arrays(0.5 / np.asarray(zeta), np.asarray(lag, dtype=float))
    doublings = np.ceil(np.log2(np.maximum(8 * lag * (1 + frequency), 1))).astype(int)
    step = (lag / 2.0**doublings)[..., None, None]
    friction, identity = np.diag([0.0, 1.0]), np.eye(2)
    drift = step * (frequency[..., None, None] * np.array([[0, 1], [-1, 0]]) - friction)
    change = change_term = drift
    noise = noise_term = 2 * step * friction
    for order in range(2, TAYLOR_TERMS):
        change_term = drift @ change_term / order
        noise_term = (drift @ noise_term + noise_term @ drift.mT) / order
        change, noise = change + change_term, noise + noise_term
    for done in range(doublings.max()):
        # The propagator less the identity keeps the slow decay of a stiff oscillator.
        going, propagator = (done < doublings)[..., None, None], identity + change
        noise = np.where(going, noise + propagator @ noise @ propagator.mT, noise)
        change = np.where(going, 2 * change + change @ change, change)
    return identity + change, noise


def modes(zeta: ArrayLike, lag: ArrayLike, unit_variance: str = "velocity") -> Modes:
    """Return the canonical modes over grids of zeta and lag, exact even where r rounds to 1."""
    propagator, noise = transition(zeta, lag)
    _, singular, rows = np.linalg.svd(propagator)
    # The determinant is exp(-lag), which gives the weak mode the digits that the SVD cannot.
    log_strong = 2 * np.log(np.maximum(singular[..., 0], 1e-150))
    log_strong = np.maximum(log_strong, -np.asarray(lag))
    predictable = np.exp(np.stack([log_strong, -2 * np.asarray(lag) - log_strong], -1).clip(max=0))
    largest = np.linalg.eigvalsh(noise)[..., 1]
    determinant = noise[..., 0, 0] * noise[..., 1, 1] - noise[..., 0, 1] ** 2
    residual = np.stack([determinant / np.maximum(largest, math.ulp(0)), largest], axis=-1)
    with np.errstate(divide="ignore"):
        log_residual = np.where(predictable < 0.5, np.log1p(-predictable), np.log(residual))
    axes = rows.mT * np.where(rows.mT[..., :1, :] < 0, -1, 1)
    scale = deviations(zeta, unit_variance)[..., None]
    return Modes(axes / scale, axes * scale, predictable, log_residual)
