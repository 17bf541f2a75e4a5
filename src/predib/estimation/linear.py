"""The information that a Gaussian with the samples' covariance would have, less its bias."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from predib.errors import InputError
from predib.estimation.blocks import Blocks
from predib.estimation.intervals import Estimate, jackknifed_information
from predib.information import Array

RANK_TOLERANCE = 1e-10
FOLDS = 4


@dataclass(frozen=True)
class Linear:
    """Values are in nats. Modes are in order of their correlation."""

    value: float
    influence: Array  # of each block on the value
    bias: float
    blocks: Blocks
    correlations: Array  # as the samples show them
    past_directions: Array  # column by mode
    future_directions: Array
    folds: Array  # the sums of products in each fold of the blocks

    @property
    def estimate(self) -> Estimate:
        """Return the value and its interval in bits."""
        count, variance = self.blocks.edges[-1], self.blocks.variance(self.influence)
        freedom = self.past_directions.shape[1] * self.future_directions.shape[1]
        return jackknifed_information(
            self.value, self.bias, variance, freedom, count, self.blocks.units
        )

    @cached_property
    def predictable(self) -> Array:
        """Squared correlations freed of what fitting adds, and 0 for modes that noise could give.

        With `a` and `b` coordinates per sample, a true r shows as `(r + a (1 - r)) (r + b (1 - r))
        / r`, and noise reaches `(sqrt(a (1 - b)) + sqrt(b (1 - a)))^2` (Bao, Hu, Pan and Zhou
        2019).
        """
        rows, columns = self.past_directions.shape[1], self.future_directions.shape[1]
        count = self.blocks.edges[-1]
        # The bias tells how many independent samples there are, once it has enough terms to be
        # sure.
        count = (
            min(count, rows * columns / (2 * self.bias))
            if rows * columns > 50 and self.bias > 0
            else count
        )
        a, b = (min(size / count, 0.49) for size in (rows, columns))
        shown = self.correlations**2
        edge = (np.sqrt(a * (1 - b)) + np.sqrt(b * (1 - a))) ** 2
        middle = (shown - a - b + 2 * a * b) / 2
        true = (middle + np.sqrt((middle**2 - a * b * (1 - a) * (1 - b)).clip(0))) / (
            (1 - a) * (1 - b)
        )
        # The largest noise mode passes the edge by a share that falls as the size to the 2/3.
        return np.where(
            shown > edge * (1 + 2 / max(rows, columns) ** (2 / 3)), true.clip(0, shown), 0
        )

    @cached_property
    def held_out(self) -> Array:
        """Each mode's squared correlation in folds that its directions were not learnt from."""
        size, total = len(self.past_directions), self.folds.sum(axis=0)
        moments = np.zeros((3, len(self.correlations)))
        for fold in self.folds:
            x, correlations, y = canonical(_covariance(total - fold), size)
            count = min(len(correlations), len(self.correlations))
            x, y, unseen = x[:, :count], y[:, :count], _covariance(fold) * fold[-1, -1]
            moments[0, :count] += (x * (unseen[:size, size:] @ y)).sum(axis=0)
            moments[1, :count] += (x * (unseen[:size, :size] @ x)).sum(axis=0)
            moments[2, :count] += (y * (unseen[size:, size:] @ y)).sum(axis=0)
        return moments[0].clip(0) ** 2 / (moments[1] * moments[2] + 1e-300)


def linear_information(past: Array, future: Array, blocks: Blocks) -> Linear:
    """Return the estimate, with a jackknife over the blocks for its bias and variance."""
    size, shares = past.shape[1], blocks.sizes / blocks.edges[-1]
    centre = np.r_[past[:1000].mean(axis=0), future[:1000].mean(axis=0)]  # so no digits cancel
    sums, room = [], np.ones((len(centre) + 1, blocks.sizes.max()))
    for rows in blocks.slices:
        both = room[:, : rows.stop - rows.start]
        np.subtract(past[rows].T, centre[:size, None], out=both[:size])
        np.subtract(future[rows].T, centre[size:, None], out=both[size:-1])
        sums.append(both @ both.T)
    total = np.sum(sums, axis=0)
    whole = _covariance(total)
    past_directions, correlations, future_directions = canonical(whole, size)
    if len(correlations) and correlations[0] > 1 - 1e-12:
        raise InputError(
            "the past fixes part of the future exactly, so the information is infinite; leave out "
            "columns that are times, or that are computed from other rows"
        )
    # Duplicated and constant columns are left out, so that what remains has a determinant.
    kept = (
        _independent(whole[:size, :size], past_directions),
        size + _independent(whole[size:, size:], future_directions),
    )
    raw = -np.log1p(-(correlations**2)).sum() / 2
    changes = np.array(
        [_information(_covariance(total - own), *kept, raw) - raw for own in sums]
    ) * (1 - shares)
    bias = float(changes.sum())
    return Linear(
        raw - bias,
        bias * shares - changes,
        bias,
        blocks,
        correlations,
        past_directions,
        future_directions,
        np.array([np.sum(sums[fold::FOLDS], axis=0) for fold in range(FOLDS)]),
    )


def canonical(covariance: Array, size: int) -> tuple[Array, Array, Array]:
    """Return directions of the first `size` columns, their correlations, and those of the rest."""
    first, second = whitener(covariance[:size, :size]), whitener(covariance[size:, size:])
    left, correlations, right = np.linalg.svd(first.T @ covariance[:size, size:] @ second)
    return first @ left, correlations, second @ right.T


def whitener(covariance: Array) -> Array:
    """Return a matrix that takes the columns to uncorrelated ones of unit variance."""
    variances = np.diag(covariance)
    scale = 1 / np.sqrt(np.where(variances > 0, variances, np.inf))
    spreads, axes = np.linalg.eigh(covariance * scale * scale[:, None])
    kept = spreads > RANK_TOLERANCE * spreads[-1]
    return scale[:, None] * axes[:, kept] / np.sqrt(spreads[kept])


def pointwise(past: Array, future: Array) -> Array:
    """Return each sample's term in the Gaussian information of these samples."""
    terms = np.zeros(len(past))
    for sign, values in (1, np.hstack([past, future])), (-1, past), (-1, future):
        if values.shape[1]:
            values = values - values.mean(axis=0)
            covariance = values.T @ values / len(values)
            squares = ((values @ np.linalg.inv(covariance)) * values).sum(axis=1)
            terms -= sign * (squares + np.linalg.slogdet(covariance)[1]) / 2
    return terms


def _covariance(sums: Array) -> Array:
    moments = sums / sums[-1, -1]
    return moments[:-1, :-1] - np.outer(moments[-1, :-1], moments[-1, :-1])


def _independent(covariance: Array, whitening: Array) -> np.ndarray:
    if whitening.shape[1] == len(covariance):
        return np.arange(len(covariance))
    from scipy.linalg import qr  # slow to import, and needed only here

    loadings = whitening.T @ covariance / np.sqrt(np.diag(covariance) + 1e-300)
    return np.sort(qr(loadings, pivoting=True)[2][: whitening.shape[1]])


def _information(
    covariance: Array, past: np.ndarray, future: np.ndarray, otherwise: float
) -> float:
    order = np.r_[past, future]
    try:
        jointly = np.diag(np.linalg.cholesky(covariance[np.ix_(order, order)]))[len(past) :]
        alone = np.diag(np.linalg.cholesky(covariance[np.ix_(future, future)]))
    except np.linalg.LinAlgError:  # a column varies in this block alone
        return otherwise
    return float(np.log(alone / jointly).sum())
