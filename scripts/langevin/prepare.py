"""Joints of windows of generalised Langevin motion, and their information as the window grows."""

import numpy as np
import xarray as xr

from predib.joint.storage import store_gaussian
from predib.labelled import known
from predib.models.generalized_langevin import GeneralizedLangevin
from scripts.common import Results, over
from scripts.langevin.settings import Settings


def run(settings: Settings) -> Results:
    return prepare(model_of(settings), settings)


def model_of(settings: Settings) -> GeneralizedLangevin:
    return GeneralizedLangevin(settings.alpha, settings.gamma, settings.omega)


def prepare(model: GeneralizedLangevin, settings: Settings) -> Results:
    step, observe = settings.step, settings.observe
    longest = settings.longest_window / step
    counts = np.unique(np.rint([0, *longest / np.sqrt(2) ** np.arange(2 * np.log2(longest) + 1)]))
    return {
        "langevin_by_window": by_window(model, settings, observe),
        "langevin_by_step": by_step(model, settings, observe),
        "langevin_growth": growth(model, settings, observe, step * counts),
    }


def by_window(model: GeneralizedLangevin, settings: Settings, observe: str) -> xr.Dataset:
    def stored(window: float) -> xr.Dataset:
        return store_gaussian(model.joint(settings.lag, window, settings.step, observe))

    return over("window", sorted(settings.windows), stored)


def by_step(model: GeneralizedLangevin, settings: Settings, observe: str) -> xr.Dataset:
    sampling = settings.sampling

    def stored(step: float) -> xr.Dataset:
        return store_gaussian(model.joint(sampling.lag, sampling.window, step, observe))

    return over("step", sorted(sampling.steps, reverse=True), stored)


def growth(
    model: GeneralizedLangevin, settings: Settings, observe: str, windows: np.ndarray
) -> xr.Dataset:
    def available(window: float) -> xr.Dataset:
        joint = model.joint(settings.lag, window, settings.step, observe)
        return xr.Dataset(known((), information=joint.information))

    return over("window", windows, available)
