"""The best code at each beta: anneal down from a hard code, and try to escape at every stop."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from predib.information import Array
from predib.progress import progress
from predib.solvers.discrete.coarse import Coarse, cells_along
from predib.solvers.discrete.iteration import response_at, settle
from predib.solvers.discrete.moves import (
    thinned,
    without_redundancy,
)
from predib.solvers.discrete.partitions import Partitioner, Search
from predib.solvers.discrete.problem import Code, Problem
from predib.solvers.discrete.proposals import Proposer
from predib.solvers.discrete.rivals import Rivals, is_soft

MAX_ESCAPES = 20
# Past this many filled cells times clusters, escapes are tried only each time beta halves.
LARGE = 2e7
HUGE_ENCODER = 2.5e6  # cells
# With few betas asked for, annealing starts this far above the highest, in strides of this ratio.
APPROACH, LONGEST_STRIDE = 4.0, 1.4
FEWEST_CELLS, CELLS_PER_CLUSTER = 50, 10  # of a coarse table
CREEPING = 30


class Annealer:
    """Solves one problem under one limit on clusters."""

    def __init__(self, problem: Problem, clusters: int, tolerance: float, search: Search) -> None:
        self.problem, self.tolerance = problem, tolerance
        self.clusters = min(clusters, problem.states)
        self.unlimited = self.clusters == problem.states
        self.is_large = not self.unlimited and problem.sparse_channel.nnz * self.clusters > LARGE
        self.partitioner = Partitioner(problem, clusters, search)
        self.proposer = Proposer(self.partitioner, tolerance, self.is_large)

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
            if is_soft(code := codes[beta]) and (rival := self._contested(code, beta)) is not code:
                codes[beta] = self._escape(rival, beta)
        ends = {beta: self.problem.trivial for beta in betas if beta <= 1}
        return codes | ends | {beta: self.hardest for beta in betas if math.isinf(beta)}

    def _descend(self, stops: list[float]) -> dict[float, Code]:
        codes: dict[float, Code] = {}
        code, searched_at = self.hardest, math.inf
        for index, beta in enumerate(progress(stops, "annealing")):
            code = followed = self._follow(code, beta)
            codes[beta] = self._kept(code)
            if self.is_large and beta > searched_at / 2:
                continue
            code = found = self._escape(self._contested(followed, beta), beta)
            codes[beta], searched_at = self._kept(code), beta
            if self.unlimited or code is followed:
                continue
            # A better arrangement may also be better at the betas already passed.
            for higher in reversed(stops[:index]):
                found = self._relax(found.table, higher, codes[higher].objective(higher))
                if not self._improves(found, codes[higher], higher):
                    break
                found = found if self.is_large else self._escape(found, higher)
                codes[higher] = self._kept(found)
        return codes

    def solve(self, start: Code, beta: float) -> Code:
        """Return the best code found at `beta` from a start."""
        if beta <= 1 or self.clusters == 1:
            return self.problem.trivial
        return self._escape(self._contested(self._follow(start, beta), beta), beta)

    def gap(self, code: Code, beta: float) -> float:
        """Estimate how far the code is from the optimum over any number of clusters."""
        if not 1 < beta < math.inf or self.problem.states == 1:
            return 0.0
        return self.proposer.gap(code, beta)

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
        return code if best is code else self._relax(best.table, beta)

    def _kept(self, code: Code) -> Code:
        """Return the code as it is stored for the result: in single precision, if it is huge."""
        if self.problem.states * self.clusters < HUGE_ENCODER:
            return code
        return replace(code, encoder=code.encoder.astype(np.float32))

    def _stops(self, betas: Array) -> list[float]:
        """Return the betas to visit, falling. Among many optima, a slow approach does better."""
        stops = sorted({beta for beta in betas if 1 < beta < math.inf})
        if not stops or self.unlimited or self.is_large or self.partitioner.is_ordered:
            return stops[::-1]
        filled = []
        for low, high in pairwise([*stops, APPROACH * stops[-1]] if len(stops) < 10 else stops):
            steps = min(math.ceil(math.log(high / low, LONGEST_STRIDE)), 6)
            filled += np.geomspace(low, high, steps + 1)[1:-1].tolist()
        return sorted(stops + filled, reverse=True)

    @cached_property
    def _scout(self) -> tuple[Coarse, Annealer] | None:
        """An annealer on a coarse table, if the states lie along a line and are many."""
        cells = FEWEST_CELLS + CELLS_PER_CLUSTER * self.clusters
        if self.unlimited or self.problem.states < 2 * cells or not self.partitioner.is_ordered:
            return None
        coarse = Coarse(self.problem, cells_along(self.problem.prior, cells), cells)
        return coarse, Annealer(
            coarse.problem, self.clusters, self.tolerance, self.partitioner.search
        )

    def _may_escape(self, code: Code, beta: float) -> bool:
        """Most trials only find their way back to the code, which a coarse table shows as well."""
        if not self._scout:
            return True
        coarse, scout = self._scout
        likeness = scout._relax(coarse.table(code.table), beta)
        return scout._escape(likeness, beta) is not likeness

    def _escape(self, code: Code, beta: float) -> Code:
        if not self._may_escape(code, beta):
            # Boundaries between many states creep so slowly that they seem settled too soon.
            respond = response_at(self.problem, beta)
            crept = settle(self.problem, code.table, respond, self.tolerance / CREEPING)
            return crept if self._improves(crept, code, beta) else code
        for _ in range(MAX_ESCAPES):
            to_beat = code.objective(beta) - self.tolerance
            trials = (
                self._relax(table, beta, to_beat) for table in self.proposer.starts(code, beta)
            )
            better = next((trial for trial in trials if self._improves(trial, code, beta)), None)
            if better is None:
                break
            code = better
        return code

    def _improves(self, trial: Code, code: Code, beta: float) -> bool:
        return trial.objective(beta) < code.objective(beta) - self.tolerance

    def _follow(self, start: Code, beta: float) -> Code:
        """Carry a code to another beta, thinning it on the way.

        The more clusters there are, the more of a merge's cost the others win back in settling,
        and so the bolder the merges. Without them, near-copies linger and slow every step.
        """
        if len(start) <= 2:
            return self._relax(start.table, beta)
        problem, each = self.problem, self.tolerance * min(len(start), 100) / 25
        code = settle(problem, start.table, response_at(problem, beta), self.tolerance, max_steps=8)
        fewer = thinned(problem, code, beta, each, 15 * each)
        is_done = fewer is code and code.converged and code.objective(beta) < -self.tolerance
        return code if is_done else self._relax(fewer.table, beta)

    def _relax(self, table: Array, beta: float, to_beat: float = math.inf) -> Code:
        """Settle, merging clusters that have become one."""
        problem, respond = self.problem, response_at(self.problem, beta)
        code = settle(problem, table, respond, self.tolerance, to_beat)
        if code.objective(beta) > to_beat:
            return code
        if code.objective(beta) > -self.tolerance / 10:
            return problem.trivial
        fewer = without_redundancy(problem, code, beta, self.tolerance / 10)
        if len(fewer) == len(code):
            return code
        # The merges cost next to nothing, so two steps make the encoder self-consistent again.
        fewer = settle(problem, fewer.table, respond, self.tolerance, max_steps=2)
        return replace(fewer, converged=code.converged)
