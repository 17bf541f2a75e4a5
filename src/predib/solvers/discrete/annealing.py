"""The best code at each beta: anneal down from a hard code, and try to escape at every stop."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from predib.information import Array, Indices
from predib.progress import progress
from predib.solvers.discrete.iteration import response_at, settle
from predib.solvers.discrete.moves import merge_costs, merged, newcomers, without_redundancy
from predib.solvers.discrete.partitions import Partitioner
from predib.solvers.discrete.problem import Code, Problem

MAX_SEEDS = 128
MAX_ESCAPES = 20
SWAPS_TRIED = 2


class Annealer:
    """Solves one problem under one limit on clusters."""

    def __init__(self, problem: Problem, clusters: int, tolerance: float) -> None:
        self.problem, self.tolerance = problem, tolerance
        self.clusters = min(clusters, problem.states)
        self.unlimited = self.clusters == problem.states
        self.partitioner = Partitioner(problem, clusters)
        self.random = np.random.default_rng(0)

    @cached_property
    def hardest(self) -> Code:
        """The code at infinite beta."""
        return self.problem.hard_code(self.partitioner.best())

    def sweep(self, betas: Array) -> dict[float, Code]:
        """Return the best code found at each beta."""
        codes = {beta: self.problem.trivial for beta in betas if beta <= 1}
        stops = sorted({beta for beta in betas if 1 < beta < math.inf}, reverse=True)
        code = self.hardest
        for beta in progress(stops, "annealing"):
            codes[beta] = code = self.solve(code, beta)
        if not self.unlimited:
            # A better arrangement found low on the curve may also be better higher up.
            for lower, beta in zip(stops[:0:-1], stops[-2::-1], strict=True):
                trial = self._relax(codes[lower].table, beta, codes[beta].objective(beta))
                if self._improves(trial, codes[beta], beta):
                    codes[beta] = self._escape(trial, beta)
        return codes | {beta: self.hardest for beta in betas if math.isinf(beta)}

    def solve(self, start: Code, beta: float) -> Code:
        """Return the best code found at `beta` from a start."""
        if beta <= 1 or self.clusters == 1:
            return self.problem.trivial
        return self._escape(self._relax(start.table, beta), beta)

    def gap(self, code: Code, beta: float) -> float:
        """Estimate how far the code is from the optimum over any number of clusters."""
        if not 1 < beta < math.inf or self.problem.states == 1:
            return 0.0
        return newcomers(self.problem, code, beta, MAX_SEEDS, self.random).gap

    def _escape(self, code: Code, beta: float) -> Code:
        for _ in range(MAX_ESCAPES):
            to_beat = code.objective(beta) - self.tolerance
            trials = (self._relax(table, beta, to_beat) for table in self._proposals(code, beta))
            better = next((trial for trial in trials if self._improves(trial, code, beta)), None)
            if better is None:
                break
            code = better
        return code

    def _improves(self, trial: Code, code: Code, beta: float) -> bool:
        return trial.objective(beta) < code.objective(beta) - self.tolerance

    def _relax(self, table: Array, beta: float, to_beat: float = math.inf) -> Code:
        """Settle, merging clusters that have become one."""
        problem, respond = self.problem, response_at(self.problem, beta)
        while True:
            code = settle(problem, table, respond, self.tolerance, to_beat)
            if code.objective(beta) > to_beat:
                return code
            if code.objective(beta) > -self.tolerance / 10:
                return problem.trivial
            fewer = without_redundancy(problem, code, beta, self.tolerance / 10)
            if len(fewer) == len(code):
                return code
            table = fewer.table

    def _proposals(self, code: Code, beta: float) -> Iterator[Array]:
        """Yield starts that might lead to a better optimum, cheapest first."""
        problem, free = self.problem, self.clusters - len(code)
        seeds = MAX_SEEDS if self.unlimited else 2 * self.clusters + 4
        found = newcomers(problem, code, beta, seeds, self.random)
        joining = found.distinct(free or SWAPS_TRIED, self.tolerance / 4)
        if free and len(joining):
            yield np.vstack([code.table, joining])
        if self.unlimited or not len(joining):
            return
        for labels in self._hard_starts(code, beta):
            yield problem.hard_code(labels).table
        for newcomer in joining if not free else []:
            start = np.vstack([code.table, newcomer])
            grown = settle(problem, start, response_at(problem, beta), self.tolerance, max_steps=6)
            sources, targets, _ = merge_costs(problem, grown, beta)
            source, target = next(
                (pair for pair in zip(sources, targets, strict=True) if len(code) not in pair),
                (sources[0], targets[0]),
            )
            yield merged(problem, grown, [source], [target]).table

    def _hard_starts(self, code: Code, beta: float) -> Iterator[Indices]:
        """Yield partitions that beat the code's own: iteration cannot move a firmly held state."""
        own = code.encoder.argmax(axis=0)
        to_beat = self.partitioner.worth(own, beta) + 1e-12
        for labels in [own, *self.partitioner.contiguous(beta)]:
            labels = self.partitioner.refined(labels, beta) if labels is own else labels
            if self.partitioner.worth(labels, beta) > to_beat:
                yield labels
