"""Joints of windows of generalised Langevin motion, and their information as the window grows."""

import numpy as np
import xarray as xr

from predib.joint.storage import store_gaussian
from predib.labelled import known
from predib.models.generalized_langevin import GeneralizedLangevin
from scripts.common import Results, Settings, over


def run(settings: Settings) -> Results:
    return prepare(model_of(settings), settings)


def model_of(settings: Settings) -> GeneralizedLangevin:
    return GeneralizedLangevin(settings["alpha"], settings["gamma"], settings["omega"])


def prepare(model: GeneralizedLangevin, settings: Settings) -> Results:
    lag, step, sampling = settings["lag"], settings["step"], settings["sampling"]
    longest = settings["longest_window"] / step
    counts = np.unique(np.rint([0, *longest / np.sqrt(2) ** np.arange(2 * np.log2(longest) + 1)]))
    return {
        "langevin_by_window": over(
            "window",
            sorted(settings["windows"]),
            lambda window: store_gaussian(model.joint(lag, window, step)),
        ),
        "langevin_by_step": over(
            "step",
            sorted(sampling["steps"], reverse=True),
            lambda each: store_gaussian(model.joint(sampling["lag"], sampling["window"], each)),
        ),
        "langevin_growth": growth(model, lag, step, step * counts),
    }


def growth(model: GeneralizedLangevin, lag: float, step: float, windows: np.ndarray) -> xr.Dataset:
    def available(window: float) -> xr.Dataset:
        return xr.Dataset(known((), information=model.joint(lag, window, step).information))

    return over("window", windows, available)
