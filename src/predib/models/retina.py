"""Cells that watch the paper's oscillator, with information that can be computed exactly."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from scipy import special

from predib.checks import require_number, require_whole
from predib.information import Array, mutual_information
from predib.models.oscillator import Oscillator
from predib.solvers.gaussian import at_budget

GRID = np.linspace(-6, 6, 81)


@dataclass(frozen=True)
class Retina:
    """Simulated cells that watch an oscillating bar, and whose information is known exactly.

    Each cell fires in a bin with a chance set by one blend of the bar's position and velocity.

    Parameters
    ----------
    angles : each cell's blend, in degrees from the state's most predictive direction.
    zeta, step : the oscillator's damping, and a bin in relaxation times.
    gain, threshold : the steepness of firing against the blend, and where its chance is a half.
    latency : bins from the stimulus to the spikes.
    horizon : the lag, in bins, for which that direction is the most predictive.

    Examples
    --------
    >>> retina = predib.Retina(angles=(0, 90), latency=0)
    >>> [round(retina.exact([cell])["share"], 1) for cell in (0, 1)]
    [1.0, 0.2]
    """

    angles: Sequence[float] = (0, 200, 45, 245, 90)
    zeta: float = 0.5
    step: float = 0.25
    latency: int = 0
    horizon: int = 3
    gain: float = 2.5
    threshold: float = 1.0

    def __post_init__(self) -> None:
        require_number("step", self.step, above=0)
        require_whole("latency", self.latency, 0)

    def simulate(self, bins: int, seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Return tables of the spikes and of the stimulus, with time in relaxation times."""
        random = np.random.default_rng(seed)
        path = Oscillator(self.zeta).sample(
            bins + self.latency, self.step, seed=int(random.integers(2**62))
        )
        fired, cell = np.nonzero(
            random.random((bins, len(self.angles))) < self._chances(path[:bins])
        )
        stimulus = pd.DataFrame(path[self.latency :], columns=["position", "velocity"])
        stimulus.insert(0, "time", self.step * np.arange(bins))
        return pd.DataFrame({"unit": cell, "time": self.step * (fired + 0.5)}), stimulus

    def exact(self, cells: Sequence[int]) -> dict[str, float]:
        """Return a group's bits about the `past` and the `future`, and its `share` of the bound."""
        modes = Oscillator(self.zeta).joint(self.step * (self.horizon + self.latency)).modes
        states = np.stack(np.meshgrid(GRID, GRID, indexing="ij"), axis=-1) @ modes.loadings.T
        chances = self._chances(states)[..., None, [*cells]]
        words = np.array([*product([False, True], repeat=len(cells))])
        prior = special.softmax(-(GRID**2) / 2)
        with_past = (
            np.where(words, chances, 1 - chances).prod(axis=-1) * np.outer(prior, prior)[..., None]
        )
        # In its own modes, the future is the present shrunk and blurred along each axis.
        first, second = (
            special.softmax(-((GRID - np.sqrt(r) * GRID[:, None]) ** 2) / (2 * (1 - r)), axis=1)
            for r in modes.predictable
        )
        with_future = np.einsum("abw,ac,bd->cdw", with_past, first, second, optimize=True)
        past, future = (
            mutual_information(each.reshape(-1, len(words))) for each in (with_past, with_future)
        )
        most = at_budget(Oscillator(self.zeta).joint(self.step * self.horizon).modes, past).i_future
        return {"past": past, "future": future, "share": future / float(most)}

    def _chances(self, states: Array) -> Array:
        modes, angles = (
            Oscillator(self.zeta).joint(self.step * self.horizon).modes,
            np.radians(self.angles),
        )
        drives = states @ modes.directions @ np.array([np.cos(angles), np.sin(angles)])
        return special.expit(self.gain * (drives - self.threshold))
