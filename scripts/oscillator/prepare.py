"""The oscillator's joints, and a cloud of states followed through one lag."""

import numpy as np
import xarray as xr

from predib.joint.storage import store_gaussian
from predib.labelled import quantity
from predib.models.oscillator import Oscillator, transition
from scripts.common import Results, over
from scripts.oscillator.settings import Settings

# Where the cloud starts, and its width, in standard deviations of x and v.
START, SPREAD = np.array([1.0, 1.0]), 0.25


def run(settings: Settings) -> Results:
    zetas = sorted({settings.zeta, *settings.regime_zetas})
    lags = sorted({settings.lag, *settings.regime_lags})

    def by_lag(zeta: float) -> xr.Dataset:
        return over("lag", lags, lambda lag: store_gaussian(Oscillator(zeta).joint(lag)))

    return {"oscillator_joints": over("zeta", zetas, by_lag), "oscillator_cloud": cloud(settings)}


def cloud(settings: Settings) -> xr.Dataset:
    model, lag = Oscillator(settings.zeta), settings.lag
    random = np.random.default_rng(settings.seed)
    past = START + SPREAD * random.standard_normal((settings.samples, 2))
    future = model.evolve(past * model.deviations, lag, random) / model.deviations
    propagator, noise = transition(model.zeta, lag)
    covariances = [SPREAD**2 * np.eye(2), SPREAD**2 * propagator @ propagator.T + noise]
    return xr.Dataset(
        {
            "states": quantity(("time", "sample", "row"), [past, future], "scaled state"),
            "centre": quantity(("time", "row"), [START, propagator @ START], "exact scaled mean"),
            "covariance": quantity(
                ("time", "row", "column"), covariances, "exact scaled covariance"
            ),
            "limit": quantity(("row", "column"), noise, "scaled covariance given the exact past"),
        },
        coords={
            "time": quantity("time", ["past", "future"], "when"),
            "row": quantity("row", ["x", "v"], "coordinate"),
            "column": quantity("column", ["x", "v"], "coordinate"),
        },
    )
