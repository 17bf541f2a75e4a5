"""Simulated two-reporter experiments, and a reporter as a code for its repressor."""

from dataclasses import replace

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import InputError
from predib.estimation import noise
from predib.labelled import known, quantity
from predib.models.two_reporters import TwoReporters
from predib.solvers.bottleneck import bottleneck
from predib.solvers.evaluation import evaluate
from predib.studies.study import study
from scripts.common import Results, over
from scripts.gene_noise.settings import Settings

TRACE_SAMPLES, TRACE_STEP = 400, 0.05
DRAWS, FEWEST_MOLECULES = 10_000, 100
PART = {"part": quantity("part", noise.PARTS, "kind of noise")}


def run(settings: Settings) -> Results:
    model = TwoReporters(
        settings.repressor, settings.production, settings.memory, settings.threshold, settings.hill
    )
    return {
        "noise_experiment": experiment(model, settings),
        "noise_traces": traces(model, settings.seed),
        "noise_titration": over(
            "repressor",
            settings.titration.values,
            lambda at: measured(replace(model, repressor=at), settings),
        ),
        "noise_bound": bound(model, settings),
    }


def experiment(model: TwoReporters, settings: Settings) -> xr.Dataset:
    if model.expression * settings.cells < FEWEST_MOLECULES:
        raise InputError(
            f"repressed cells hold {model.expression:.2g} molecules each, too few to measure; "
            "raise gene_noise.production or gene_noise.cells, or lower gene_noise.repressor"
        )
    strains = {
        "induced": replace(model, repressor=model.repressor / 4),
        "repressed": model,
    }
    cells = [
        pd.DataFrame(
            each.simulate(settings.cells, seed=settings.seed + index)[0, :, :2],
            columns=["reporter 1", "reporter 2"],
        ).assign(strain=name)
        for index, (name, each) in enumerate(strains.items())
    ]
    result = (
        study(pd.concat(cells), "two_reporter", draws=DRAWS)
        .drop_attrs(deep=False)
        .assign_attrs(kind="two_reporter")
    )
    return result.assign(
        exact=quantity(("group", "part"), [each.noise for each in strains.values()], "exact noise")
    )


def traces(model: TwoReporters, seed: int) -> xr.Dataset:
    cases = {
        "extrinsic": replace(model, production=100 * model.production),
        "intrinsic": replace(model, repressor=0, production=model.expression / 4),
    }

    def trace(case: str) -> xr.Dataset:
        counts = cases[case].simulate(1, TRACE_SAMPLES, TRACE_STEP, seed)[:, 0, :2]
        return xr.Dataset(
            {
                "level": quantity(
                    ("time", "reporter"), counts / cases[case].expression, "count over its mean"
                ),
                "exact": quantity("part", cases[case].noise, "exact noise"),
            },
            PART
            | {
                "time": quantity("time", TRACE_STEP * np.arange(TRACE_SAMPLES), "time", "lifetimes")
            },
        )

    return over("case", cases, trace)


def measured(model: TwoReporters, settings: Settings) -> xr.Dataset:
    seed = settings.seed + round(1e3 * model.repressor)  # each level has its own cells
    cells = model.simulate(settings.cells, seed=seed)[0, :, :2]
    return xr.Dataset(
        {
            "expression": quantity((), model.expression, "mean copy number", "molecules"),
            "exact": quantity("part", model.noise, "exact noise"),
            "simulated": quantity(
                "part", noise.signed_root(noise.squared_noise(cells)), "noise of simulated cells"
            ),
        },
        PART,
    )


def bound(model: TwoReporters, settings: Settings) -> xr.Dataset:
    joint = model.joint(settings.lag)

    def as_a_code(production: float) -> xr.Dataset:
        gene = replace(model, production=production)
        return evaluate(gene.encoder(), joint).assign(
            intrinsic=quantity((), gene.noise[0], "intrinsic noise")
        )

    points = over("production", settings.productions.values, as_a_code)
    budgets = np.linspace(0, min(1.5 * points.i_past.max().item(), joint.past_entropy), 13)
    curve = bottleneck(joint, i_past=budgets)
    best = quantity("budget", curve.i_future, "best i_future", "bits")
    return points.assign(known("budget", budget=budgets) | {"bound": best})
