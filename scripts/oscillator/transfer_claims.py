"""Statements about moving an oscillator's encoder (Sachdeva et al., section 2.1.3)."""

import numpy as np
from xarray import DataArray, Dataset

from scripts.claim import Claims, Outcome, listed, require
from scripts.common import parameters

claim = Claims("Sachdeva et al. 2021")


def by_budget(values: DataArray) -> str:
    return f"{listed(values, '.3f')} at {listed(values.budget, 'g')} bits"


def q_over_the_papers_ranges(q_budgets: Dataset) -> DataArray:
    ranges = [parameters(q_budgets)["transfer"][key] for key in ("zeta_range", "lag_range")]
    require(np.allclose(ranges, [[1 / 3, 3], [0.1, 10]], rtol=0.02), "the paper's ranges for Q")
    return q_budgets.q


@claim(
    "Section 2.1.3, Fig 6a",
    "fig06",
    "An encoder can predict more on other dynamics than on those it was made for.",
    "Somewhere on the map, the transferred i_future passes its value at home.",
)
def transfer_can_pass_the_home_value(oscillator_map: Dataset) -> Outcome:
    given, most = parameters(oscillator_map), oscillator_map.i_future.max()
    home = oscillator_map.i_future.sel(zeta=given["zeta"], lag=given["lag"])
    return Outcome(most > home + 1e-9, f"up to {most:.2f} bits, against {home:.2f} at home")


@claim(
    "Section 2.1.3, Fig 6b",
    "fig06",
    "A code made for critical damping is finer than overdamped motion needs.",
    "At the most damped point of the slice, the code holds more bits than it does at home.",
    zeta=1,
    lag=1,
)
def critical_code_is_too_fine_when_overdamped(oscillator_map: Dataset) -> Outcome:
    held = oscillator_map.i_past.sel(lag=1)
    require(held.zeta[-1] > 1, "overdamped targets")
    return Outcome(
        held[-1] > held.sel(zeta=1), f"{held[-1]:.2f} bits against {held.sel(zeta=1):.2f}"
    )


@claim(
    "Section 2.1.3, Fig 6d",
    "fig06",
    "Encoders made for underdamped motion transfer well, and those for overdamped motion do not.",
    "At four budgets, the highest Q is at zeta below 1, and so is the higher mean Q.",
)
def underdamped_encoders_transfer_best(oscillator_q_budgets: Dataset) -> Outcome:
    q = q_over_the_papers_ranges(oscillator_q_budgets)
    best = q.max("lag").idxmax("zeta")
    over, under = (q.where(side).mean(["zeta", "lag"]) for side in (q.zeta > 1, q.zeta < 1))
    text = f"best zeta {listed(best, '.2f')}; overdamped over underdamped {by_budget(over / under)}"
    return Outcome([best < 1, over < under], text)


@claim(
    "Section 2.1.3, Fig 6d",
    "late_encoders",
    "Among underdamped encoders, those made for late times transfer best.",
    "At the lightest damping and four budgets, the best Q at lags over 3 is within 1% of the best "
    "at lags under 1, or higher; and it is higher by over 1%.",
)
def late_encoders_transfer_best(oscillator_q_lags: Dataset) -> Outcome:
    q = q_over_the_papers_ranges(oscillator_q_lags)
    late, early = (q.where(side).max(["zeta", "lag"]) for side in (q.lag > 3, q.lag < 1))
    ratio = late / early
    return Outcome([ratio > 0.99, ratio > 1.01], f"late over early is {by_budget(ratio)}")


@claim(
    "Section 3",
    "compromise",
    "A compromise between position and velocity is a good general predictor.",
    "At every budget, the best code for the whole family lies 10 to 80 degrees from position, and "
    "predicts over 1% more than position alone or velocity alone.",
)
def the_best_compromise_blends_position_and_velocity(compromise_oscillators: Dataset) -> Outcome:
    angle = compromise_oscillators.angle
    gain = compromise_oscillators.best / compromise_oscillators.alone.max("coordinate")
    text = f"{listed(angle, '.0f')} degrees; over the better one alone, {by_budget(gain)}"
    return Outcome([(angle > 10) & (angle < 80), gain > 1.01], text)
