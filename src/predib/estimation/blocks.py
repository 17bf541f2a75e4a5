"""Stretches of samples that are nearly independent of each other, and what intervals resample."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from typing import Self

import numpy as np

from predib.estimation.intervals import BLOCKS
from predib.information import Array, Indices

# Tracks are resampled once there are, allowing for unequal lengths, more than two.
FEWEST_TRACKS = 2.5


@dataclass(frozen=True)
class Blocks:
    """Block b is the rows from `edges[b]` to `edges[b + 1]`, and lies within `unit[b]`."""

    edges: Indices
    unit: Indices

    @classmethod
    def of(cls, count: int, track: Indices | None = None) -> Self:
        """Cut rows that are in order of track. The units are the tracks, or else the blocks."""
        even = count * np.arange(BLOCKS + 1) // BLOCKS
        borders = (
            np.array([0, count])
            if track is None
            else np.r_[0, np.flatnonzero(np.diff(track)) + 1, count]
        )
        sizes = np.diff(borders).astype(float)
        if count**2 < FEWEST_TRACKS * (sizes @ sizes):
            return cls(even, np.arange(BLOCKS))
        # Short tracks are gathered into units of about a twentieth, and long ones cut into blocks.
        units = (
            borders if len(sizes) <= BLOCKS else np.unique(borders[np.searchsorted(borders, even)])
        )
        pieces = math.ceil(BLOCKS / (len(units) - 1))
        edges = np.unique(np.linspace(units[:-1], units[1:], pieces + 1).astype(np.intp))
        return cls(edges, np.searchsorted(units, edges[:-1], "right") - 1)

    def __len__(self) -> int:
        return len(self.unit)

    @property
    def sizes(self) -> Indices:
        return np.diff(self.edges)

    @property
    def slices(self) -> list[slice]:
        return [*starmap(slice, pairwise(self.edges))]

    @cached_property
    def of_rows(self) -> Indices:
        return np.repeat(np.arange(len(self)), self.sizes)

    @property
    def units(self) -> float:
        """The number of units, less where some are much larger than others."""
        sizes = np.bincount(self.unit, self.sizes)
        return float(sizes.sum() ** 2 / (sizes @ sizes))

    def thinned(self, most: int) -> tuple[slice, Self]:
        """Return every so many rows, and their blocks."""
        stride = math.ceil(self.edges[-1] / most)
        return slice(None, None, stride), type(self)(-(-self.edges // stride), self.unit)

    def influence(self, terms: Array, weights: Array | None = None) -> Array:
        """Return how far each block moves the mean of these terms. Any weights sum to 1."""
        weights = np.full(len(terms), 1 / len(terms)) if weights is None else weights
        return np.bincount(self.of_rows, weights * (terms - weights @ terms), len(self))

    def variance(self, influence: Array) -> float:
        by_unit = np.bincount(self.unit, influence)
        return float(by_unit @ by_unit) * self.units / (self.units - 1)
