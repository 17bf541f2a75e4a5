"""Cell decisions as Bayesian learning (Barua and Hatzikirou).

A cell's slow inner state x settles to a density proportional to
`exp(-beta integral S(x) dx - beta' x)`, where S is the entropy of the fast environment given x.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from predib.checks import require_number, require_whole
from predib.errors import InputError
from predib.information import Array
from predib.markov import birth_death_propagator

NODES = 12  # of the Gauss-Legendre rule on each interval


def decision_density(
    entropy: Callable[[Array], Array], x: ArrayLike, beta: float, beta_prime: float = 0.0
) -> Array:
    """Return a cell's steady state, `exp(-beta ∫ S dx - beta_prime x)`, for any entropy S.

    Parameters
    ----------
    entropy : S, the environment's entropy given the cell's state, as a function of that state.
    x : a rising grid of states.
    beta, beta_prime : the cell's sensitivity, and the constant term.

    Returns
    -------
    The density at each x, by quadrature.

    Examples
    --------
    >>> x = np.linspace(-6, 6, 601)
    >>> round(predib.decision_density(lambda x: x, x, beta=1).max().item(), 2)  # a standard normal
    0.4
    """
    x = np.asarray(x, dtype=float)
    if x.ndim != 1 or len(x) < 2 or not (np.isfinite(x).all() and (np.diff(x) > 0).all()):
        raise InputError("x must be a rising grid of finite numbers")
    with np.errstate(all="ignore"):
        integral = np.r_[0, _by_interval(entropy, x).cumsum()]
    if not np.isfinite(integral).all():
        raise InputError("the entropy is not finite somewhere on the grid, so there is no density")
    density = special.softmax(-beta * integral - beta_prime * x)
    return density / np.trapezoid(density, x)


@dataclass(frozen=True)
class LinearSensor:
    """A cell that senses its environment, after Barua and Hatzikirou.

    The environment given the cell's state x is normal, with spread `u = bias + gain (x - mean)`.
    So its entropy S is `ln u`, the constant being part of `beta_prime`.

    Parameters
    ----------
    beta, beta_prime : the steady state is `exp(-beta ∫ S dx - beta_prime x)`.
    gain, bias, mean : of the spread.
    low, high : the range of x. `high` may be infinite.

    Examples
    --------
    >>> predib.LinearSensor(beta=2).steady_state(np.array([0.5, 1.0, 2.0])).round(2)
    array([0.44, 0.59, 0.27])
    """

    beta: float
    gain: float = 1.0
    bias: float = 2.0
    mean: float = 2.0
    beta_prime: float = 0.0
    low: float = 0.0
    high: float = 3.0

    def __post_init__(self) -> None:
        for name in "beta", "mean", "beta_prime", "low":
            require_number(name, getattr(self, name))
        require_number("gain", self.gain, at_least=0)
        require_number("bias", self.bias, above=0)
        if not self.high > self.low:
            raise InputError(f"high is {self.high}, but must be above low, which is {self.low}")
        if self.spread(self.low) < 0:
            raise InputError(
                f"the density does not exist: the spread u is negative below x = "
                f"{self.mean - self.bias / self.gain:g}, and has no logarithm; raise `low`"
            )

    def spread(self, x: ArrayLike) -> Array:
        """Return the environment's standard deviation given each state."""
        return self.bias + self.gain * (np.asarray(x, dtype=float) - self.mean)

    def entropy(self, x: ArrayLike) -> Array:
        """Return the environment's entropy given each state."""
        return np.log(self.spread(x))

    def drift(self, x: ArrayLike) -> Array:
        """Return the force on x, per unit of diffusion, that has this steady state."""
        return -(self.beta * self.entropy(x) + self.beta_prime)

    def steady_state(self, x: ArrayLike) -> Array:
        """Return `u^(-beta u / gain) exp((beta - beta') x)`, in a form that holds at no gain."""
        rate = (
            self.beta
            if self.gain and self.beta
            else self.beta * math.log(self.bias) + self.beta_prime
        )
        self._require_decay(rate > 0)

        def log_density(x: Array) -> Array:
            z = self.gain * (x - self.mean) / self.bias
            is_small = np.abs(z) < 1e-4
            excess = np.where(
                is_small,
                z / 2 - z**2 / 6 + z**3 / 12,
                special.xlog1py(1 + z, z) / np.where(is_small, 1, z) - 1,
            )
            return (
                -self.beta * (x - self.mean) * (math.log(self.bias) + excess) - self.beta_prime * x
            )

        return self._normalised(log_density, x)

    def least_uncertainty(self, x: ArrayLike) -> Array:
        """Return the density of least environmental uncertainty, `u^-beta exp(-beta' x)`."""
        self._require_decay(
            self.beta_prime > 0 or (self.beta_prime == 0 and self.gain > 0 and self.beta > 1)
        )
        if self.spread(self.low) == 0 and self.beta >= 1:
            raise InputError(
                "the density cannot be normalised: u^-beta diverges at `low`; raise `low`"
            )
        return self._normalised(
            lambda x: special.xlogy(-self.beta, self.spread(x)) - self.beta_prime * x, x
        )

    def fokker_planck(self, start: float, time: float, cells: int = 200) -> tuple[Array, Array]:
        """Return the centres of cells, and the density there after `time` at unit diffusion."""
        self._require_start(start)
        edges = np.linspace(self.low, self.high, require_whole("cells", cells, 2) + 1)
        width, centres = edges[1] - edges[0], (edges[1:] + edges[:-1]) / 2
        # Scharfetter and Gummel's rates stay positive under any drift.
        push = self.drift(edges[1:-1]) * width
        up, down = np.r_[1 / special.exprel(-push), 0], np.r_[0, 1 / special.exprel(push)]
        initial = np.maximum(1 - np.abs(centres - start) / width, 0)
        return centres, initial @ birth_death_propagator(up, down, time / width**2) / (
            initial.sum() * width
        )

    def simulate(
        self,
        start: float,
        time: float,
        cells: int,
        step: float = 1e-3,
        environment_time: float = 1e-2,
        seed: int = 0,
    ) -> tuple[Array, Array]:
        """Return each cell's state x and environment y after `time`, by the Langevin equations."""
        self._require_start(start)
        random, steps = np.random.default_rng(seed), max(math.ceil(time / step), 1)
        x, y, step = np.full(cells, float(start)), np.zeros(cells), time / steps
        kept, length = math.exp(-step / environment_time), self.high - self.low
        for _ in range(steps):
            kick, jolt = random.standard_normal((2, cells))
            x = x + step * self.drift(x) + math.sqrt(2 * step) * kick
            x = self.high - np.abs((x - self.low) % (2 * length) - length)  # the walls reflect
            y = kept * y + math.sqrt(1 - kept**2) * self.spread(x) * jolt
        return x, y

    def learn(self, x: Array, prior: Array, observations: Array) -> Array:
        """Return the probabilities of the states x after each observation of the environment."""
        if not (spread := self.spread(x)).min() > 0:
            raise InputError("the spread u must be above 0 at every state")
        log_likelihoods = -((observations[..., None] / spread) ** 2) / 2 - np.log(spread)
        with np.errstate(divide="ignore"):
            return special.softmax(np.log(prior) + log_likelihoods.cumsum(axis=-2), axis=-1)

    def _require_start(self, start: float) -> None:
        require_number("high", self.high)
        require_number("start", start, above=self.low, below=self.high)

    def _require_decay(self, decays: bool) -> None:
        if math.isinf(self.high) and not decays:
            raise InputError(
                "the density cannot be normalised: it does not decay; set a finite `high`"
            )

    def _normalised(self, log_density: Callable[[Array], Array], x: ArrayLike) -> Array:
        from scipy.integrate import tanhsinh  # slow to import, and needed only here

        total = tanhsinh(log_density, self.low, self.high, log=True, minlevel=5)
        x = np.asarray(x, dtype=float)
        inside = (self.low <= x) & (x <= self.high)
        return np.where(
            inside, np.exp(log_density(x.clip(self.low, self.high)) - total.integral.real), 0
        )


def _by_interval(function: Callable[[Array], Array], edges: Array) -> Array:
    points, weights = np.polynomial.legendre.leggauss(NODES)
    halves = np.diff(edges) / 2
    return function(edges[:-1, None] + halves[:, None] * (points + 1)) @ weights * halves
