"""What in a stretch of the stimulus tells most about a cell's spikes, as one number for each bin.

A drive is a sum of features of the stimulus at chosen lags. Terms are added one at a time while
they stand above noise. Each bin's drive is learnt from the other folds, so choosing creates no
information.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import fft, linalg

from predib.compiled import compiled
from predib.information import Array, Indices

FOLDS, MOST_TERMS = 4, 40
BEYOND_CHANCE = 5  # of a chi-squared, above twice the logarithm of their number: 1 time in 60


@dataclass(frozen=True)
class Dictionary:
    """Features with mean 0 and variance 1, which are 0 where there is no stimulus."""

    features: np.ndarray  # bin by feature
    linear: int  # so many come first that are linear in the stimulus's normal scores
    lags: Indices  # all that are searched, in a row; negative ones are in the past
    fold: np.ndarray  # of each bin, or -1 if it is not used

    @cached_property
    def _padded(self) -> np.ndarray:
        return np.pad(self.features, ((-self.lags[0], self.lags[-1]), (0, 0)))

    @cached_property
    def _by_feature(self) -> np.ndarray:
        return np.ascontiguousarray(self._padded.T)

    @cached_property
    def _correlations(self) -> Array:
        """The correlation of feature a with feature b so many bins later, by a, shift and b."""
        reach, size = len(self.lags), fft.next_fast_len(len(self.features) + len(self.lags), True)
        spectra = fft.rfft(self.features.T.astype(float), size)
        found = np.zeros((len(spectra), 2 * reach + 1, len(spectra)))
        for at, own in enumerate(spectra):
            found[at, :, at:] = fft.irfft(own.conj() * spectra[at:], size)[
                :, np.arange(-reach, reach + 1)
            ].T
            found[at:, :, at] = found[at, ::-1, at:].T
        return found / found[:, reach].diagonal().max()

    @cached_property
    def _everywhere(self) -> Array:
        return self._sums(self.fold >= 0)

    def covariances(self, counts: np.ndarray) -> tuple[Array, Array, float]:
        """Return the sums of counts times features by fold, lag and feature, about their means.

        Also return each fold's bins, and the counts' variance. A negative count was not observed.
        """
        is_used = (counts >= 0) & (self.fold >= 0)
        sizes = np.bincount(self.fold[is_used], minlength=FOLDS).astype(float)
        observed = self._everywhere - self._sums(counts < 0)
        sums = self._sums(counts) - counts[is_used].mean() * observed
        return sums, sizes, float(counts[is_used].var())

    def drives(self, sums: Array, sizes: Array, variance: float, lags: slice) -> np.ndarray:
        """Return a linear drive and, if other features add to it, the whole one."""
        own, noise = sums[:, lags], float(np.median(_noises(sums, sizes, variance)))
        drives = np.zeros((2, len(self.features)), np.float32)
        is_richer = False
        for fold in range(FOLDS):
            bins = max(sizes.sum() - sizes[fold], 1)
            fits = self._chosen((own.sum(axis=0) - own[fold]) / bins, noise / bins)
            is_richer |= len(fits[1][0]) > len(fits[0][0])
            for (terms, weights), drive in zip(fits, drives, strict=True):
                ages, features = np.divmod(terms, own.shape[2])
                starts = ages + lags.indices(len(self.lags))[0]
                _add_terms(
                    self._by_feature, features, starts, weights, self._stretches[fold], drive
                )
        return drives[: 1 + is_richer]

    def stands_out(self, sums: Array, sizes: Array, variance: float, lags: slice) -> bool:
        """Say whether any one term is beyond what the best of so many would be by chance."""
        squares = sums[:, lags].sum(axis=0) ** 2 / sizes.sum() / _noises(sums, sizes, variance)
        return bool(squares.max() > 2 * np.log(squares.size) + BEYOND_CHANCE)

    @cached_property
    def _stretches(self) -> list[Indices]:
        changes = (np.diff(np.r_[False, self.fold == fold, False]) for fold in range(FOLDS))
        return [np.flatnonzero(each).reshape(-1, 2) for each in changes]

    def _sums(self, weights: np.ndarray) -> Array:
        bins = np.flatnonzero((weights > 0) & (self.fold >= 0))
        sums = np.zeros((FOLDS, len(self.lags) * self.features.shape[1]))
        starts = bins * self.features.shape[1]
        _add_windows(
            self._padded.ravel(), starts, weights[bins].astype(np.float32), self.fold[bins], sums
        )
        return sums.reshape(FOLDS, len(self.lags), -1)

    def _chosen(self, covariances: Array, noise: float) -> list[tuple[Indices, Array]]:
        """Return terms and weights by forward selection: among linear features, and then all."""
        ages, width = covariances.shape
        left, spare = covariances.ravel().copy(), np.ones(covariances.size)
        # The largest of so many chi-squareds seldom passes twice the logarithm of their number.
        least = noise * (2 * np.log(covariances.size) + 2)
        axes, terms, shares, fits = np.empty((MOST_TERMS, len(left))), list[Any](), [], []
        for is_open in np.arange(len(left)) % width < (self.linear or width), True:
            while len(terms) < MOST_TERMS:
                gains = is_open * (spare > 1e-7) * left**2 / np.maximum(spare, 1e-7)
                if gains[best := gains.argmax()] <= least * bool(terms):
                    break
                age, feature = divmod(best, width)
                start, known = len(self.lags) - age, axes[: len(terms)]
                axis = (
                    self._correlations[feature, start : start + ages].ravel()
                    - known[:, best] @ known
                )
                axes[len(terms)] = axis = axis / np.sqrt(spare[best])
                shares.append(left[best] / np.sqrt(spare[best]))
                left, spare = left - shares[-1] * axis, spare - axis**2
                terms.append(best)
            weights = linalg.solve_triangular(axes[: len(terms), terms], shares, check_finite=False)
            fits.append((np.array(terms, np.intp), weights / (np.linalg.norm(shares) or 1)))
        return fits


def _noises(sums: Array, sizes: Array, variance: float) -> Array:
    """Return by feature the variance of a sum for each bin in it, which bursts and drifts raise."""
    means = sums / np.maximum(sizes, 1)[:, None, None]
    scatter = np.tensordot(sizes, (means - sums.sum(axis=0) / sizes.sum()) ** 2, 1)
    return np.maximum(
        scatter.mean(axis=0) / max(int(np.count_nonzero(sizes)) - 1, 1), variance + 1e-12
    )


@compiled
def _add_windows(
    flat: np.ndarray, starts: Indices, weights: np.ndarray, fold: np.ndarray, sums: Array
) -> None:
    for at in range(len(starts)):
        window, total, weight = (
            flat[starts[at] : starts[at] + sums.shape[1]],
            sums[fold[at]],
            weights[at],
        )
        for place in range(len(total)):
            total[place] += weight * window[place]


@compiled
def _add_terms(
    by_feature: np.ndarray,
    features: Indices,
    shifts: Indices,
    weights: Array,
    stretches: Indices,
    drive: np.ndarray,
) -> None:
    for start, stop in stretches:
        into = drive[start:stop]
        for term in range(len(features)):
            values = by_feature[features[term], start + shifts[term] : stop + shifts[term]]
            weight = np.float32(weights[term])
            for at in range(len(into)):
                into[at] += weight * values[at]
