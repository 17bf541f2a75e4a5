"""The most that any code with so many bits of the stimulus's past can say of its future."""

from contextlib import suppress

import numpy as np

from predib.errors import InputError, TooLittleDataError
from predib.estimation.scores import normal_scores
from predib.information import Array
from predib.joint.sample import SampleJoint
from predib.models.oscillator import Oscillator
from predib.solvers import gaussian, sample
from predib.solvers.discrete.partitions import Search
from predib.studies.spikes.options import Options
from predib.studies.spikes.stimulus import Shown
from predib.studies.spikes.timeline import Timeline

BUDGETS = np.r_[0, np.geomspace(0.002, 12, 60)]
SOLVED_BUDGETS = np.array([0.03, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5])  # for a nonlinear stimulus
LONGEST_WINDOW, MOST_PAIRS = 16, 200_000


def bound(shown: Shown, timeline: Timeline, horizon: int, options: Options) -> Array:
    """Return i_future at each of BUDGETS. Each code tried is possible, so the best is nearest."""
    if (options.zeta is None) != (options.relaxation_time is None):
        raise InputError("give both `zeta` and `relaxation_time`, or neither")
    if options.zeta and options.relaxation_time:
        lag = horizon * timeline.width / options.relaxation_time
        return gaussian.at_budget(Oscillator(options.zeta).joint(lag).modes, BUDGETS).i_future
    is_new = shown.is_known & (timeline.moment == np.arange(len(timeline.moment)))
    best = np.zeros(len(BUDGETS))
    for window in sorted({1, 2, _memory(shown.values, is_new)}):
        with suppress(TooLittleDataError):
            try:
                best = np.maximum(best, _curve(_joint(shown.values, is_new, window, horizon)))
            except InputError as error:
                if "infinite" not in str(error):
                    raise
                return BUDGETS  # the future repeats the past, so every bit predicts
    return np.minimum(best, BUDGETS)


def _curve(joint: SampleJoint) -> Array:
    curve = gaussian.at_budget(sample.linear_part(joint).modes, BUDGETS).i_future
    curve *= joint.linear.estimate.low > 0
    if joint.past.shape[1] > 4 or not joint.is_nonlinear or not joint.interval[0]:
        return curve
    # Random starts would gain less than the counts' own noise.
    solved = sample.solve(joint, None, SOLVED_BUDGETS, 16, Search(effort=0))
    spent, predicted = np.r_[0, solved.i_past.values], np.r_[0, solved.i_future.values]
    return np.maximum(curve, np.interp(BUDGETS, spent, np.maximum.accumulate(predicted)))


def _starts(is_known: np.ndarray, span: int) -> np.ndarray:
    gaps = np.r_[0, np.cumsum(~is_known)]
    starts = np.flatnonzero(gaps[span:] == gaps[: max(len(gaps) - span, 0)])
    return starts[:: 1 + len(starts) // MOST_PAIRS]


def _joint(values: Array, is_known: np.ndarray, window: int, horizon: int) -> SampleJoint:
    rows = _starts(is_known, 2 * window + horizon - 1)[:, None] + np.arange(window)
    if not len(rows):
        raise TooLittleDataError("too little data: no stretch of the stimulus spans the horizon")
    past, future = values[rows], values[rows + window - 1 + horizon]
    return SampleJoint(past.reshape(len(rows), -1), future.reshape(len(rows), -1))


def _memory(values: Array, is_known: np.ndarray) -> int:
    """Return how many past bins help to predict the next, by Schwarz's criterion."""
    rows = _starts(is_known, LONGEST_WINDOW + 1)
    rows, width = rows[:: 1 + len(rows) // 30_000], values.shape[1]
    if len(rows) < 20 * LONGEST_WINDOW * width:
        return 2
    scores = np.zeros(values.shape)
    scores[is_known] = normal_scores(values[is_known])
    latest_first = scores[rows[:, None] + np.arange(LONGEST_WINDOW, -1, -1)].reshape(len(rows), -1)
    covariance = np.cov(latest_first.T) + 1e-9 * np.eye(latest_first.shape[1])
    costs = []
    for order in range(1, LONGEST_WINDOW + 1):
        own = covariance[: (order + 1) * width, : (order + 1) * width]
        surprise = np.linalg.slogdet(own)[1] - np.linalg.slogdet(own[width:, width:])[1]
        costs.append(len(rows) * surprise + order * width**2 * np.log(len(rows)))
    return int(np.argmin(costs)) + 1
