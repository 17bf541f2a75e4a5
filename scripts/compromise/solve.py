"""The best compromise for Fig 6's oscillators and for populations, and the best single code."""

from itertools import product

import numpy as np
import xarray as xr

from predib.information import LN2, Array
from predib.labelled import known, quantity
from predib.models.oscillator import Oscillator
from predib.models.wright_fisher import WrightFisher
from predib.solvers.compromise import linear, tables
from predib.transfer import quadrature
from scripts.common import Results
from scripts.compromise.settings import Families, Settings


def run(settings: Families) -> Results:
    return {
        "compromise_oscillators": oscillators(settings),
        "compromise_populations": populations(settings.own),
    }


def oscillators(settings: Families) -> xr.Dataset:
    transfer, budgets = settings.transfer, settings.own.budgets
    zetas, lags, weights = quadrature(transfer.zeta_range, transfer.lag_range, settings.own.nodes)
    joints = [Oscillator(zeta, transfer.unit_variance).joint(lag) for zeta in zetas for lag in lags]
    family = linear.Family.of(joints, weights / weights.sum())

    def predicted(code: Array, budget: float) -> float:
        return family.nats(code * family.gain_for(code, budget))[0][1] / LN2

    codes = [family.best(None, budget)[0] for budget in budgets]
    alone = [[predicted(axis[:, None], budget) for axis in np.eye(2)] for budget in budgets]
    return curves(
        budgets,
        [*map(predicted, codes, budgets, strict=True)],
        [max(predicted(code, b) for code in family.own_codes(b)[: len(joints)]) for b in budgets],
    ).assign(
        angle=quantity(
            "budget",
            [np.degrees(np.arctan(code[1, 0] / code[0, 0])) for code in codes],
            "of the strongest dimension, from position",
            "degrees",
        ),
        alone=quantity(("budget", "coordinate"), alone, "mean i_future of one coordinate", "bits"),
    )


def populations(settings: Settings) -> xr.Dataset:
    members = [
        WrightFisher(settings.size, n_mu, n_s, kernel="diffusion").joint(1).table
        for n_mu, n_s in product(settings.n_mu, settings.n_s)
    ]
    family = tables.Family(np.full(len(members), 1 / len(members)), np.array(members), clusters=2)
    budgets, best, single = settings.population_budgets, [], []
    for budget in budgets:
        own = family.own_codes(None, budget)
        best.append(family.bits(family.best(None, budget, own)[0])[1])
        single.append(max(family.bits(code)[1] for code in own[:-1]))
    return curves(budgets, best, single)


def curves(budgets: list[float], best: list[float], single: list[float]) -> xr.Dataset:
    return xr.Dataset(
        {
            "best": quantity("budget", best, "mean i_future of the best compromise", "bits"),
            "single": quantity("budget", single, "that of the best member's own code", "bits"),
        },
        coords=known("budget", budget=budgets),
    )
