"""The tails of the Langevin correlations, growth under every reading, and convergence."""

from dataclasses import replace

import numpy as np
import xarray as xr

from predib.labelled import quantity
from scripts.common import Results, over, over_readings
from scripts.convergence import Check, table
from scripts.langevin.prepare import by_step, by_window, growth, model_of, prepare
from scripts.langevin.settings import Settings
from scripts.langevin.solve import curves

ALPHAS = (0.25, 0.5, 0.75)
TIMES = np.geomspace(1, 1e4, 161)


def run(
    settings: Settings,
    langevin_growth: xr.Dataset,
    langevin_window_curves: xr.Dataset,
    langevin_step_curves: xr.Dataset,
) -> Results:
    model, step = model_of(settings), settings.step
    xx, xv, vv = model.correlations(TIMES)
    tails = xr.Dataset(
        {
            "xx": quantity("time", xx, "position autocorrelation", "length squared"),
            "xv": quantity("time", xv, "position with earlier velocity", "length times speed"),
            "vv": quantity("time", vv, "velocity autocorrelation", "Var v"),
        },
        coords={"time": quantity("time", TIMES, "time", "time units")},
    )
    longest = settings.longest_window / step
    counts = np.unique(np.rint([0, *longest / 2 ** np.arange(np.log2(longest) + 1)]))

    def doublings(observe: str) -> xr.Dataset:
        def grown(alpha: float) -> xr.Dataset:
            result = growth(replace(model, alpha=alpha), settings, observe, step * counts)
            rate = quantity((), (1 - alpha) ** 2 / 8, "logarithmic growth per doubling", "bits")
            return result.assign(predicted=rate)

        return over("alpha", sorted({*ALPHAS, model.alpha}), grown)

    def as_in_the_figures(observe: str) -> xr.Dataset:
        return xr.Dataset(
            {
                "i_future": curves(by_window(model, settings, observe), "window").i_future,
                "information": by_step(model, settings, observe).information,
            }
        )

    fine = prepare(replace(model, node_spacing=model.node_spacing / 2), settings)
    knob = "spacing of the Laplace inversion halved"
    windows, steps = (curves(fine[f"langevin_by_{dim}"], dim) for dim in ("window", "step"))
    checks = [
        Check("fig07", knob, "curves (bits)", langevin_window_curves.i_future, windows.i_future),
        Check(
            "fig07",
            knob,
            "growth (bits)",
            langevin_growth.information,
            fine["langevin_growth"].information,
        ),
        Check("figS2", knob, "curves (bits)", langevin_step_curves.i_future, steps.i_future),
    ]
    return {
        "langevin_tails": tails,
        "langevin_doublings": over_readings("observe", settings.observe, doublings),
        "langevin_readings": over_readings("observe", settings.observe, as_in_the_figures),
        "langevin_convergence": table(checks),
    }
