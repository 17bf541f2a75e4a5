"""Changes to the set of clusters, which iteration alone cannot make: merges and newcomers."""

from dataclasses import dataclass

import numpy as np

from predib.information import Array, Indices
from predib.solvers.discrete.iteration import LOWEST_LOGIT, decode, encode
from predib.solvers.discrete.problem import Code, Problem, overlaps

POWER_STEPS = 3
# Trials grow for longer on a table so small that the steps cost next to nothing.
GROWTH_STEPS, SMALL_GROWTH_STEPS, SMALL_CELLS = 4, 16, 2_000


def merge_costs(problem: Problem, code: Code, beta: float) -> tuple[Indices, Indices, Array]:
    """Pair each cluster with its nearest, and return the pairs and costs, cheapest first."""
    weights = code.table.sum(axis=1)
    # Squared Hellinger distance times the other's share of the pair, as in Ward's method.
    distance = (1 + 1e-12 - overlaps(code.table)) * (weights / (weights + weights[:, None]))
    np.fill_diagonal(distance, np.inf)
    nearest = distance.argmin(axis=1)
    past, future = problem.terms(code.encoder, code.table)
    apart = past - beta * future
    past, future = problem.terms(
        code.encoder + code.encoder[nearest], code.table + code.table[nearest]
    )
    costs = past - beta * future - apart - apart[nearest]
    order = np.argsort(costs, kind="stable")
    return order, nearest[order], costs[order]


def merged(problem: Problem, code: Code, sources: list[int], targets: list[int]) -> Code:
    """Return the code with each source cluster added to its target. Pairs must not overlap."""
    encoder, table = code.encoder.copy(), code.table.copy()
    encoder[targets] += encoder[sources]
    table[targets] += table[sources]
    return problem.code(np.delete(encoder, sources, 0), np.delete(table, sources, 0))


def thinned(problem: Problem, code: Code, beta: float, each: float, allowance: float) -> Code:
    """Merge separate pairs that raise the objective by less than `each`, `allowance` in all."""
    if len(code) == 1:
        return code
    sources, targets, taken = [], [], set()
    for source, target, cost in zip(*merge_costs(problem, code, beta), strict=True):
        if cost > min(each, allowance):
            break
        if source not in taken and target not in taken:
            sources.append(source)
            targets.append(target)
            taken |= {source, target}
            allowance -= max(cost, 0)
    return merged(problem, code, sources, targets) if sources else code


def without_redundancy(problem: Problem, code: Code, beta: float, allowance: float) -> Code:
    """Merge clusters that have become one, for as long as there are any."""
    while (fewer := thinned(problem, code, beta, allowance, allowance)) is not code:
        code = fewer
    return code


@dataclass(frozen=True)
class Newcomers:
    """Clusters that could join a code, the most useful first."""

    table: Array  # p(newcomer, future), each as if it alone joined
    gains: Array  # how far each would lower the objective, with the others' decoders held
    gap: float  # estimated distance from the optimum over any number of clusters

    def distinct(self, count: int, least_gain: float) -> Array:
        """Return up to `count` useful newcomers, passing over near-copies of better ones."""
        table = self.table[self.gains > least_gain]
        return table[~np.tril(overlaps(table) > 0.99, -1).any(axis=1)][:count]


def newcomers(
    problem: Problem,
    code: Code,
    beta: float,
    seeds: int,
    is_halved: bool,
    random: np.random.Generator,
    spares: Array,
) -> Newcomers:
    """Grow trial clusters against the fixed code: from badly served states, halves and `spares`.

    The objective is convex in the mixture of decoders, so for any positive Z(x) its optimum is at
    least `-E ln Z - ln max_q E[exp(-beta KL(x, q)) / Z]`. The trials stand in for that maximum.
    """
    log_weights, log_decoder = _decoded(code.table)
    log_normaliser = encode(log_weights, problem.fit(log_decoder), beta)
    table = np.vstack([_seed_states(problem, code, log_normaliser, beta, seeds, random), spares])
    if is_halved:
        table = np.vstack([table, _halves(problem, code, random)])
    is_small = len(code) < problem.states and problem.sparse_channel.nnz < SMALL_CELLS
    for _ in range(SMALL_GROWTH_STEPS if is_small else GROWTH_STEPS):
        weights = table.sum(axis=1, keepdims=True).clip(1e-100, 0.5)
        odds = problem.fit(beta * _decoded(table)[1])
        odds += np.log(weights / (1 - weights)) - log_normaliser
        np.exp(np.clip(odds, LOWEST_LOGIT, 300, out=odds), out=odds)
        table = problem.push(odds / (1 + odds))
    gains = np.log1p(odds) @ problem.prior + np.log1p(-weights[:, 0])
    # Raising Z where a trial takes a state outright keeps rare states from ruling the bound.
    raised = np.maximum(odds[gains > 0].max(axis=0, initial=1.0), 1)
    ratios = odds * ((1 - weights) / weights)
    gap = problem.prior @ np.log(raised) + np.log(
        (ratios @ (problem.prior / raised)).max(initial=1)
    )
    # A trial that is still too heavy is worth what it would gain at its best, smaller weight.
    slopes = np.maximum(ratios @ problem.prior - 1, 0)
    spreads = (np.minimum(ratios, 1e100) - 1) ** 2 @ problem.prior + 1e-100
    gains = np.maximum(gains, np.minimum(slopes, 1e100) ** 2 / (2 * spreads))
    order = np.argsort(-gains, kind="stable")
    return Newcomers(table[order], gains[order], float(gap))


def _decoded(table: Array) -> tuple[Array, Array]:
    return decode(table, np.zeros(table.shape), 0.0)


def _seed_states(
    problem: Problem,
    code: Code,
    log_normaliser: Array,
    beta: float,
    count: int,
    random: np.random.Generator,
) -> Array:
    """Draw states by how much the code loses on them, as k-means++ does."""
    loss = problem.prior * np.maximum(-beta * problem.row_entropy - log_normaliser, 1e-9)
    states = np.argsort(-np.log(loss + 1e-300) - random.gumbel(size=problem.states))[:count]
    # A little of the marginal lets a sparse row attract rows with other futures. With seeds to
    # spare, each state is also tried with much more of it.
    blends = [0.01, 0.4][: 1 + (len(code) < problem.states <= count / 2)]
    rows, states = problem.channel.rows(states), np.tile(states, len(blends))
    decoders = np.vstack([(1 - blend) * rows + blend * problem.marginal for blend in blends])
    return decoders * np.minimum(problem.prior[states], 0.1 / len(code))[:, None].clip(1e-100)


def _halves(problem: Problem, code: Code, random: np.random.Generator) -> Array:
    """Cut every cluster in two across its most predictive axis, found by power iteration."""
    members = code.encoder * problem.prior / code.table.sum(axis=1, keepdims=True)
    scores = random.standard_normal(code.encoder.shape)
    for _ in range(POWER_STEPS):
        ahead = problem.channel.forward(code.encoder * scores, problem.prior)
        scores = problem.fit(
            ahead / (code.table + 1e-10 * code.table.max(axis=1, keepdims=True) + 1e-100)
        )
        scores -= (members * scores).sum(axis=1, keepdims=True)
    # A gentle cut still grows if the cluster is unstable, where a sharp one may overshoot.
    upper = problem.push(code.encoder * np.where(scores > 0, 0.8, 0.2))
    return np.vstack([upper, code.table - upper])
