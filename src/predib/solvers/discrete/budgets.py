"""The best code that holds a given amount of information about the past."""

import math
from itertools import pairwise

import numpy as np

from predib.information import Array, xlogx
from predib.progress import progress
from predib.solvers.discrete.annealing import Annealer
from predib.solvers.discrete.elementary import xlogx_sums
from predib.solvers.discrete.iteration import encode, settle
from predib.solvers.discrete.moves import without_redundancy
from predib.solvers.discrete.problem import Code, Problem

PRECISION = 1e-10
MAX_PROBES = 12
LOG_BETA_RANGE = (-12.0, 28.0)


# A code, with the beta at which it was found.
Found = tuple[float, Code]


def sweep_budgets(annealer: Annealer, budgets: Array) -> dict[float, Found]:
    """Return the best code for each budget.

    It spends the budget exactly unless, under a limit on clusters, a cheaper code predicts more.
    """
    ends = [(0.0, annealer.problem.trivial), (math.inf, annealer.hardest)]
    landmarks, found = [*ends], {}
    for budget in progress(sorted(set(budgets), reverse=True), "meeting budgets"):
        if budget < PRECISION or budget > annealer.hardest.i_past - PRECISION:
            found[budget] = ends[int(budget >= PRECISION)]
            continue
        found[budget] = _meet(annealer, budget, landmarks)
        # Budgets only fall from here, so the codes above this one are no longer needed.
        landmarks = [mark for mark in landmarks if mark[1].i_past < budget]
        landmarks += [found[budget], ends[1]]
    for lower, higher in pairwise(sorted(found)):
        if found[lower][1].i_future > found[higher][1].i_future + annealer.tolerance:
            found[higher] = found[lower]
    return found


def mixture(low: Code, high: Code, budget: float) -> Code:
    """Use one code or the other by the toss of a coin, which the new code also records."""
    share = (budget - low.i_past) / (high.i_past - low.i_past)
    return Code(
        np.vstack([(1 - share) * low.encoder, share * high.encoder]),
        np.vstack([(1 - share) * low.table, share * high.table]),
        budget,
        low.i_future + share * (high.i_future - low.i_future),
        low.converged and high.converged,
    )


def _meet(annealer: Annealer, budget: float, landmarks: list[Found]) -> Found:
    """Hold a code to the budget, until no code at its own beta is better. Adds to `landmarks`."""
    tolerance, candidates = annealer.tolerance, []
    tried: list[Code] = []

    def lowest(beta: float, start: Code) -> float:
        landmarks.append((beta, annealer.solve(start, beta)))
        return min(code.objective(beta) for _, code in landmarks)

    for _ in range(MAX_PROBES):
        low, high = _chord([code for _, code in landmarks], budget)
        for start in high, low:
            if any(start is code for code in tried) or start.capacity < budget:
                continue
            tried.append(start)
            beta, held = _held_to(annealer, start, budget)
            if abs(held.i_past - budget) < 100 * PRECISION:
                candidates.append((beta, held))
                if held.objective(beta) < lowest(beta, held) + tolerance * max(1, beta / 10):
                    return beta, held
            elif held.i_past < budget:
                landmarks.append((beta, held))
        slope = (high.i_past - low.i_past) / max(high.i_future - low.i_future, 1e-15)
        if lowest(slope, high) > high.objective(slope) - tolerance:
            break  # nothing lies above the chord: the curve is straight here
    if len(low) + len(high) <= annealer.clusters or annealer.unlimited:
        candidates.append((slope, mixture(low, high, budget)))
    best = max((code.i_future for _, code in candidates), default=-math.inf) + tolerance
    candidates += [
        mark for mark in landmarks if mark[1].i_past < budget and mark[1].i_future > best
    ]
    return max(candidates, key=lambda candidate: candidate[1].i_future)


def _chord(codes: list[Code], budget: float) -> tuple[Code, Code]:
    """Return the two codes, either side of the budget, whose chord passes highest over it."""

    def height(pair: tuple[Code, Code]) -> float:
        low, high = pair
        return float(np.interp(budget, [low.i_past, high.i_past], [low.i_future, high.i_future]))

    lows = [code for code in codes if code.i_past < budget - PRECISION / 2]
    highs = [code for code in codes if code.i_past > budget + PRECISION / 2]
    return max(((low, high) for low in lows for high in highs), key=height)


def _held_to(annealer: Annealer, start: Code, budget: float) -> tuple[float, Code]:
    problem, tolerance, table = annealer.problem, annealer.tolerance / 10, start.table
    respond = _BudgetResponse(problem, budget)
    while True:
        code = settle(problem, table, respond, tolerance)
        fewer = without_redundancy(problem, code, respond.beta, tolerance)
        # With fewer clusters than this, the budget could no longer be met.
        if len(fewer) == len(code) or fewer.capacity < budget:
            return respond.beta, code
        table = fewer.table


class _BudgetResponse:
    """A response that picks its beta anew at each step, so that the encoder meets the budget."""

    def __init__(self, problem: Problem, budget: float) -> None:
        self.prior, self.budget, self.beta = problem.prior, budget, 2.0

    def __call__(self, log_weights: Array, fit: Array) -> tuple[Array, float]:
        (low, high), log_beta = LOG_BETA_RANGE, math.log(self.beta)
        shortfall = fit - fit.max(axis=0)
        for _ in range(60):
            self.beta = math.exp(log_beta)
            encode(log_weights, encoder := shortfall.copy(), self.beta)
            weights = encoder @ self.prior
            excess = xlogx_sums(encoder, self.prior).sum() - xlogx(weights).sum() - self.budget
            if abs(excess) < PRECISION or high - low < 1e-13:
                break
            low, high = (low, log_beta) if excess > 0 else (log_beta, high)
            mean = (encoder * shortfall).sum(axis=0)
            variance = (encoder * (shortfall - mean) ** 2).sum(axis=0) @ self.prior
            newton = log_beta - excess / (self.beta**2 * variance + 1e-100)
            log_beta = float(newton) if low < newton < high else (low + high) / 2
        return encoder, -float((encoder * fit).sum(axis=0) @ self.prior)
