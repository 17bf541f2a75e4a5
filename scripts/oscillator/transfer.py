"""One oscillator's encoder applied to others, and the transferability Q of every encoder."""

import numpy as np
import xarray as xr

from predib.information import Array
from predib.labelled import quantity
from predib.models.oscillator import Oscillator
from predib.solvers import gaussian
from predib.transfer import transfer_map, transferability
from scripts.common import Results, over, over_readings
from scripts.oscillator.settings import Transfer


def run(settings: Transfer) -> Results:
    zetas, lags = grid(settings, settings.points)
    # The source's own values join the grid, so that the slices through it are exact.
    through = np.union1d(zetas, settings.zeta), np.union1d(lags, settings.lag)

    def moved(unit: str) -> xr.Dataset:
        source = Oscillator(settings.zeta, unit)
        return transfer_map(source, settings.lag, settings.budget, *through)

    return {
        "oscillator_example": example(settings),
        "oscillator_map": over_readings("unit_variance", settings.unit_variance, moved),
        "oscillator_q": q_map(zetas, lags, settings),
    }


def grid(settings: Transfer, points: int) -> tuple[Array, Array]:
    (low_zeta, high_zeta), (low_lag, high_lag) = settings.zeta_range, settings.lag_range
    return np.geomspace(low_zeta, high_zeta, points), np.geomspace(low_lag, high_lag, points)


def q_map(zetas: Array, lags: Array, settings: Transfer) -> xr.Dataset:
    rule = settings.model_dump(include={"unit_variance", "zeta_range", "lag_range", "nodes"})
    return transferability(zetas, lags, settings.budget, **rule)


def example(settings: Transfer) -> xr.Dataset:
    source = Oscillator(settings.zeta, settings.unit_variance)
    joints = {
        "home": source.joint(settings.lag),
        "away": Oscillator(settings.example_zeta, source.unit_variance).joint(settings.example_lag),
    }
    encoder = gaussian.at_budget(joints["home"].modes, settings.budget).encoder
    budgets = np.linspace(0, 2 * settings.budget + 3, 101)

    def applied(case: str) -> xr.Dataset:
        spent, predicted = gaussian.transferred(joints[case].modes, encoder)
        return gaussian.solve(joints[case], None, budgets)[["i_past", "i_future"]].assign(
            spent=quantity((), spent, "i_past of the home encoder", "bits"),
            predicted=quantity((), predicted, "i_future of the home encoder", "bits"),
        )

    return over("case", joints, applied)
