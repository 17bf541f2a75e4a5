"""Rival codes, carried from beta to beta and bred, for tables with many local optima.

Between few clusters and all, the best code is often one large cluster and several small ones, and
no small change leads from one choice of those to another.
"""

import math

import numpy as np

from predib.information import Array, xlogx
from predib.solvers.discrete.iteration import response_at, settle
from predib.solvers.discrete.partitions import Partitioner, pairing
from predib.solvers.discrete.problem import Code

KEPT, SWEEPS = 14, 30
ROUGH = 20  # times the tolerance; only the winner is settled to the end
HARD = 0.985  # a code that holds this share of its entropy is served by the partitions' own search


class Rivals:
    def __init__(self, partitioner: Partitioner, tolerance: float) -> None:
        self.partitioner, self.problem = partitioner, partitioner.problem
        self.tolerance = ROUGH * tolerance
        self.codes = [*map(self.problem.hard_code, partitioner.population[:KEPT])]

    def best_at(self, beta: float, leader: Code) -> Code:
        """Bring the rivals to a beta, and add fresh ones and children. Return the best of all."""
        problem, partitioner, random = self.problem, self.partitioner, self.partitioner.random
        earlier, self.codes = self.codes, [leader]
        for code in earlier:
            self._admit(code.table, beta)
        is_soft = leader.i_past < HARD * -xlogx(leader.table.sum(axis=1)).sum()
        count = math.ceil(partitioner.restarts * (2 / 3 if is_soft else 1 / 9))
        for labels in partitioner.annealed(beta, count, SWEEPS):
            partitioner.reached[beta].append(self._admit(problem.pooled(labels), beta) / beta)
            for is_by_states in (False, True, False) if is_soft else ():
                first, second = (
                    self.codes[at] for at in random.permutation(len(self.codes))[[0, -1]]
                )
                self._admit(self._child(first, second, beta, is_by_states), beta)
        return self.codes[0]

    def _child(self, first: Code, second: Code, beta: float, is_by_states: bool) -> Array:
        """Return a table with each cluster from one parent or the other."""
        problem, partitioner = self.problem, self.partitioner
        if is_by_states:
            labels = first.encoder.argmax(axis=0), second.encoder.argmax(axis=0)
            return problem.pooled(partitioner.crossed(*labels, beta))
        own, other = pairing(first.encoder * problem.prior @ second.encoder.T)
        table, is_taken = first.table.copy(), partitioner.random.random(len(own)) < 0.5
        table[own[is_taken]] = second.table[other[is_taken]]
        return table

    def _admit(self, table: Array, beta: float) -> float:
        """Settle a start, keep it if it is new and among the best, and return its objective."""
        objectives = np.array([each.objective(beta) for each in self.codes])
        to_beat = objectives[-1] if len(self.codes) == KEPT else math.inf
        respond = response_at(self.problem, beta)
        code = settle(self.problem, table[table.any(axis=1)], respond, self.tolerance, to_beat)
        if np.abs(objectives - code.objective(beta)).min() > 3 * self.tolerance:
            self.codes.insert(int(np.searchsorted(objectives, code.objective(beta))), code)
            del self.codes[KEPT:]
        return code.objective(beta)
