"""What an encoder sees of a sample: normal scores, or the cell that a few features of them fall in.

Both are plain numbers, which an encoder carries as JSON so that it applies to new samples.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Self

import numpy as np
from scipy import special

from predib.errors import InputError
from predib.estimation import views
from predib.estimation.cells import cell_centres, nearest
from predib.estimation.linear import Linear, whitener
from predib.estimation.scores import is_normal, seam_of, unwrapped
from predib.information import Array, Indices

KNOTS = special.ndtr(np.linspace(-4, 4, 41))
FAR = np.array([-1e6, 1e6])  # the two knots of a column that is normal, and so only scaled
LEARNT_ROWS = 20_000


@dataclass(frozen=True)
class Features:
    seams: list  # by column, for angles
    knots: list  # by column: values, and their scores
    axes: list = field(default_factory=list)  # column by feature
    whitening: list = field(default_factory=list)  # if the radius is a feature too
    centres: list = field(default_factory=list)  # cell by feature

    @classmethod
    def of(cls, *samples: Array) -> Self:
        """Return the scores of these samples pooled. A column normal in each stays linear."""
        seams, knots = [], []
        thinned = (values[:: 1 + len(values) // (5 * LEARNT_ROWS)].T for values in samples)
        for parts in zip(*thinned, strict=True):
            seams.append(seam_of(column := np.concatenate(parts)))
            column, each = unwrapped(column, seams[-1]), (unwrapped(x, seams[-1]) for x in parts)
            if all(x.std() and is_normal((x - x.mean()) / x.std()) for x in each):
                knots.append([(column.mean() + column.std() * FAR).tolist(), FAR.tolist()])
                continue
            column = np.sort(column)
            places = np.unique(column[(KNOTS * len(column)).astype(int)])
            ranks = sum(np.searchsorted(column, places, side) for side in ("left", "right")) / 2
            knots.append([places.tolist(), special.ndtri(ranks / len(column)).tolist()])
        return cls(seams, knots)

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def scores(self, values: Array) -> Array:
        if values.shape[1] != len(self.knots):
            raise InputError(
                f"the encoder is for a past of {len(self.knots)} columns, not {values.shape[1]}"
            )
        columns = zip(values.T, self.seams, self.knots, strict=True)
        return np.array([np.interp(unwrapped(x, seam), *knots) for x, seam, knots in columns]).T

    def cells(self, values: Array) -> Indices:
        return nearest(self._features(values), np.array(self.centres))

    def with_cells(self, values: Array, axes: Array, by_radius: bool, count: int) -> Self:
        values = values[:: 1 + len(values) // LEARNT_ROWS]
        whitening = whitener(np.atleast_2d(np.cov(self.scores(values).T)))
        chosen = replace(
            self, axes=axes.tolist(), whitening=whitening.tolist() if by_radius else []
        )
        return replace(chosen, centres=cell_centres(chosen._features(values), count).tolist())

    def _features(self, values: Array) -> Array:
        scores = self.scores(values)
        points = scores @ np.array(self.axes)
        if not self.whitening:
            return points
        white = scores @ np.array(self.whitening)
        return np.c_[points, np.log((white**2).mean(axis=1) + 1e-9)]


def telling_axes(past: Array, future: Array, fit: Linear) -> list[tuple[Array, bool]]:
    """Return for each side's scores a few axes worth cutting into cells, and if its radius is."""
    sides, rows = (past, future), slice(None, None, 1 + len(past) // LEARNT_ROWS)
    if max(past.shape[1], future.shape[1]) <= views.MOST_DIRECTIONS:
        axes, radii = [np.eye(side.shape[1]) for side in sides], [side[rows, :0] for side in sides]
    else:
        found = views.telling_directions(past[rows], future[rows], fit)
        radii = [radius[:, :1] for radius in found[2:]]
        axes = [
            np.linalg.lstsq(side[rows] - side[rows].mean(axis=0), view)[0]
            for side, view in zip(sides, found, strict=False)
        ]
    x, y = (
        np.c_[side[rows] @ own, radius]
        for side, own, radius in zip(sides, axes, radii, strict=True)
    )
    groups = views.independent_groups(x, y, np.arange(len(x)) < len(x) // 2)
    chosen = []
    for at, (own, features) in enumerate(zip(axes, (x, y), strict=True)):
        tied = np.concatenate([group[at] for group in groups] or [np.arange(features.shape[1])])
        chosen.append((own[:, tied[tied < own.shape[1]]], bool((tied == own.shape[1]).any())))
    return chosen
