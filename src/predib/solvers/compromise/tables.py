"""The best compromise among tables, by the bottleneck's iteration averaged over the family.

`ln p(code | x) = sum_k p(k | x) [ln p_k(code) - beta KL(p_k(y | x) || p_k(y | code))]`, up to a
normaliser. No step raises the objective, and the search starts from the members' own codes.
"""

from dataclasses import dataclass

import numpy as np
from scipy import optimize, special

from predib.information import LN2, Array, xlogx
from predib.joint.discrete import DiscreteJoint
from predib.solvers.discrete import soft

STARTS, MOST_STEPS, SETTLED = 3, 500, 1e-9
HIGHEST_BETA, HALVINGS = 1e4, 14
SHARPEST = 50
TOLERANCE = 1e-5


@dataclass(frozen=True)
class Family:
    weights: Array
    tables: Array  # by joint, past and future
    clusters: int | None

    def bits(self, encoder: Array) -> Array:
        """Return the mean i_past and i_future."""
        priors, pushed = self.tables.sum(axis=2), encoder.T @ self.tables
        own = xlogx(pushed.sum(axis=2)).sum(axis=1)
        past = priors @ xlogx(encoder).sum(axis=1) - own
        future = xlogx(pushed).sum(axis=(1, 2)) - own - xlogx(pushed.sum(axis=1)).sum(axis=1)
        return np.array([past, future]) @ self.weights / LN2

    def own_codes(self, beta: float | None, budget: float | None) -> list[Array]:
        """Return each joint's own best encoder and then their pool's, scaled to any budget."""
        codes = []
        for table in *self.tables, np.tensordot(self.weights, self.tables, 1):
            joint, betas = DiscreteJoint(table), None if beta is None else np.array([beta])
            most = min(joint.past_entropy, np.log2(self.clusters or np.inf))
            budgets = None if budget is None else np.array([min(budget, most)])
            code = soft.solve(joint, betas, budgets, self.clusters, TOLERANCE).encoder.values[0]
            codes.append(code if budget is None else self._scaled(code.astype(float), budget))
        return codes

    def best(
        self, beta: float | None, budget: float | None, own: list[Array] | None = None
    ) -> tuple[Array, float]:
        """Return the encoder at a beta or a budget, and the beta."""

        def cost(encoder: Array) -> float:
            past, future = self.bits(encoder)
            return -future if beta is None else past - beta * future

        own = own or self.own_codes(beta, budget)
        starts = [own[-1], *sorted(own[:-1], key=cost)[:STARTS]]
        found = [(code, beta or np.nan) for code in own]
        for start in starts:
            start = 0.999 * start + 0.001 * start.mean(axis=0)  # so that any state can move
            found.append(
                (self._settled(start, beta), beta)
                if beta is not None
                else self._spending(start, budget or 0)
            )
        return min(reversed(found), key=lambda each: cost(each[0]))

    def _settled(self, encoder: Array, beta: float) -> Array:
        weighted = self.weights[:, None, None] * self.tables
        by_joint = weighted.sum(axis=2)
        prior = by_joint.sum(axis=0)[:, None] + 1e-300
        for _ in range(MOST_STEPS):
            pushed = encoder.T @ self.tables + 1e-300
            log_weights = np.log(pushed.sum(axis=2))
            fit = (weighted @ (np.log(pushed) - log_weights[..., None]).mT).sum(axis=0)
            before, encoder = (
                encoder,
                special.softmax((by_joint.T @ log_weights + beta * fit) / prior, axis=1),
            )
            if (prior * (encoder - before) ** 2).sum() < SETTLED:
                break
        return encoder

    def _spending(self, start: Array, budget: float) -> tuple[Array, float]:
        """Search for the beta whose code meets the budget, and return the best code on the way."""
        low, high, trials = 1.0, HIGHEST_BETA, [(self._settled(start, HIGHEST_BETA), HIGHEST_BETA)]
        for _ in range(HALVINGS):
            middle = float(np.sqrt(low * high))
            trials.append((self._settled(start, middle), middle))
            low, high = (low, middle) if self.bits(trials[-1][0])[0] >= budget else (middle, high)
        # A high beta freezes a code where it starts, so a softer one may sharpen into a better.
        scaled = [(self._scaled(code, budget), beta) for code, beta in trials]
        return max(reversed(scaled), key=lambda each: self.bits(each[0])[1])

    def _scaled(self, encoder: Array, budget: float) -> Array:
        """Soften or sharpen an encoder, by a power of its chances, until it meets a mean budget."""
        logs = np.log(encoder + 1e-300)
        blank = np.log(self.weights @ self.tables.sum(axis=2) @ encoder + 1e-300)

        def powered(power: float) -> Array:
            return special.softmax(blank + power * (logs - blank), axis=1)

        def surplus(power: float) -> float:
            return self.bits(powered(power))[0] - budget

        if surplus(0) >= 0 or surplus(SHARPEST) <= 0:
            return powered(0 if surplus(0) >= 0 else SHARPEST)
        return powered(optimize.brentq(surplus, 0, SHARPEST))
