"""The self-consistent equations (Tishby, Pereira and Bialek 1999), iterated with momentum.

A step is two matrix products with an elementwise pass after each. The passes are compiled: on
small tables, NumPy's cost per call would be most of the step.
"""

import math
from collections.abc import Callable

import numpy as np

from predib.compiled import vectorised
from predib.information import Array
from predib.solvers.discrete.elementary import exp, log
from predib.solvers.discrete.problem import Code, Problem

MAX_STEPS = 5_000
# Floors that keep logarithms finite and products clear of denormal numbers.
LOWEST_LOGIT = -50.0
LOWEST_PROBABILITY = 1e-200
LONGEST_LEAP = 20.0

# Given ln p(code) and `Problem.fit`, return the best encoder and the cost that it reaches.
Response = Callable[[Array, Array], tuple[Array, float]]


def response_at(problem: Problem, beta: float) -> Response:
    """Return the response whose cost is the objective at `beta`."""

    def respond(log_weights: Array, fit: Array) -> tuple[Array, float]:
        log_normaliser = encode(log_weights, fit, beta)
        return fit, -float(problem.prior @ log_normaliser) - beta * problem.future_entropy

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
    log_table = np.zeros(table.shape)
    cost, streak, calm = math.inf, 0, 0
    for step in range(max_steps):
        momentum = max(streak - 1, 0) / (streak + 2)
        log_weights, log_decoder = decode(table, log_table, momentum)
        proposal, new_cost = respond(log_weights, problem.fit(log_decoder))
        if new_cost > cost and momentum:
            streak = 0
            continue
        encoder, table = proposal, problem.push(proposal)
        left, cost = (step + 4) * (cost - new_cost), new_cost
        # Gains are small just after a restart for want of momentum, which is no sign of the end.
        calm = calm + 1 if left < max(tolerance, (cost - to_beat) / 4) * min(1, streak / 4) else 0
        if calm == 2 or left < tolerance * 1e-3:
            return problem.code(encoder, table)
        streak += 1
    return problem.code(encoder, table, converged=False)


@vectorised
def decode(table: Array, log_table: Array, momentum: float) -> tuple[Array, Array]:
    """Return ln p(code) and ln p(future | code), carried ahead of `table` by the momentum.

    `log_table` comes in as the logarithm of the last table, and leaves as that of this one.
    """
    codes, futures = table.shape
    log_weights, log_decoder, total = np.empty(codes), np.empty(table.shape), 0.0
    for code in range(codes):
        for future in range(futures):
            log_cell = log(table[code, future] + LOWEST_PROBABILITY)
            leap = momentum * (log_cell - log_table[code, future])
            log_table[code, future] = log_cell
            log_decoder[code, future] = log_cell + min(max(leap, -LONGEST_LEAP), LONGEST_LEAP)
        weight = 0.0
        for future in range(futures):
            weight += exp(log_decoder[code, future])
        log_weights[code] = log_weight = log(weight)
        total += weight
        for future in range(futures):
            log_decoder[code, future] -= log_weight
    for code in range(codes):
        log_weights[code] -= log(total)
    return log_weights, log_decoder


@vectorised
def encode(log_weights: Array, fit: Array, beta: float) -> Array:
    """Turn `fit` in place into p(code | past), the softmax of `ln p(code) + beta fit`.

    Return the logarithm of each past's normaliser.
    """
    codes, pasts = fit.shape
    peak, total = np.empty(pasts), np.zeros(pasts)
    for past in range(pasts):
        peak[past] = -math.inf
    for code in range(codes):
        for past in range(pasts):
            fit[code, past] = logit = log_weights[code] + beta * fit[code, past]
            peak[past] = max(peak[past], logit)
    for code in range(codes):
        for past in range(pasts):
            fit[code, past] = chance = exp(max(fit[code, past] - peak[past], LOWEST_LOGIT))
            total[past] += chance
    for past in range(pasts):
        peak[past] += log(total[past])
        total[past] = 1 / total[past]
    for code in range(codes):
        for past in range(pasts):
            fit[code, past] *= total[past]
    return peak
