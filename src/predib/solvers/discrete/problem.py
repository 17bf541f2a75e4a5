"""A joint reduced to what the solver needs, and a code on it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from predib.checks import require_within
from predib.information import Array, Indices, Sparse, xlogx
from predib.joint.discrete import DiscreteJoint
from predib.solvers.discrete.channel import Channel
from predib.solvers.discrete.elementary import xlogx_sums
from predib.solvers.discrete.ordering import in_own_order

# Conditional probabilities below this cannot move a result, but can be slow denormal numbers.
NEGLIGIBLE = 1e-20
FAINT = 0.15  # of both the average cell in the same row, and the upper quartile of all cells
MAX_CODE_CELLS = 5e7
MAX_STEP_WORK = 2e10
MAX_RESULT_CELLS = 5e8


@dataclass(frozen=True)
class Code:
    """An encoder, with what follows from it."""

    encoder: Array  # p(code | past), code by past
    table: Array  # p(code, future)
    i_past: float
    i_future: float
    converged: bool = True

    def __len__(self) -> int:
        return len(self.table)

    def objective(self, beta: float) -> float:
        return self.i_past - beta * self.i_future

    @property
    def capacity(self) -> float:
        """H(code), the most that clusters of these weights can hold."""
        return -xlogx(self.table.sum(axis=1)).sum()

    @property
    def is_soft(self) -> bool:
        """Whether the encoder is far from a partition."""
        return bool(self.i_past < 0.985 * self.capacity)


class Problem:
    """A joint without empty rows or columns, in which states that predict alike are one state.

    `tolerance` is the error in bits that the steps of an iteration may have.
    """

    def __init__(self, joint: DiscreteJoint, pool: bool = True, tolerance: float = 0) -> None:
        self.joint = joint
        table = sparse.csr_array(joint.table)
        occurring, columns = np.flatnonzero(joint.prior > 0), np.flatnonzero(table.sum(axis=0) > 0)
        channel = table[occurring][:, columns]
        channel.data /= np.repeat(joint.prior[occurring], np.diff(channel.indptr))
        channel.data[channel.data < NEGLIGIBLE] = 0
        channel.eliminate_zeros()
        channel, row_order, column_order = in_own_order(channel, joint.prior[occurring])
        self.occurring, self.columns = occurring[row_order], columns[column_order]
        every = np.arange(len(self.occurring))
        self.state_of: Indices
        self.state_of, firsts = _equal_rows(channel) if pool else (every, every)
        self.prior: Array = np.bincount(self.state_of, joint.prior[self.occurring])
        self.sparse_channel: Sparse = channel[firsts]  # p(future | past)
        self.channel = self._exact = Channel(self.sparse_channel)
        if self._exact.is_sparse and self._suits_single_precision(tolerance):
            self.channel = Channel(self.sparse_channel.astype(np.float32))
        self.marginal = self.prior @ self.sparse_channel
        self.future_entropy = float(-xlogx(self.marginal).sum())
        self.states, self.ones = len(self.prior), np.ones(len(self.marginal))

    def _suits_single_precision(self, tolerance: float) -> bool:
        """It halves the time of a large product, whose rounding averages out far below 1e-6."""
        cells = self.sparse_channel.data
        cannot_underflow = cells.min() * self.prior.min() > 1e-14
        return len(cells) > 1e5 and tolerance >= 1e-6 and cannot_underflow

    def require_room(self, codes: int, points: int = 1) -> None:
        """Refuse, before any work, a solve that would not fit in memory or end in useful time."""
        cells, remedy = sum(self.joint.table.shape) * codes, "set a smaller `clusters`"
        require_within("(pasts + futures) x codes", cells, MAX_CODE_CELLS, remedy)
        require_within(
            "filled cells x codes", self.sparse_channel.nnz * codes, MAX_STEP_WORK, remedy
        )
        remedy += ", or ask for fewer points"
        require_within(
            "points x (pasts + futures) x codes", points * cells, MAX_RESULT_CELLS, remedy
        )

    @cached_property
    def trivial(self) -> Code:
        """The code that remembers nothing."""
        return Code(np.ones((1, self.states)), self.marginal[None], 0.0, 0.0)

    @cached_property
    def row_entropy(self) -> Array:
        """H(future | past = x)."""
        channel = self.sparse_channel
        return -np.add.reduceat(xlogx(channel.data), channel.indptr[:-1])

    @cached_property
    def outline(self) -> Sparse:
        """The channel without its faint cells, which hold little of it and may be most of them."""
        channel = self.sparse_channel.copy()
        filled = np.diff(channel.indptr)
        usual = np.minimum(1 / np.repeat(filled, filled), np.quantile(channel.data, 0.75))
        channel.data[channel.data < FAINT * usual] = 0
        channel.eliminate_zeros()
        return sparse.diags_array(1 / channel.sum(axis=1)) @ channel

    def push(self, encoder: Array) -> Array:
        """Return p(code, future)."""
        table = self.channel.forward(encoder, self.prior)
        return np.abs(table, out=table)  # a factored channel can round a tiny cell below 0

    def pooled(self, labels: Indices) -> Array:
        """Return p(label, future)."""
        channel, futures = self.sparse_channel, len(self.marginal)
        filled = np.diff(channel.indptr)
        cells = np.repeat(labels * futures, filled) + channel.indices
        masses = np.repeat(self.prior, filled) * channel.data
        return np.bincount(cells, masses, (labels.max() + 1) * futures).reshape(-1, futures)

    def worth(self, labels: Indices, beta: float = math.inf) -> float:
        """Return a partition's `I(code; future) - H(code) / beta`, less H(future)."""
        table = self.pooled(labels)
        return xlogx_sums(table, self.ones).sum() - (1 - 1 / beta) * xlogx(table.sum(axis=1)).sum()

    def fit(self, log_decoder: Array) -> Array:
        """Return each state's expected log-probability of the future under each decoder."""
        return self.channel.backward(log_decoder)

    def code(self, encoder: Array, table: Array | None = None, converged: bool = True) -> Code:
        """Return the code with this encoder, scored in double precision."""
        if len(encoder) == 1:
            return self.trivial
        if table is None or self.channel is not self._exact:
            table = np.abs(self._exact.forward(encoder, self.prior))
        past, future = self.terms(encoder, table)
        return Code(encoder, table, past.sum(), future.sum() + self.future_entropy, converged)

    def hard_code(self, labels: Indices) -> Code:
        """Return the code that sends each state to its label."""
        return self.code((np.unique(labels)[:, None] == labels).astype(float))

    def terms(self, encoder: Array, table: Array) -> tuple[Array, Array]:
        """Return each cluster's term in `i_past`, and in `i_future` less H(future)."""
        own = xlogx(table.sum(axis=1))
        return xlogx_sums(encoder, self.prior) - own, xlogx_sums(table, self.ones) - own


def overlaps(table: Array) -> Array:
    """Return how alike the predictions of each two rows are: 1 less squared Hellinger distance."""
    roots = np.sqrt(table / table.sum(axis=1, keepdims=True))
    return roots @ roots.T


def _equal_rows(channel: Sparse) -> tuple[Indices, Indices]:
    """Return each row's group and each group's first row, with groups in the order of the rows."""
    # Rows are equal to rounding exactly when three random projections of them are.
    projections = channel @ np.random.default_rng(0).standard_normal((channel.shape[1], 3))
    order = np.argsort(projections[:, 0], kind="stable")
    starts = np.r_[True, np.abs(np.diff(projections[order], axis=0)).max(axis=1) > 1e-13]
    first_equal = np.empty_like(order)
    first_equal[order] = np.minimum.reduceat(order, np.flatnonzero(starts))[starts.cumsum() - 1]
    firsts, groups = np.unique(first_equal, return_inverse=True)
    return groups, firsts
