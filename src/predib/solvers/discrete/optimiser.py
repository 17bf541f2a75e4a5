"""The best code near a given one, at one beta: settle it, thin it, and try to escape from it."""

import math
from dataclasses import replace
from functools import cached_property

from predib.information import Array
from predib.solvers.discrete.coarse import Coarse, cells_along
from predib.solvers.discrete.iteration import response_at, settle
from predib.solvers.discrete.moves import thinned, without_redundancy
from predib.solvers.discrete.partitions import Partitioner
from predib.solvers.discrete.problem import Code
from predib.solvers.discrete.proposals import Proposer

MAX_ESCAPES = 20
FEWEST_CELLS, CELLS_PER_CLUSTER = 50, 10  # of a coarse table
# Boundaries between many states creep so slowly that only a tolerance this much finer sees it.
CREEPING = 30


class Optimiser:
    def __init__(self, partitioner: Partitioner, tolerance: float) -> None:
        self.partitioner, self.problem, self.tolerance = partitioner, partitioner.problem, tolerance
        self.proposer = Proposer(partitioner, tolerance)

    def follow(self, start: Code, beta: float) -> Code:
        """Carry a code to another beta, thinning it on the way.

        The more clusters there are, the more of a merge's cost the others win back in settling,
        and so the bolder the merges. Without them, near-copies linger and slow every step.
        """
        if len(start) <= 2:
            return self.relax(start.table, beta)
        problem, each = self.problem, self.tolerance * min(len(start), 100) / 25
        code = settle(problem, start.table, response_at(problem, beta), self.tolerance, max_steps=8)
        fewer = thinned(problem, code, beta, each, 15 * each)
        is_done = fewer is code and code.converged and code.objective(beta) < -self.tolerance
        return code if is_done else self.relax(fewer.table, beta)

    def relax(self, table: Array, beta: float, to_beat: float = math.inf) -> Code:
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

    def escape(self, code: Code, beta: float) -> Code:
        """Take any proposal that settles lower, until none does. If none did, return `code`."""
        if not self._may_escape(code, beta):
            respond = response_at(self.problem, beta)
            crept = settle(self.problem, code.table, respond, self.tolerance / CREEPING)
            return crept if self.improves(crept, code, beta) else code
        for _ in range(MAX_ESCAPES):
            to_beat = code.objective(beta) - self.tolerance
            trials = (
                self.relax(table, beta, to_beat) for table in self.proposer.starts(code, beta)
            )
            better = next((trial for trial in trials if self.improves(trial, code, beta)), None)
            if better is None:
                break
            code = better
        return code

    def improves(self, trial: Code, code: Code, beta: float) -> bool:
        return trial.objective(beta) < code.objective(beta) - self.tolerance

    def _may_escape(self, code: Code, beta: float) -> bool:
        """Most trials only find their way back to the code, which a coarse table shows as well.

        It cannot show a hard boundary that is one state out, unless states are too many to matter.
        """
        if not (code.is_soft or self.partitioner.is_large) or not self._scout:
            return True
        coarse, scout = self._scout
        likeness = scout.relax(coarse.table(code.table), beta)
        return scout.escape(likeness, beta) is not likeness

    @cached_property
    def _scout(self) -> tuple[Coarse, Optimiser] | None:
        """A coarse table and its optimiser, if the states lie along a line and are many."""
        problem, fine = self.problem, self.partitioner
        cells = FEWEST_CELLS + CELLS_PER_CLUSTER * fine.clusters
        if problem.states < 2 * cells or not fine.is_ordered:
            return None
        coarse = Coarse(problem, cells_along(problem.prior, cells), cells)
        partitioner = Partitioner(coarse.problem, fine.clusters, fine.search)
        return coarse, Optimiser(partitioner, self.tolerance)
