"""Starts from which iteration might reach a better optimum than a given code's."""

import math
from collections.abc import Iterator

import numpy as np

from predib.information import Array, Indices
from predib.solvers.discrete.iteration import response_at, settle
from predib.solvers.discrete.moves import Newcomers, merge_costs, merged, newcomers
from predib.solvers.discrete.partitions import Partitioner
from predib.solvers.discrete.problem import Code
from predib.solvers.discrete.sequential import ROUGH

SEEDS_IF_UNLIMITED, SEEDS_IF_LARGE = 48, 16


class Proposer:
    def __init__(self, partitioner: Partitioner, tolerance: float) -> None:
        self.partitioner, self.tolerance = partitioner, tolerance
        self._hardened: set[float] = set()  # on a large table, once at each beta is enough
        self.problem, self.clusters = partitioner.problem, partitioner.clusters
        self.unlimited = self.clusters == self.problem.states
        self.random = partitioner.random
        self._gaps: dict[tuple[float, float], float] = {}

    def starts(self, code: Code, beta: float) -> Iterator[Array]:
        """Yield tables p(code, future), the likeliest to help first."""
        free = self.clusters - len(code)
        if free and len(joining := self._newcomers(code, beta).distinct(free, self.tolerance / 4)):
            yield np.vstack([code.table, joining])
        if self.unlimited:
            return  # the problem is convex, so a code that no newcomer improves is the optimum
        seen = {_canonical(code.encoder.argmax(axis=0))}
        for labels in self._partitions(code, beta):
            if (key := _canonical(labels)) not in seen:
                seen.add(key)
                table = self.problem.pooled(labels)
                yield table[table.any(axis=1)]
        if not free and (self.clusters > 2 or not self.partitioner.is_ordered):
            yield from self._swaps(code, beta)

    def gap(self, code: Code, beta: float) -> float:
        """Return the newcomers' estimate of the gap, which the search has mostly made already."""
        key = beta, code.objective(beta)
        return self._gaps[key] if key in self._gaps else self._newcomers(code, beta).gap

    def _newcomers(self, code: Code, beta: float) -> Newcomers:
        seeds, spares = SEEDS_IF_UNLIMITED, code.table[:0]
        if not self.unlimited:
            seeds = SEEDS_IF_LARGE if self.partitioner.is_large else 2 * self.clusters + 4
            if len(code) < self.clusters:
                # Clusters that have merged away since the start may pay again at a small weight.
                spares = 0.1 * self.problem.pooled(self.partitioner.best)
        is_halved = not self.unlimited or 2 * len(code) <= seeds
        spares = spares[spares.any(axis=1)]
        found = newcomers(self.problem, code, beta, seeds, is_halved, self.random, spares)
        self._gaps[beta, code.objective(beta)] = found.gap
        return found

    def _partitions(self, code: Code, beta: float) -> Iterator[Indices]:
        """Yield partitions near the code and far from it: iteration cannot move a held state."""
        # A soft code keeps more clusters than a hard one would, so betas are stretched.
        partitioner, own = self.partitioner, code.encoder.argmax(axis=0)
        if partitioner.is_ordered:
            for stretch in 1, 2, math.inf:
                yield partitioner.contiguous(stretch * beta)
            yield from partitioner.broken_splits
            return
        if not partitioner.is_large:
            yield partitioner.refined(own, beta)
        elif beta not in self._hardened:
            self._hardened.add(beta)
            yield partitioner.refined(own, beta, ROUGH)

    def _swaps(self, code: Code, beta: float) -> Iterator[Array]:
        """Yield starts in which a newcomer joins and two other clusters merge to make room."""
        problem, partitioner = self.problem, self.partitioner
        count = 1 if partitioner.is_ordered else 1 + min(partitioner.restarts, 3)
        for newcomer in self._newcomers(code, beta).distinct(count, self.tolerance / 4):
            start = np.vstack([code.table, newcomer])
            grown = settle(problem, start, response_at(problem, beta), self.tolerance, max_steps=6)
            sources, targets, _ = merge_costs(problem, grown, beta)
            # Merging the newcomer itself would most often only undo the move.
            pairs = [sorted(pair) for pair in zip(sources, targets, strict=True)]
            others = [pair for pair in pairs if len(code) not in pair]
            distinct = [pair for index, pair in enumerate(others) if pair not in others[:index]]
            for source, target in distinct[: min(count, 2)] or pairs[:1]:
                yield merged(problem, grown, [source], [target]).table


def _canonical(labels: Indices) -> bytes:
    """Return a key that ignores how the clusters are numbered."""
    firsts = np.empty(labels.max() + 1, np.intp)
    firsts[labels[::-1]] = np.arange(len(labels))  # of repeated places, the last write stays
    return firsts[labels].tobytes()
