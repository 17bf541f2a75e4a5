"""The tails of the Langevin correlations, growth at other exponents, and convergence."""

from dataclasses import replace

import numpy as np
import xarray as xr

from predib.labelled import quantity
from scripts.common import Results, Settings, over
from scripts.evidence.convergence import Check, table
from scripts.prepare.langevin import growth, model_of, prepare
from scripts.solve.langevin import curves

ALPHAS = (0.25, 0.5, 0.75)
TIMES = np.geomspace(1, 1e4, 161)
DOUBLINGS = 6


def run(
    settings: Settings,
    langevin_growth: xr.Dataset,
    langevin_window_curves: xr.Dataset,
    langevin_step_curves: xr.Dataset,
) -> Results:
    model, step = model_of(settings), settings["step"]
    xx, _, vv = model.correlations(TIMES)
    tails = xr.Dataset(
        {
            "xx": quantity("time", xx, "position autocorrelation", "length squared"),
            "vv": quantity("time", vv, "velocity autocorrelation", "Var v"),
        },
        coords={"time": quantity("time", TIMES, "time", "time units")},
    )
    steps = np.unique(np.ceil(settings["longest_window"] / step / 2 ** np.arange(DOUBLINGS + 1)))

    def grown(alpha: float) -> xr.Dataset:
        result = growth(replace(model, alpha=alpha), settings["lag"], step, step * steps)
        predicted = quantity((), (1 - alpha) ** 2 / 8, "predicted growth per doubling", "bits")
        return result.assign(predicted=predicted)

    fine = prepare(replace(model, node_spacing=model.node_spacing / 2), settings)
    knob = "spacing of the Laplace inversion halved"
    by_window, by_step = (curves(fine[f"langevin_by_{dim}"], dim) for dim in ("window", "step"))
    checks = [
        Check("fig07", knob, "curves (bits)", langevin_window_curves.i_future, by_window.i_future),
        Check(
            "fig07",
            knob,
            "growth (bits)",
            langevin_growth.information,
            fine["langevin_growth"].information,
        ),
        Check("figS2", knob, "curves (bits)", langevin_step_curves.i_future, by_step.i_future),
    ]
    return {
        "langevin_tails": tails,
        "langevin_doublings": over("alpha", ALPHAS, grown),
        "langevin_convergence": table(checks),
    }
