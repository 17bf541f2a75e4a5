"""Bottleneck curves of Langevin motion, by window and by step."""

import numpy as np
import xarray as xr

from predib.joint.storage import restore_gaussian
from predib.solvers import gaussian
from scripts.common import Results, over
from scripts.langevin.settings import Settings

BUDGETS = np.linspace(0, 12, 121)


def run(
    settings: Settings, langevin_by_window: xr.Dataset, langevin_by_step: xr.Dataset
) -> Results:
    return {
        "langevin_window_curves": curves(langevin_by_window, "window"),
        "langevin_step_curves": curves(langevin_by_step, "step"),
    }


def curves(joints: xr.Dataset, dim: str) -> xr.Dataset:
    def curve(value: float) -> xr.Dataset:
        joint = restore_gaussian(joints.sel({dim: value}))
        return gaussian.solve(joint, None, BUDGETS).drop_dims(["past", "code"])

    return over(dim, joints[dim].values, curve)
