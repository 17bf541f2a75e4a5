"""Products with p(future | past), in whichever storage is fastest for its pattern of zeros."""

import numpy as np

from predib.information import Array, Sparse

# Above this share of filled cells, dense products are the faster.
DENSE_SHARE = 0.1
ROWS_PER_BLOCK = 192


class Channel:
    """A sparse matrix, kept as dense blocks if its cells fill a band, as a slow chain's do."""

    def __init__(self, matrix: Sparse) -> None:
        self.pasts, self.futures = matrix.shape
        firsts = np.minimum.reduceat(matrix.indices, matrix.indptr[:-1])
        lasts = np.maximum.reduceat(matrix.indices, matrix.indptr[:-1])
        order = np.argsort(firsts + lasts, kind="stable")
        groups = np.split(order, range(ROWS_PER_BLOCK, self.pasts, ROWS_PER_BLOCK))
        spans = [(rows, slice(firsts[rows].min(), lasts[rows].max() + 1)) for rows in groups]
        area, whole = (
            sum(len(rows) * (at.stop - at.start) for rows, at in spans),
            np.prod(matrix.shape),
        )
        self.blocks = []
        if DENSE_SHARE * area < matrix.nnz and 2 * area < whole:
            self.blocks = [(rows, at, matrix[rows][:, at].toarray()) for rows, at in spans]
        elif DENSE_SHARE * whole < matrix.nnz:
            matrix = matrix.toarray()
        self.matrix = matrix

    def forward(self, by_past: Array) -> Array:
        """Return `by_past @ matrix`."""
        if not self.blocks:
            return np.ascontiguousarray(by_past @ self.matrix)
        result = np.zeros((*by_past.shape[:-1], self.futures))
        for rows, columns, block in self.blocks:
            result[..., columns] += by_past[..., rows] @ block
        return result

    def backward(self, by_future: Array) -> Array:
        """Return `by_future @ matrix.T`."""
        if not self.blocks:
            return np.ascontiguousarray(by_future @ self.matrix.T)
        result = np.empty((*by_future.shape[:-1], self.pasts))
        for rows, columns, block in self.blocks:
            result[..., rows] = by_future[..., columns] @ block.T
        return result
