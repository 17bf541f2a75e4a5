"""Statements about moving an oscillator's encoder (Sachdeva et al., section 2.1.3)."""

import numpy as np
from xarray import DataArray, Dataset

from scripts.claims.claim import Claims, Outcome, listed, require
from scripts.common import parameters

claim = Claims("Sachdeva et al. 2021")


def by_convention(values: DataArray) -> str:
    rows = (f"{row.unit_variance.item()} fixed: {listed(row, '.2f')}" for row in values)
    return f"at {listed(values.budget, 'g')} bits, with the variance of " + "; ".join(rows)


def q_over_the_papers_ranges(q_budgets: Dataset) -> DataArray:
    ranges = [parameters(q_budgets)["transfer"][key] for key in ("zeta_range", "lag_range")]
    require(np.allclose(ranges, [[1 / 3, 3], [0.1, 10]], rtol=0.02), "the paper's ranges for Q")
    return q_budgets.q


@claim(
    "fig06",
    "An encoder can predict more on other dynamics than on those it was made for.",
    "Somewhere on the map, the transferred i_future passes its value at home.",
)
def transfer_can_pass_the_home_value(
    oscillator_map: Dataset, oscillator_example: Dataset
) -> Outcome:
    home, most = oscillator_example.predicted.sel(case="home"), oscillator_map.i_future.max()
    return Outcome(most > home + 1e-9, f"up to {most:.2f} bits, against {home:.2f} at home")


@claim(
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
    "q_conventions",
    "Encoders made for underdamped motion transfer best.",
    "The highest Q is at zeta below 1, at four budgets and under both conventions for units.",
)
def underdamped_encoders_transfer_best(oscillator_q_budgets: Dataset) -> Outcome:
    best = q_over_the_papers_ranges(oscillator_q_budgets).max("lag").idxmax("zeta")
    return Outcome(best < 1, f"best zeta {by_convention(best)}")


@claim(
    "q_conventions",
    "Encoders made for overdamped motion are of little use elsewhere.",
    "Their mean Q is under that of underdamped ones, at four budgets and under both conventions.",
)
def overdamped_encoders_transfer_poorly(oscillator_q_budgets: Dataset) -> Outcome:
    q = q_over_the_papers_ranges(oscillator_q_budgets)
    over, under = (q.where(side).mean(["zeta", "lag"]) for side in (q.zeta > 1, q.zeta < 1))
    return Outcome(over < under, f"ratio of the means {by_convention(over / under)}")


@claim(
    "q_conventions",
    "Among underdamped encoders, those made for late times transfer best.",
    "For zeta below 1, mean Q at lags over 3 passes that at lags under 1, in all eight cases.",
)
def late_encoders_transfer_best(oscillator_q_budgets: Dataset) -> Outcome:
    q = q_over_the_papers_ranges(oscillator_q_budgets).sel(zeta=slice(1))
    late, early = (q.where(side) for side in (q.lag > 3, q.lag < 1))
    means = late.mean(["zeta", "lag"]) / early.mean(["zeta", "lag"])
    bests = (late.max(["zeta", "lag"]) / early.max(["zeta", "lag"])).max()
    text = (
        f"late over early {by_convention(means)}; their best encoders compare at up to {bests:.2f}"
    )
    return Outcome(means > 1, text)
