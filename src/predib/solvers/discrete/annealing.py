"""The best code at each beta: anneal down from a hard code, and try to escape at every stop."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from predib.information import Array
from predib.progress import progress
from predib.solvers.discrete.optimiser import Optimiser
from predib.solvers.discrete.partitions import Partitioner, Search
from predib.solvers.discrete.problem import Code, Problem
from predib.solvers.discrete.rivals import Rivals

HUGE_ENCODER = 2.5e6  # cells
# With few betas asked for, annealing starts this far above the highest, in strides of this ratio.
APPROACH, LONGEST_STRIDE = 4.0, 1.4


class Annealer:
    """Solves one problem under one limit on clusters."""

    def __init__(self, problem: Problem, clusters: int, tolerance: float, search: Search) -> None:
        self.problem, self.tolerance = problem, tolerance
        self.clusters = min(clusters, problem.states)
        self.unlimited = self.clusters == problem.states
        self.partitioner = Partitioner(problem, clusters, search)
        self.optimiser = Optimiser(self.partitioner, tolerance)

    @cached_property
    def hardest(self) -> Code:
        """The code at infinite beta."""
        return self.problem.hard_code(self.partitioner.best)

    def sweep(self, betas: Array) -> dict[float, Code]:
        """Return the best code found at each beta."""
        stops = self._stops(betas)
        codes = self._descend(stops)
        # Lopsided codes arise at low beta, and may still win where the descent had even ones.
        for beta in reversed(stops) if self.has_rivals else []:
            if (code := codes[beta]).is_soft and (rival := self._contested(code, beta)) is not code:
                codes[beta] = self.optimiser.escape(rival, beta)
        ends = {beta: self.problem.trivial for beta in betas if beta <= 1}
        return codes | ends | {beta: self.hardest for beta in betas if math.isinf(beta)}

    def _descend(self, stops: list[float]) -> dict[float, Code]:
        optimiser, is_large = self.optimiser, self.partitioner.is_large
        codes: dict[float, Code] = {}
        code, searched_at = self.hardest, math.inf
        for index, beta in enumerate(progress(stops, "annealing")):
            code = followed = optimiser.follow(code, beta)
            codes[beta] = self._kept(code)
            if is_large and beta > searched_at / 2:
                continue  # escapes are costly here, and are tried only each time beta halves
            code = found = optimiser.escape(self._contested(followed, beta), beta)
            codes[beta], searched_at = self._kept(code), beta
            if self.unlimited or code is followed:
                continue
            # A better arrangement may also be better at the betas already passed.
            for higher in reversed(stops[:index]):
                found = optimiser.relax(found.table, higher, codes[higher].objective(higher))
                if not optimiser.improves(found, codes[higher], higher):
                    break
                found = found if is_large else optimiser.escape(found, higher)
                codes[higher] = self._kept(found)
        return codes

    def solve(self, start: Code, beta: float) -> Code:
        """Return the best code found at `beta` from a start."""
        if beta <= 1 or self.clusters == 1:
            return self.problem.trivial
        followed = self.optimiser.follow(start, beta)
        return self.optimiser.escape(self._contested(followed, beta), beta)

    def gap(self, code: Code, beta: float) -> float:
        """Estimate how far the code is from the optimum over any number of clusters."""
        if not 1 < beta < math.inf or self.problem.states == 1:
            return 0.0
        return self.optimiser.proposer.gap(code, beta)

    @cached_property
    def has_rivals(self) -> bool:
        """Whether states in no order leave many optima, on a table small enough to search."""
        return (
            not self.unlimited and self.partitioner.restarts > 0 and not self.partitioner.is_ordered
        )

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals(self.partitioner, self.tolerance)

    def _contested(self, code: Code, beta: float) -> Code:
        """Return the best of a code and its rivals."""
        if not self.has_rivals or len(code) == 1:
            return code
        best = self._rivals.best_at(beta, code)
        return code if best is code else self.optimiser.relax(best.table, beta)

    def _kept(self, code: Code) -> Code:
        """Return the code as it is stored for the result: in single precision, if it is huge."""
        if self.problem.states * self.clusters < HUGE_ENCODER:
            return code
        return replace(code, encoder=code.encoder.astype(np.float32))

    def _stops(self, betas: Array) -> list[float]:
        """Return the betas to visit, falling. Among many optima, a slow approach does better."""
        stops = sorted({beta for beta in betas if 1 < beta < math.inf})
        if not stops or self.unlimited or self.partitioner.is_large or self.partitioner.is_ordered:
            return stops[::-1]
        filled = []
        for low, high in pairwise([*stops, APPROACH * stops[-1]] if len(stops) < 10 else stops):
            steps = min(math.ceil(math.log(high / low, LONGEST_STRIDE)), 6)
            filled += np.geomspace(low, high, steps + 1)[1:-1].tolist()
        return sorted(stops + filled, reverse=True)
