"""The self-consistent equations (Tishby, Pereira and Bialek 1999), iterated with momentum."""

import math
from collections.abc import Callable

import numpy as np

from predib.information import Array
from predib.solvers.discrete.problem import Code, Problem

MAX_STEPS = 5_000
# Floors that keep logarithms finite and products clear of denormal numbers.
LOWEST_LOGIT = -80.0
LOWEST_PROBABILITY = 1e-200

# Given ln p(code) and `Problem.fit`, return the best encoder and the cost that it reaches.
Response = Callable[[Array, Array], tuple[Array, float]]


def softmax(logits: Array) -> tuple[Array, Array]:
    """Turn logits into probabilities over codes, in place. Also return the log-normalisers."""
    peak = logits.max(axis=0)
    logits -= peak
    np.exp(np.maximum(logits, LOWEST_LOGIT, out=logits), out=logits)
    total = logits.sum(axis=0)
    logits /= total
    return logits, peak + np.log(total)


def logarithm(table: Array) -> Array:
    return np.log(table + LOWEST_PROBABILITY)


def weights_and_fit(problem: Problem, log_table: Array) -> tuple[Array, Array]:
    """Return ln p(code) and `Problem.fit` for the logarithm of an unnormalised p(code, future)."""
    weights = np.exp(log_table).sum(axis=1, keepdims=True)
    log_weights = np.log(weights)
    return log_weights - math.log(weights.sum()), problem.fit(log_table - log_weights)


def response_at(problem: Problem, beta: float) -> Response:
    """Return the response whose cost is the objective at `beta`."""

    def respond(log_weights: Array, fit: Array) -> tuple[Array, float]:
        fit *= beta
        fit += log_weights
        encoder, log_normaliser = softmax(fit)
        return encoder, -float(problem.prior @ log_normaliser) - beta * problem.future_entropy

    return respond


def settle(
    problem: Problem,
    table: Array,
    respond: Response,
    tolerance: float,
    to_beat: float = math.inf,
    max_steps: int = MAX_STEPS,
) -> Code:
    """Iterate from p(code, future) until the cost still to gain is below the tolerance.

    Nesterov's momentum acts on the logarithm of the table and restarts if the cost rises. The
    cost then falls no slower than 1 / steps^2, so steps times the last gain estimates what is
    left. A trial that plainly cannot reach `to_beat` stops early.
    """
    current = ahead = logarithm(table)
    cost, streak, calm = math.inf, 0, 0
    for step in range(max_steps):
        proposal, new_cost = respond(*weights_and_fit(problem, ahead))
        if new_cost > cost and streak > 1:
            ahead, streak = current, 0
            continue
        encoder, table = proposal, problem.push(proposal)
        left, cost = (step + 4) * (cost - new_cost), new_cost
        # Gains are small just after a restart for want of momentum, which is no sign of the end.
        calm = calm + 1 if left < max(tolerance, (cost - to_beat) / 4) * min(1, streak / 4) else 0
        if calm == 2 or left < tolerance * 1e-4:
            return problem.code(encoder, table)
        previous, current = current, logarithm(table)
        ahead = current + np.clip(streak / (streak + 3) * (current - previous), -20, 20)
        streak += 1
    return problem.code(encoder, table, converged=False)
