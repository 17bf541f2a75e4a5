"""Allele frequency in a haploid population under drift, selection and two-way mutation."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse, special

from predib.checks import as_nonnegative_list, require_number, require_whole, require_within
from predib.errors import InputError
from predib.information import Array, Matrix
from predib.joint.discrete import DiscreteJoint
from predib.markov import birth_death_propagator, power, steady_state

KERNELS = ("binomial", "diffusion")
MAX_SIZE = 20_000  # for one generation of the binomial kernel, which is banded
MAX_DENSE_SIZE = 5_000
# Above this size, binomial probabilities below the cut-off are left out.
MAX_UNCUT_SIZE = 2_000
CUT_OFF = 1e-30


@dataclass(frozen=True)
class WrightFisher:
    """An allele's frequency under drift, mutation and selection.

    The limit is 20,000 states at a lag of one generation, and 5,000 at longer lags.

    Parameters
    ----------
    size : the number of haploid individuals, N.
    n_mu, n_s : N times the chance of mutation, and N times the selection coefficient.
    kernel : "binomial" selects, mutates and samples once a generation. "diffusion" is its Ito
        limit, as a birth-death chain.
    grid : the intervals of that chain; by default, `size`.

    Examples
    --------
    >>> round(predib.WrightFisher(size=100, n_mu=0.2).joint(lag=1).information, 1)
    3.0
    """

    size: int
    n_mu: float
    n_s: float = 0.0
    kernel: str = "binomial"
    grid: int | None = None

    def __post_init__(self) -> None:
        require_whole("size", self.size, 1)
        require_number("n_mu", self.n_mu, at_least=0)
        require_number("n_s", self.n_s, above=-self.size)
        if self.n_mu > self.size:
            raise InputError(f"n_mu is {self.n_mu}, but n_mu / size is a probability: at most 1")
        if self.kernel not in KERNELS:
            raise InputError(f"kernel is {self.kernel!r}, but must be one of {KERNELS}")
        if self.grid is not None and self.kernel != "diffusion":
            raise InputError("grid applies to the diffusion kernel only")
        require_within("the number of intervals", self._intervals, MAX_SIZE, _USE_A_GRID)
        if self.kernel == "diffusion" and abs(self.n_s) > self._intervals:
            raise InputError(
                f"n_s is {self.n_s}; the diffusion kernel needs a grid at least as big"
            )

    @property
    def frequencies(self) -> Array:
        """The states: allele frequencies from 0 to 1."""
        return np.arange(self._intervals + 1) / self._intervals

    def joint(self, lag: float, start: ArrayLike | None = None) -> DiscreteJoint:
        """Return the joint of the frequency now and `lag` generations on.

        The past is drawn from the steady state, or from the weights `start` on `frequencies`.
        """
        propagator = self.propagator(lag)
        prior = self.steady_state if start is None else as_nonnegative_list("start", start)
        if len(prior) != len(self.frequencies):
            raise InputError(f"start has {len(prior)} weights for {len(self.frequencies)} states")
        table = propagator * prior[:, None]
        return DiscreteJoint(table, past=self.frequencies, future=self.frequencies)

    def propagator(self, lag: float) -> Matrix:
        """Return p(frequency after `lag` generations | frequency now)."""
        if self.kernel == "binomial" and lag == 1:
            return self._generation
        require_within("the number of intervals", self._intervals, MAX_DENSE_SIZE, _USE_A_GRID)
        if self.kernel == "binomial":
            return power(self._generation, require_whole("lag", lag, 0))
        require_number("lag", lag, at_least=0)
        return birth_death_propagator(*self._rates(), lag)

    @cached_property
    def steady_state(self) -> Array:
        """The stationary distribution, with its tails right far below rounding."""
        if self.n_mu == 0 or (self.n_mu == self.size and self.kernel == "binomial"):
            raise InputError(f"with n_mu = {self.n_mu} there is no one steady state; pass `start`")
        if self.kernel == "binomial":
            return steady_state(self._generation)
        up, down = self._rates()
        return special.softmax(np.r_[0, np.log(up[:-1] / down[1:]).cumsum()])

    @property
    def _intervals(self) -> int:
        return int(self.size) if self.grid is None else require_whole("grid", self.grid, 1)

    @cached_property
    def _generation(self) -> Matrix:
        size, x = int(self.size), self.frequencies[:, None]
        mu, s = self.n_mu / size, self.n_s / size
        # Both alleles' chances are formed directly: 1 - p would lose a small mutation rate.
        selected, other = x * (1 + s) / (1 + s * x), (1 - x) / (1 + s * x)
        p, q = selected * (1 - mu) + other * mu, other * (1 - mu) + selected * mu
        reach = math.ceil(math.sqrt(-size * math.log(CUT_OFF) / 2))  # Hoeffding's bound
        width = size + 1 if size <= MAX_UNCUT_SIZE else 2 * reach + 1
        first = (np.rint(p * size) - width // 2).clip(0, size + 1 - width).astype(np.int32)
        counts = first + np.arange(width, dtype=np.int32)
        log_factorial = special.gammaln(np.arange(size + 1) + 1)
        logs = special.xlogy(counts, p) + special.xlogy(size - counts, q)
        chances = special.softmax(logs - (log_factorial + log_factorial[::-1])[counts], axis=1)
        if size <= MAX_UNCUT_SIZE:
            return chances
        starts = width * np.arange(size + 2, dtype=np.int32)
        return sparse.csr_array((chances.ravel(), counts.ravel(), starts), (size + 1, size + 1))

    def _rates(self) -> tuple[Array, Array]:
        x, intervals = self.frequencies, self._intervals
        drift, selection = intervals * x * (1 - x) / 2, self.n_s * x * (1 - x) / 2
        up, down = drift + selection + self.n_mu * (1 - x), drift - selection + self.n_mu * x
        return up * intervals / self.size, down * intervals / self.size


_USE_A_GRID = "use kernel='diffusion' with a coarser `grid`"
