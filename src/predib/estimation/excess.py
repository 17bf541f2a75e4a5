"""The information that normal scores hold beyond their linear part.

Each view of the columns can only lose information, so the best of a few is used. None is, unless it
finds an excess clear of its own noise; a Gaussian signal so keeps the precision of a Gaussian fit.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from predib.estimation import discrete, linear, mixture, views
from predib.estimation.blocks import Blocks
from predib.estimation.cells import cell_centres, cell_count, nearest
from predib.estimation.counting import of_series
from predib.estimation.offsets import centre
from predib.estimation.scores import normal_scores
from predib.information import Array

MOST_ROWS = 25_000  # the excess is then known to about 0.01 bits
MOST_COLUMNS = 10  # of both sides together, for a mixture
MOST_GROUPED = 128
# In nats, about 0.004 bits: a smaller departure from a Gaussian is not looked into.
NEGLIGIBLE = 0.003
COUNTED_TWICE = 0.05  # a linear part this far above a model of the same columns is not trusted


@dataclass(frozen=True)
class Excess:
    """In nats."""

    value: float = 0.0
    influence: Array | float = 0.0  # of each block on the value
    doubt: float = 0.0  # how much more a finer model might find
    is_lower_limit: bool = False
    is_modelled: bool = False
    noise: float = 0.0  # variance that the blocks do not show
    surplus: float = 0.0  # how much more of the linear part may be counted twice

    def __add__(self, other: Excess) -> Excess:
        return Excess(
            self.value + other.value,
            self.influence + other.influence,
            self.doubt + other.doubt,
            self.is_lower_limit or other.is_lower_limit,
            self.is_modelled or other.is_modelled,
            self.noise + other.noise,
            self.surplus + other.surplus,
        )


def excess(past: Array, future: Array, fit: linear.Linear) -> Excess:
    rows, blocks = fit.blocks.thinned(MOST_ROWS)
    past, future = past[rows], future[rows]
    found = [_of_all(past, future, blocks, fit)]
    if 2 < past.shape[1] + future.shape[1] <= MOST_GROUPED:
        groups = views.independent_groups(past, future, blocks.of_rows % 2 == 0)
        if groups and sum(map(len, groups[0])) < past.shape[1] + future.shape[1]:
            parts = (_of_all(past[:, rows], future[:, columns], blocks) for rows, columns in groups)
            apart = sum(parts, Excess())
            if found[0].value < -COUNTED_TWICE:  # then what the groups leave out may be no more
                within = (linear.pointwise(past[:, x], future[:, y]).mean() for x, y in groups)
                apart = replace(apart, value=apart.value + min(sum(within) - fit.value, 0))
            found.append(apart)
    return _best(found)


def _best(found: list[Excess]) -> Excess:
    """Return the greatest of those that a model beyond the Gaussian gave.

    It may be negative: the linear part counts twice what two columns say of one state.
    """
    return max(found, key=lambda each: (each.is_modelled, each.value, each.doubt))


def _of_all(past: Array, future: Array, blocks: Blocks, fit: linear.Linear | None = None) -> Excess:
    size = past.shape[1] + future.shape[1]
    if size == 2:
        return _of_few(past, future, blocks, linear.pointwise(past, future))
    fit = fit or linear.linear_information(past, future, blocks)
    if size > MOST_COLUMNS:
        return _of_many(past, future, blocks, fit)
    if fit.past_directions.shape[1] + fit.future_directions.shape[1] < size:  # some repeat
        return _of_all(past @ fit.past_directions, future @ fit.future_directions, blocks)
    whole = _of_few(past, future, blocks, linear.pointwise(past, future))
    if whole.value > 0 and min(past.shape[1], future.shape[1]) > 2:
        # In three dimensions and more, so many samples cannot resolve every bend.
        return replace(_best([whole, _of_many(past, future, blocks, fit)]), is_lower_limit=True)
    return whole


def _of_many(past: Array, future: Array, blocks: Blocks, fit: linear.Linear) -> Excess:
    x, y, x_radii, y_radii = views.telling_directions(past, future, fit)
    scale = _of_few(x_radii[:, :1], y_radii[:, :1], blocks, np.zeros(len(x)))
    best = replace(scale, is_modelled=scale.value > 0)
    if x.shape[1] and y.shape[1]:
        counted = linear.pointwise(x, y)
        alone = _of_few(normal_scores(x), normal_scores(y), blocks, counted)
        best = _best([best, alone])
        if best.value:
            together = _of_few(
                np.hstack([x, x_radii[:, 1:]]), np.hstack([y, y_radii[:, 1:]]), blocks, counted
            )
            # Where the linear part counts twice, a view of the radii alone cannot know it.
            best = _best([alone if alone.value < -COUNTED_TWICE else best, together])
        if alone.is_modelled and np.count_nonzero(fit.predictable) > x.shape[1]:
            seen = best.value + counted.mean()
            best = _of_states(past, future, blocks, fit, seen) or replace(
                best, surplus=max(fit.value - counted.mean(), 0) * (best.value < -COUNTED_TWICE)
            )
    return replace(best, is_lower_limit=best.is_lower_limit or best.value > 0)


def _of_states(
    past: Array, future: Array, blocks: Blocks, fit: linear.Linear, seen: float
) -> Excess | None:
    """Count the information between cells of the modes, if that leaves little that is linear.

    Then many modes all tell of one state. `seen` is what a view of the first few has shown.
    """
    count, cells, rests = np.count_nonzero(fit.predictable), [], []
    for values, directions in (past, fit.past_directions), (future, fit.future_directions):
        modes = values @ directions[:, :count]
        points = modes * fit.correlations[:count]
        cells.append(nearest(points, cell_centres(points, cell_count(len(modes)))))
        rests.append(centre(modes, cells[-1]))
    counted = of_series(cells[0], cells[1]).value
    if linear.linear_information(rests[0], rests[1], blocks).value > 0.1 * counted:
        return None
    influence = blocks.influence(discrete.pointwise(cells[0], cells[1])) - fit.influence
    return Excess(max(counted, seen) - fit.value, influence, is_lower_limit=True, is_modelled=True)


def _of_few(past: Array, future: Array, blocks: Blocks, counted: Array) -> Excess:
    """Return the excess over `counted`, each sample's term in what the linear part has of these."""
    block = blocks.of_rows
    if past.shape[1] + future.shape[1] == 2:
        if _looks_gaussian(past[:, 0], future[:, 0], block % 2 == 0):
            return _unmodelled(past, future, counted, blocks)
        from predib.estimation import neighbours  # Numba is slow to import

        terms, gain = neighbours.pointwise(past[:, 0], future[:, 0], block)
        found = _measured(terms, counted, blocks, abs(gain) / 2)
        if found.value < 0:  # one column cannot count twice
            return Excess()
        return replace(found, noise=neighbours.SHARED_NOISE / len(past))
    is_held_out = block % 4 == 1
    if not (fits := mixture.pointwise(past, future, is_held_out)):
        return _unmodelled(past, future, counted, blocks)
    # A fit scores too high on its own samples by as much as too low on others.
    weights = np.where(is_held_out, 0.5 / is_held_out.sum(), 0.5 / (~is_held_out).sum())
    doubt, modes = abs(weights @ (fits[0] - fits[1])), views.unbent(past, future, ~is_held_out)
    terms = (mixture.pointwise(*modes, is_held_out) or [linear.pointwise(*modes)])[0]
    return _best([_measured(each, counted, blocks, doubt, weights) for each in (fits[0], terms)])


def _unmodelled(past: Array, future: Array, counted: Array, blocks: Blocks) -> Excess:
    found = _measured(linear.pointwise(past, future), counted, blocks)
    return found if found.value > 0 else Excess()


def _measured(
    terms: Array, counted: Array, blocks: Blocks, doubt: float = 0, weights: Array | None = None
) -> Excess:
    weights = np.full(len(terms), 1 / len(terms)) if weights is None else weights
    value, influence = (
        float(weights @ (terms - counted)),
        blocks.influence(terms - counted, weights),
    )
    # A small excess needs three standard errors, since many views are tried on many signals.
    error = float(np.linalg.norm(influence))
    if abs(value) < max(min(3 * error, error + 0.05), NEGLIGIBLE):
        return Excess(doubt=max(value, 0), is_modelled=True)
    return Excess(value, influence, doubt, doubt > 0.05 * float(weights @ terms) + 0.03, True)


def _looks_gaussian(past: Array, future: Array, half: np.ndarray) -> bool:
    """Say whether the past and what it leaves of the future are independent and normal."""
    surprise = future - past * (past @ future) / (past @ past)
    surprise /= surprise.std()
    # Excess kurtosis costs a 48th of its square in nats, and rare outliers cost far more.
    if abs(np.mean((surprise * surprise) ** 2) - 3) > max(0.2, 4 * np.sqrt(24 / len(past))):
        return False
    across, up = special.ndtr(past), special.ndtr(surprise)
    for bins in 4, 24:
        cells = (across * bins).astype(np.intp).clip(max=bins - 1) * bins + (up * bins).astype(
            np.intp
        ).clip(max=bins - 1)
        first, second = (
            np.bincount(own, minlength=bins**2) * bins**2 / len(own) - 1
            for own in (cells[half], cells[~half])
        )
        # Half the chi-squared divergence, from two halves so that it has no bias; and its noise.
        if np.mean(first * second) / 2 > max(NEGLIGIBLE, 3 * bins / len(past)):
            return False
    return True
