"""Motion in a harmonic well under friction with power-law memory.

`dv/dt = -integral gamma (t - s)^-alpha v(s) ds - omega^2 x + noise`, in equilibrium, `Var v = 1`.
With `D(s) = s^2 + gamma Gamma(1 - alpha) s^alpha + omega^2`, the correlations xx, xv and vv have
the Laplace transforms `1 / (omega^2 s) - 1 / (s D)`, `1 / D` and `s / D`.
"""

import math
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from predib.checks import as_nonnegative_list, require_number, require_within
from predib.errors import InputError
from predib.information import Array
from predib.joint.gaussian import GaussianJoint

MAX_SAMPLES = 2_000
TIMES_PER_BLOCK = 256
OBSERVED = {"velocity": "v", "position": "x", "both": "xv"}


@dataclass(frozen=True)
class GeneralizedLangevin:
    """A particle in a well, whose friction remembers its past velocity as a power law.

    Parameters
    ----------
    alpha : the exponent of that memory, between 0 and 1.
    gamma, omega : the strength of the friction, and the frequency of the well.
    node_spacing : of the Laplace inversion. Halve it to check convergence.

    Examples
    --------
    >>> motion = predib.GeneralizedLangevin(alpha=0.5)
    >>> [round(motion.joint(1, window, observe="velocity").information, 2) for window in (0, 5)]
    [0.01, 0.4]
    """

    alpha: float
    gamma: float = 1.0
    omega: float = 1.0
    # The inversion errs by exp(-2 pi clearance / spacing), and the clearance is pi / 8 or more.
    node_spacing: float = field(default=0.06, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        require_number("alpha", self.alpha, above=0, below=1)
        require_number("gamma", self.gamma, above=0)
        require_number("omega", self.omega, above=0)

    def joint(
        self, lag: float, window: float = 0.0, step: float = 1.0, observe: str = "both"
    ) -> GaussianJoint:
        """Return the joint of samples every `step` in [-window, 0] and in [lag, lag + window].

        `observe` says what is sampled: "velocity", "position" or "both".

        A window holds at most 2,000 steps. `observe` is "both", "velocity" or "position".
        """
        if observe not in OBSERVED:
            raise InputError(f"observe is {observe!r}, but must be one of {[*OBSERVED]}")
        require_number("lag", lag, at_least=0)
        require_number("window", window, at_least=0)
        require_number("step", step, above=0)
        require_within("window / step", window / step + 1, MAX_SAMPLES, "take a longer step")
        steps = round(window / step)
        if not math.isclose(steps * step, window, rel_tol=1e-9):
            raise InputError(f"window is {window}, but must be a whole number of steps of {step}")
        ahead = np.arange(steps + 1) - np.arange(steps + 1)[:, None]
        observed = OBSERVED[observe]
        within = self._covariance(step * ahead, observed)
        across = self._covariance(lag + step * (steps + ahead), observed)
        names = [f"{name}({index - steps})" for index in range(steps + 1) for name in observed]
        return GaussianJoint(within, across, within, names=names)

    def correlations(self, times: ArrayLike) -> Array:
        """Return rows `<x(t) x(0)>`, `<x(t) v(0)>` and `<v(t) v(0)>`, for times of 0 or more."""
        times = as_nonnegative_list("times", times)
        require_number("the longest time", float(times.max()))
        pole = self._pole()
        instant = 1e-14 / abs(pole)
        nodes, weights = self._contour(pole, instant, times.max())
        probes = np.r_[instant, np.maximum(times, instant)]
        blocks = []
        for start in range(0, len(probes), TIMES_PER_BLOCK):
            exponents = np.outer(nodes, probes[start : start + TIMES_PER_BLOCK])
            waves = np.exp(exponents)
            xx = self.omega**-2 - ((weights / nodes) @ np.expm1(exponents)).real
            blocks.append([xx, (weights @ waves).real, ((weights * nodes) @ waves).real])
        values = np.hstack(blocks)
        if not abs(values[2, 0] - 1) < 1e-8:
            raise InputError(f"the correlations of {self} cannot be inverted to 8 digits")
        return np.where(times == 0, np.c_[[self.omega**-2, 0, 1]], values[:, 1:])

    def _covariance(self, separations: Array, observed: str) -> Array:
        """Return Cov of the coordinates at earlier times, in rows, with those that much later."""
        times, index = np.unique(np.abs(separations), return_inverse=True)
        xx, xv, vv = _correlations(self, tuple(times))[:, index]
        xv = xv * np.sign(separations)
        pairs = {"xx": xx, "xv": -xv, "vx": xv, "vv": vv}
        blocks = np.array([[pairs[early + late] for late in observed] for early in observed])
        return blocks.transpose(2, 0, 3, 1).reshape(len(observed) * len(xx), -1)

    @property
    def _friction(self) -> float:
        return self.gamma * math.gamma(1 - self.alpha)

    def _denominator(self, s: np.ndarray | complex) -> np.ndarray | complex:
        return s * s + self._friction * s**self.alpha + self.omega**2

    def _slope(self, s: complex) -> complex:
        return 2 * s + self.alpha * self._friction * s ** (self.alpha - 1)

    def _pole(self) -> complex:
        """Return the zero of D above the real axis, whose angle is bracketed exactly."""
        alpha, low, high = self.alpha, math.pi / 2, math.pi / (2 - self.alpha)
        for _ in range(45):
            angle = (low + high) / 2
            # The radii at which two independent real combinations of D vanish.
            turned = math.sin(alpha * angle)
            by_friction = (self._friction * turned / -math.sin(2 * angle)) ** (1 / (2 - alpha))
            by_well = self.omega * math.sqrt(turned / math.sin((2 - alpha) * angle))
            low, high = (angle, high) if by_friction > by_well else (low, angle)
        direction = complex(math.cos(angle), math.sin(angle))
        pole = min(
            (by_friction * direction, by_well * direction),
            key=lambda guess: abs(self._denominator(guess) / self._slope(guess)),
        )
        for _ in range(4):
            pole -= complex(self._denominator(pole)) / self._slope(pole)
        return pole

    def _contour(
        self, pole: complex, shortest: float, longest: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return s and w such that `Re sum w f(s)` inverts `f / D`: a ray, and any pole passed."""
        angle, spacing = math.atan2(pole.imag, pole.real), self.node_spacing
        passes_pole = angle < 0.75 * math.pi
        ray = (angle + (math.pi if passes_pole else math.pi / 2)) / 2
        slowest = min(1 / max(longest, shortest), abs(pole), self.omega)
        logs = np.arange(
            math.floor((math.log(slowest) - 40) / spacing), math.log(200 / shortest) / spacing
        )
        nodes = np.exp(spacing * logs + 1j * ray)
        weights = spacing * nodes / (1j * math.pi * self._denominator(nodes))
        if passes_pole:
            return np.r_[nodes, pole], np.r_[weights, 2 / self._slope(pole)]
        return nodes, weights


@lru_cache(maxsize=128)
def _correlations(model: GeneralizedLangevin, times: tuple[float, ...]) -> Array:
    """Remember inversions, which joints that differ only in what they observe have in common."""
    return model.correlations(times)
