"""Two copies of a gene under one fluctuating repressor. Time is in reporter lifetimes."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse, special

from predib.checks import require_number, require_whole, require_within
from predib.information import Array
from predib.joint.discrete import DiscreteJoint
from predib.markov import birth_death_propagator, steady_state

# A cell is simulated for this long before it is looked at, so that it has forgotten its start.
SETTLING_TIME = 20.0
MAX_STATES = 200_000


@dataclass(frozen=True)
class TwoReporters:
    """Two like genes under one repressor R, which is born and dies at random.

    Each reporter is made at the rate `production / (1 + (R / threshold)^hill)` and lost at rate 1.

    Parameters
    ----------
    repressor, memory : the mean number of repressor molecules, and their lifetime.
    production, threshold, hill : of that rate.

    Examples
    --------
    >>> np.round(predib.TwoReporters(repressor=6, production=200).noise, 2)
    array([0.12, 0.45, 0.46])
    """

    repressor: float
    production: float
    memory: float = 3.0
    threshold: float = 4.0
    hill: float = 2.0

    def __post_init__(self) -> None:
        require_number("repressor", self.repressor, at_least=0, below=1_000)
        for name in "production", "memory", "threshold", "hill":
            require_number(name, getattr(self, name), above=0)

    @property
    def expression(self) -> float:
        """The mean copy number of each reporter."""
        return float(self._prior @ self._rate(self._levels))

    @property
    def noise(self) -> Array:
        """The exact intrinsic, extrinsic and total noise."""
        up, down = self._jumps
        generator = np.diag(up[:-1], 1) + np.diag(down[1:], -1) - np.diag(up + down)
        drive = self._rate(self._levels) / self.expression - 1
        # A reporter averages its drive over one lifetime, and is Poisson given that average.
        extrinsic = (self._prior * drive) @ np.linalg.solve(np.eye(len(up)) - generator, drive)
        return np.sqrt(
            np.array([[1, 0], [0, 1], [1, 1]]) @ [1 / self.expression, max(extrinsic, 0)]
        )

    def joint(self, lag: float) -> DiscreteJoint:
        """Return the joint of the repressor's count now and after `lag`."""
        require_number("lag", lag, at_least=0)
        return DiscreteJoint(self._prior[:, None] * birth_death_propagator(*self._jumps, lag))

    def encoder(self) -> Array:
        """Return p(one reporter's count | repressor's count), from the master equation."""
        (up, down), counts = self._jumps, _counts_up_to(self.production)
        require_within(
            "the number of states", len(up) * len(counts), MAX_STATES, "lower `production`"
        )
        rates = (
            sparse.kron(
                sparse.eye_array(len(counts)),
                sparse.diags_array([down[1:], up[:-1]], offsets=[-1, 1]),
            )
            + sparse.kron(
                sparse.eye_array(len(counts), k=1), sparse.diags_array(self._rate(self._levels))
            )
            + sparse.kron(sparse.diags_array(counts[1:], offsets=-1), sparse.eye_array(len(up)))
        )
        table = steady_state(rates.tocsr()).reshape(len(counts), -1).T + 1e-300
        return table / table.sum(axis=1, keepdims=True)

    def simulate(self, cells: int, samples: int = 1, step: float = 1.0, seed: int = 0) -> Array:
        """Return exact counts of both reporters and the repressor: sample by cell by species.

        The repressor jumps by Gillespie's method. Given its path, the molecules of a reporter
        that survive a step are binomial, and the new ones Poisson.
        """
        require_number("step", step, above=0)
        random = np.random.default_rng(seed)
        repressor = random.poisson(self.repressor, require_whole("cells", cells, 1))
        reporters, history = np.zeros((cells, 2), int), []
        for span in [SETTLING_TIME] + [step] * (require_whole("samples", samples, 1) - 1):
            left, made = np.full(cells, span), np.zeros(cells)
            while left.any():
                total = (self.repressor + repressor) / self.memory + 1e-300
                after = np.maximum(left - random.exponential(size=cells) / total, 0)
                made += self._rate(repressor) * (np.exp(-after) - np.exp(-left))
                is_birth = random.random(cells) * (self.repressor + repressor) < self.repressor
                repressor, left = repressor + (after > 0) * (2 * is_birth - 1), after
            reporters = random.binomial(reporters, math.exp(-span)) + random.poisson(
                made[:, None], (cells, 2)
            )
            history.append(np.column_stack([reporters, repressor]))
        return np.array(history)

    def _rate(self, repressor: np.ndarray) -> Array:
        return self.production / (1 + (repressor / self.threshold) ** self.hill)

    @cached_property
    def _levels(self) -> Array:
        return _counts_up_to(self.repressor)

    @cached_property
    def _prior(self) -> Array:
        return special.softmax(
            special.xlogy(self._levels, self.repressor) - special.gammaln(self._levels + 1)
        )

    @property
    def _jumps(self) -> tuple[Array, Array]:
        births = np.where(self._levels < self._levels[-1], self.repressor, 0)
        return births / self.memory, self._levels / self.memory


def _counts_up_to(mean: float) -> Array:
    """Return the counts that hold all of a Poisson distribution but about 1e-12."""
    return np.arange(mean + 7 * math.sqrt(mean) + 12, dtype=float)
