"""Wright-Fisher joints under both kernels, and their information against each parameter."""

from dataclasses import replace
from functools import partial

import numpy as np
import xarray as xr

from predib.joint.storage import store_discrete
from predib.labelled import quantity
from predib.models.wright_fisher import WrightFisher
from scripts.common import Results, over, over_readings
from scripts.wright_fisher.settings import Settings


def run(settings: Settings) -> Results:
    kernel = settings.kernel
    return {
        "wright_fisher_joints": over_readings("kernel", kernel, partial(joints, settings)),
        "wright_fisher_scans": over_readings("kernel", kernel, partial(scans, settings)),
    }


def model_of(settings: Settings, kernel: str) -> WrightFisher:
    return WrightFisher(settings.size, settings.n_mu, settings.n_s, kernel)


def joints(settings: Settings, kernel: str) -> xr.Dataset:
    model, lag = model_of(settings, kernel), settings.lag
    rates = sorted({settings.n_mu, *settings.two_code_n_mu, *settings.transfer_n_mu})
    return over("n_mu", rates, lambda n_mu: store_discrete(replace(model, n_mu=n_mu).joint(lag)))


def scans(settings: Settings, kernel: str) -> xr.Dataset:
    model, lag = model_of(settings, kernel), settings.lag
    rates, strengths = settings.scan_n_mu.values, settings.scan_n_s.values
    lags = np.unique(np.ceil(np.round(settings.scan_lag.values, 6)).astype(int))
    scanned = {
        "n_mu": (replace(model, n_mu=n_mu).joint(lag) for n_mu in rates),
        "lag": (model.joint(each) for each in lags),
        "n_s": (replace(model, n_s=n_s).joint(lag) for n_s in strengths),
    }
    return xr.Dataset(
        {
            f"by_{name}": quantity(name, [j.information for j in each], "I(past; future)", "bits")
            for name, each in scanned.items()
        },
        coords={
            "n_mu": quantity("n_mu", rates, "population size times mutation probability"),
            "lag": quantity("lag", lags, "prediction lag", "generations"),
            "n_s": quantity("n_s", strengths, "population size times selection coefficient"),
        },
    )
