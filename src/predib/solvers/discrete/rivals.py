"""Rival codes, carried from beta to beta and bred, for tables with many local optima.

Between few clusters and all, the best code is often one large cluster and several small ones, and
no small change leads from one choice of those to another.
"""

import math

import numpy as np

from predib.information import Array
from predib.solvers.discrete.iteration import response_at, settle
from predib.solvers.discrete.partitions import Partitioner
from predib.solvers.discrete.problem import Code

KEPT, SWEEPS = 8, 30
# At each beta, for each of the hard partition's starts; a soft code gets three times as many.
STARTS, CHILDREN, SOFT_FACTOR = 1 / 10, 0.45, 3
ROUGH = 8  # times the tolerance; only the winner is settled to the end


class Rivals:
    def __init__(self, partitioner: Partitioner, tolerance: float) -> None:
        self.partitioner, self.problem = partitioner, partitioner.problem
        self.tolerance = ROUGH * tolerance
        self.codes = [*map(self.problem.hard_code, partitioner.population[:KEPT])]

    def best_at(self, beta: float, leader: Code) -> Code:
        """Bring the rivals to a beta, and add fresh ones and children. Return the best of all."""
        problem, partitioner = self.problem, self.partitioner
        earlier, self.codes = self.codes, [leader]
        for code in earlier:
            self._admit(code.table, beta)
        effort = partitioner.restarts * (SOFT_FACTOR if leader.is_soft else 1)
        for labels in partitioner.annealed(beta, math.ceil(STARTS * effort), SWEEPS):
            partitioner.reached[beta].append(self._admit(problem.pooled(labels), beta) / beta)
        seen = set()  # children, however their clusters are numbered
        for _ in range(math.ceil(CHILDREN * effort)):
            parents = partitioner.random.permutation(len(self.codes))[[0, -1]]
            first, second = (self.codes[at].encoder.argmax(axis=0) for at in parents)
            table = problem.pooled(partitioner.crossed(first, second, beta))
            if (key := np.sort(table, axis=0).tobytes()) not in seen:
                seen.add(key)
                self._admit(table, beta)
        return self.codes[0]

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
