"""The likelihood of sampled allele counts under Wright-Fisher selection, drift and mutation.

What is known of the true frequency is kept as a beta distribution, with spikes for loss and
fixation (Tataru, Bataillon and Hobolth 2015). A sample updates it exactly, and time moves its
moments. Each series is conditioned on its first sample.
"""

import math

import numpy as np

from predib.compiled import compiled
from predib.information import Array

MOST_STEPS = 20  # between two samples
TINY = 1e-12


@compiled
def log_likelihood(
    count: Array, depth: Array, crowding: Array, gaps: Array, advantage: float, model: Array
) -> float:
    """Return that of one locus, less terms that no parameter enters.

    A count of NaN is missing, and one of -k was left out for being under k. A negative gap starts
    another replicate. `crowding` multiplies the drift, `advantage` is ln(1 + s), and `model` holds
    the rate of drift, one over the pool's size, the mutation rate, the dominance, and the
    generations in one step.
    """
    drift, sampling, mutation, dominance = model[0], model[1], model[2], model[3]
    total, waited, is_started = 0.0, 0.0, False
    alpha, beta, lost, fixed = 1.0, 1.0, 0.0, 0.0
    for at in range(len(gaps)):
        is_started, waited = is_started and gaps[at] >= 0, waited + gaps[at]
        seen, reads = count[at], depth[at]
        if not reads > 0 or math.isnan(seen) or (seen < 0 and not is_started):
            continue
        worth = 1 / (1 + (reads - 1) * sampling)  # of a read, when reads share a small pool
        if not is_started:
            alpha, beta = 0.5 + worth * seen, 0.5 + worth * (reads - seen)
            lost, fixed, waited = 0.0, 0.0, 0.0
            is_started = True
            continue
        rate = min(drift * crowding[at], 0.9)
        steps = min(max(math.ceil(waited / model[4] - 1e-9), 1), MOST_STEPS)
        for _ in range(steps):
            alpha, beta, loss, fixation = _moved(
                alpha, beta, waited / steps, advantage, rate, mutation, dominance
            )
            left = 1 - lost - fixed
            lost, fixed = lost + left * loss, fixed + left * fixation
        waited, left = 0.0, max(1 - lost - fixed, TINY)

        # The pool's frequency is the population's, spread a little further.
        shrink = (1 - sampling) / (1 + (alpha + beta) * sampling)
        if seen < 0:
            chance, alpha, beta = _under(-seen, reads, alpha, beta, shrink, worth)
            whole = lost + left * chance + 1e-300
            total, lost, fixed = total + math.log(whole), lost / whole, 0.0
            continue
        a, b = alpha * shrink, beta * shrink
        own = math.log(left) + _log_beta(a + seen, b + reads - seen) - _log_beta(a, b)
        lost, fixed = lost * (seen == 0), fixed * (seen == reads)
        if lost + fixed > 0:
            whole = lost + fixed + math.exp(own)
            own, lost, fixed = math.log(whole), lost / whole, fixed / whole
        total += own
        alpha, beta = alpha + worth * seen, beta + worth * (reads - seen)
    return total


@compiled
def _moved(
    alpha: float,
    beta: float,
    span: float,
    advantage: float,
    rate: float,
    mutation: float,
    dominance: float,
) -> tuple[float, float, float, float]:
    """Return the beta after some generations, and the chances of loss and of fixation in them."""
    size = alpha + beta
    mean = alpha / size
    variance = mean * (1 - mean) / (size + 1)
    # Half of the selection comes before the drift, and half after.
    mean, variance = _selected(mean, variance, advantage * span / 2, dominance)
    if mutation > 0:
        kept = math.exp(-2 * mutation * span)
        mean, variance = 0.5 + (mean - 0.5) * kept, variance * kept**2
    alpha, beta = _beta(mean, variance)
    variance += (mean * (1 - mean) - variance) * -math.expm1(span * math.log1p(-rate))
    loss, fixation = 0.0, 0.0
    if rate > 0 and mutation == 0:
        draws = 2 / (rate * (span + 1))  # which miss an allele as often as the span loses it
        if alpha * math.log1p(draws / size) < 15:
            loss = math.exp(_log_beta(alpha, beta + draws) - _log_beta(alpha, beta))
        if beta * math.log1p(draws / size) < 15:
            fixation = math.exp(_log_beta(alpha + draws, beta) - _log_beta(alpha, beta))
        left = 1 - loss - fixation
        if left < 1e-6:
            return alpha, beta, loss / (loss + fixation + 1e-6), fixation / (loss + fixation + 1e-6)
        square, mean = (variance + mean**2 - fixation) / left, (mean - fixation) / left
        variance = square - mean**2
    alpha, beta = _beta(*_selected(mean, variance, advantage * span / 2, dominance))
    return alpha, beta, loss, fixation


@compiled
def _selected(mean: float, variance: float, push: float, dominance: float) -> tuple[float, float]:
    """Move a beta's mean and variance, by the two points that match its first three moments."""
    if push == 0:
        return mean, variance
    mean = min(max(mean, TINY), 1 - TINY)
    variance = min(max(variance, TINY**2), 0.999 * mean * (1 - mean))
    lean = (1 - 2 * mean) * variance / (mean * (1 - mean) + variance)
    reach = math.sqrt(lean**2 + variance)
    low, high, share = mean + lean - reach, mean + lean + reach, (1 - lean / reach) / 2
    gain = math.exp(push)
    gain_low = gain if dominance == 0.5 else gain ** (2 * (dominance + (1 - 2 * dominance) * low))
    gain_high = gain if dominance == 0.5 else gain ** (2 * (dominance + (1 - 2 * dominance) * high))
    low, high = (
        low * gain_low / (1 - low + low * gain_low),
        high * gain_high / (1 - high + high * gain_high),
    )
    return low + share * (high - low), share * (1 - share) * (high - low) ** 2


@compiled
def _under(
    limit: float, reads: float, alpha: float, beta: float, shrink: float, worth: float
) -> tuple[float, float, float]:
    """Return the chance of a count under the limit, and the beta given that."""
    a, b = alpha * shrink, beta * shrink
    log_chance, size = _log_beta(a, b + reads) - _log_beta(a, b), alpha + beta + worth * reads
    total, first, second = 0.0, 0.0, 0.0
    for seen in range(int(min(limit, reads))):
        chance, own = math.exp(max(log_chance, -600)), alpha + worth * seen
        total, first = total + chance, first + chance * own / size
        second += chance * own * (own + 1) / (size * (size + 1))
        log_chance += math.log((reads - seen) * (a + seen) / ((seen + 1) * (b + reads - seen - 1)))
    alpha, beta = _beta(first / total, second / total - (first / total) ** 2)
    return total, alpha, beta


@compiled
def _beta(mean: float, variance: float) -> tuple[float, float]:
    mean = min(max(mean, TINY), 1 - TINY)
    size = min(max(mean * (1 - mean) / max(variance, TINY**2) - 1, 1e-3), 1e10)
    return mean * size, (1 - mean) * size


@compiled
def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


@compiled
def on_grids(
    count: Array, depth: Array, crowding: Array, gaps: Array, advantages: Array, model: Array
) -> Array:
    """Return the log likelihood of each locus at each of its own row of advantages."""
    found = np.empty(advantages.shape)
    for locus, at in np.ndindex(advantages.shape):
        own = crowding[locus % len(crowding)]
        found[locus, at] = log_likelihood(
            count[locus], depth[locus], own, gaps, advantages[locus, at], model
        )
    return found
