"""Products with p(future | past), in whichever storage is fastest for its pattern of zeros."""

from functools import reduce

import numpy as np

from predib.information import Array, Indices, Sparse

# Above this share of filled cells, dense products are the faster.
DENSE_SHARE = 0.1
ROWS_PER_BLOCK = 192
# Smooth rows are mixtures of a few shapes. These are sought among so many random mixtures of a
# block's columns, and are trusted if a few mixtures are left that add nothing at this precision.
MIXTURES, SPARE_MIXTURES, PRECISION = 80, 5, 1e-12


class Channel:
    """A matrix kept sparse, dense, or as blocks of rows if those lie in a band or are smooth."""

    def __init__(self, matrix: Sparse) -> None:
        self.pasts, self.futures = matrix.shape
        spans = _spans(matrix)
        area = sum(ROWS_PER_BLOCK * (columns.stop - columns.start) for _, columns in spans)
        whole = self.pasts * self.futures
        is_banded = DENSE_SHARE * area < matrix.nnz and 2 * area < whole
        is_dense = DENSE_SHARE * whole < matrix.nnz
        is_smooth = is_dense and len(spans) > 2 and len(_factors(matrix[spans[0][0]])) > 1
        self.blocks = [
            (rows, columns, _factors(matrix[rows][:, columns]))
            for rows, columns in (spans if is_banded or is_smooth else [])
        ]
        self.matrix = matrix.toarray() if is_dense and not self.blocks else matrix
        self.is_sparse = not (is_dense or self.blocks)

    def rows(self, pasts: Indices) -> Array:
        rows = self.matrix[pasts]
        return rows if isinstance(rows, np.ndarray) else rows.toarray()

    def forward(self, by_past: Array, prior: Array) -> Array:
        """Return `by_past * prior @ matrix`."""
        if self.is_sparse:
            weighted = np.empty(by_past.shape[::-1], self.matrix.dtype)
            np.multiply(by_past.T, prior[:, None], out=weighted, casting="same_kind")
            return (self.matrix.T @ weighted).T.astype(float, order="C")
        by_past = by_past * prior
        if not self.blocks:
            return by_past @ self.matrix
        result = np.zeros((len(by_past), self.futures))
        for rows, columns, factors in self.blocks:
            result[:, columns] += reduce(np.matmul, factors, by_past[:, rows])
        return result

    def backward(self, by_future: Array) -> Array:
        """Return `by_future @ matrix.T`."""
        if self.is_sparse:
            by_past = self.matrix @ by_future.T.astype(self.matrix.dtype, order="C")
            return by_past.T.astype(float, order="C")
        if not self.blocks:
            return by_future @ self.matrix.T
        result = np.empty((len(by_future), self.pasts))
        for rows, columns, factors in self.blocks:
            result[:, rows] = reduce(
                np.matmul, [each.T for each in factors[::-1]], by_future[:, columns]
            )
        return result


def _spans(matrix: Sparse) -> list[tuple[slice, slice]]:
    """Return runs of rows, each with the columns that it fills."""
    runs = [slice(at, at + ROWS_PER_BLOCK) for at in range(0, matrix.shape[0], ROWS_PER_BLOCK)]
    filled = (matrix[rows].indices for rows in runs)
    return [(rows, slice(at.min(), at.max() + 1)) for rows, at in zip(runs, filled, strict=True)]


def _factors(rows: Sparse) -> list[Array]:
    """Return dense matrices whose product is the rows: two thin ones if they are smooth."""
    block = rows.toarray()
    mixtures = block @ np.random.default_rng(0).standard_normal((block.shape[1], MIXTURES))
    shapes, sizes, _ = np.linalg.svd(mixtures, full_matrices=False)
    shapes = np.ascontiguousarray(shapes[:, sizes > PRECISION * sizes[0]])
    rank = shapes.shape[1]
    is_thin = rank < MIXTURES - SPARE_MIXTURES and rank * sum(block.shape) < block.size
    return [shapes, shapes.T @ block] if is_thin else [block]
