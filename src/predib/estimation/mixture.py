"""Information from a mixture of Gaussians, fitted to a few columns of past and future together.

Each sample's term is `ln p(past, future) - ln p(past) - ln p(future)` under the mixture. The number
of components doubles for as long as that explains held-out samples better.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from predib.information import Array

FIRST_COMPONENTS, MOST_COMPONENTS = 4, 64
MOST_STEPS, SETTLED = 40, 5e-4  # of expectation-maximisation; the gain, in nats, that ends it
# A doubling must gain this many nats a sample on held-out data: under 0.01 bits is not worth it.
WORTHWHILE = 0.005


@dataclass(frozen=True)
class Mixture:
    weights: Array
    means: Array
    covariances: Array

    def log_terms(self, moments: Array) -> Array:
        """Return each component's log density at each sample, given `_moments` of the samples."""
        precisions = np.linalg.inv(self.covariances)
        linear = (precisions @ self.means[..., None])[..., 0]
        constant = (
            np.log(self.weights)
            - (np.linalg.slogdet(self.covariances)[1] + (linear * self.means).sum(axis=1)) / 2
        )
        rows, columns = np.triu_indices(self.means.shape[1])
        quadratic = precisions[:, rows, columns] * np.where(rows == columns, -0.5, -1)
        return np.column_stack([constant, linear, quadratic]).astype(moments.dtype) @ moments

    def log_density(self, values: Array) -> Array:
        return _shares(self.log_terms(_moments(values, np.float64)))[1]

    def of(self, matrix: Array) -> Self:
        """Return the mixture of `values @ matrix`."""
        return type(self)(self.weights, self.means @ matrix, matrix.T @ self.covariances @ matrix)

    def split(self, random: np.random.Generator) -> Self:
        """Return twice the components: each one's halves differ in place and in width."""
        roots = np.linalg.cholesky(self.covariances)
        # Drawn twice through the root, a shift leans toward the component's long axes.
        turn = roots.mT @ roots @ random.standard_normal((*self.means.shape, 1))
        shift = 0.6 * (roots @ (turn / np.linalg.norm(turn, axis=1, keepdims=True)))
        rest = self.covariances - shift @ shift.mT
        means = np.r_[self.means + shift[..., 0], self.means - shift[..., 0]]
        return type(self)(np.tile(self.weights / 2, 2), means, np.r_[0.8 * rest, 1.2 * rest])


def pointwise(past: Array, future: Array, is_held_out: np.ndarray) -> tuple[Array, Array] | None:
    """Return each sample's term in nats, by the best mixture and by the one before it.

    Returns None if no mixture explains the held-out samples better than one Gaussian does.
    """
    both = np.hstack([past, future])
    both -= both.mean(axis=0)
    root = np.linalg.cholesky(both.T @ both / len(both))
    white, size = both @ np.linalg.inv(root).T, both.shape[1]
    learnt, held_out = _moments(white[~is_held_out]), _moments(white[is_held_out])
    random = np.random.default_rng(0)
    fits = [_fitted(Mixture(np.ones(1), np.zeros((1, size)), np.eye(size)[None]), learnt, 1)]
    best = _shares(fits[0].log_terms(held_out))[1].mean()
    start = fits[0].split(random).split(random)
    # A component needs three samples for each of its parameters.
    while len(start.weights) <= max(
        min(MOST_COMPONENTS, learnt.shape[1] / (3 * len(learnt))), FIRST_COMPONENTS
    ):
        fit = _fitted(start, learnt, MOST_STEPS)
        if (score := _shares(fit.log_terms(held_out))[1].mean()) < best + WORTHWHILE:
            break
        fits.append(fit)
        best, start = score, fit.split(random)
    if len(fits) == 1:
        return None

    def terms(fit: Mixture) -> Array:
        sides = np.hsplit(root.T, [past.shape[1]])
        alone = sum(fit.of(side).log_density(white @ side) for side in sides)
        return fit.log_density(white) - np.log(np.diag(root)).sum() - alone

    return terms(fits[-1]), terms(fits[-2])


def _moments(values: Array, dtype: type = np.float32) -> Array:
    """Return 1, the values and their products, by sample: all that a Gaussian sees of them."""
    rows, columns = np.triu_indices(values.shape[1])
    across: np.ndarray = np.ascontiguousarray(values.T, dtype)
    return np.vstack([np.ones((1, len(values)), dtype), across, across[rows] * across[columns]])


def _shares(log_terms: Array) -> tuple[Array, Array]:
    """Return each component's share of each sample, and the samples' log densities."""
    largest = log_terms.max(axis=0)
    log_terms -= largest
    shares = np.exp(np.maximum(log_terms, -30, out=log_terms), out=log_terms)  # no denormals
    total = shares.sum(axis=0)
    shares /= total
    return shares, largest + np.log(total)


def _fitted(mixture: Mixture, moments: Array, steps: int) -> Mixture:
    size, last = mixture.means.shape[1], -np.inf
    rows, columns = np.triu_indices(size)
    for step in range(steps):
        shares, log_density = _shares(mixture.log_terms(moments))
        # The first steps after a split gain little even where later ones gain much.
        if (score := log_density.mean()) < last + SETTLED and step > 8:
            break
        sums, last = (shares @ moments.T).astype(float), score
        counts = sums[:, 0] + 1e-6
        means, squares = sums[:, 1 : size + 1] / counts[:, None], np.empty((len(sums), size, size))
        squares[:, rows, columns] = squares[:, columns, rows] = sums[:, size + 1 :]
        scatter = squares - counts[:, None, None] * means[:, :, None] * means[:, None, :]
        # One sample's worth of the typical component keeps a small one from collapsing.
        typical = scatter.sum(axis=0) / counts.sum()
        covariances = (scatter + typical) / (counts + 1)[:, None, None] + 1e-4 * np.eye(size)
        mixture = Mixture(counts / counts.sum(), means, covariances)
    return mixture
