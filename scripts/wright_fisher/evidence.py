"""Where two-state codes appear, transfer by a sampled histogram, rare mutation, and convergence."""

from dataclasses import replace

import numpy as np
import xarray as xr

from predib.joint.storage import restore_discrete
from predib.labelled import known, quantity
from predib.solvers.bottleneck import bottleneck
from predib.solvers.evaluation import evaluate
from scripts.common import Results, over
from scripts.convergence import Check, table
from scripts.wright_fisher import solve
from scripts.wright_fisher.prepare import model_of
from scripts.wright_fisher.settings import Settings

BETAS = np.geomspace(1, 1000, 61)
RATES = np.union1d(np.geomspace(1e-3, 0.2, 16), np.geomspace(0.2, 40, 16))
RAREST_SEEN = 10.0 ** np.arange(-24, -1)


def run(settings: Settings, wright_fisher_joints: xr.Dataset, **shown: xr.Dataset) -> Results:
    joints, kernels = wright_fisher_joints, wright_fisher_joints.kernel.values
    return {
        "wright_fisher_onset": over(
            "kernel", kernels, lambda k: onset(joints.sel(kernel=k), settings)
        ),
        "wright_fisher_histogram": over(
            "kernel", kernels, lambda k: histogram(joints.sel(kernel=k), settings)
        ),
        "wright_fisher_peak": over("kernel", kernels, lambda k: peak(settings, k)),
        "wright_fisher_convergence": convergence(joints, settings, shown),
    }


def onset(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    """Return the two-state code's bits against beta, at the highest mutation rate of figure 8."""
    joint = restore_discrete(joints.sel(n_mu=max(settings.two_code_n_mu)))
    curve = bottleneck(joint, beta=BETAS, clusters=2, tolerance=settings.tolerance)
    margins = np.sqrt(np.outer(joint.prior, joint.table.sum(axis=0)) + 1e-300)
    correlation = np.linalg.svd(joint.table / margins, compute_uv=False)[1]
    unstable = quantity(
        (), 1 / max(correlation, 1e-100) ** 2, "beta at which no code turns unstable"
    )
    return curve[["beta", "i_past"]].assign(unstable=unstable)


def histogram(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    """Transfer from high to low mutation an encoder left at 50/50 on states too rare to be seen."""
    low, high = (restore_discrete(joints.sel(n_mu=rate)) for rate in settings.transfer_n_mu)
    made, best = (solve.one_code(j, settings, 2, beta=settings.two_code_beta) for j in (high, low))
    rarest = xr.DataArray(quantity("rarest", RAREST_SEEN, "probability of the rarest state seen"))
    blind = made.encoder.where(made.prior >= rarest, 0.5)
    return evaluate(blind, low).assign(
        rarest=rarest,
        exact=quantity((), evaluate(made.encoder, low).i_future, "with the exact encoder", "bits"),
        optimal=quantity((), best.i_future, "with the low rate's own encoder", "bits"),
    )


def peak(settings: Settings, kernel: str) -> xr.Dataset:
    """Return the available information down to mutation far weaker than the paper's."""
    model = model_of(settings, kernel)

    def available(n_mu: float) -> xr.Dataset:
        joint = replace(model, n_mu=n_mu).joint(settings.lag)
        return xr.Dataset(known((), information=joint.information))

    return over("n_mu", RATES[model.size / 2 > RATES], available)


def convergence(joints: xr.Dataset, settings: Settings, results: Results) -> xr.Dataset:
    kernel, tighter = settings.kernel, settings.but(tolerance=settings.tolerance / 10)
    knob = f"solver tolerance {settings.tolerance:g} to {tighter.tolerance:g} bits"
    checks = []
    for figures, solver, measures in (
        (["fig08"], solve.curves, ["i_future"]),
        (["fig08"], solve.two_codes, ["past_given_code", "future_given_code"]),
        (["fig09"], solve.sources, ["encoder"]),
        (["fig11", "figS3"], solve.tilings, ["i_past", "i_future"]),
    ):
        shown = results[f"wright_fisher_{solver.__name__}"].sel(kernel=kernel)
        refined = solver(joints.sel(kernel=kernel), tighter)
        for name in measures:
            measure = f"{name} (bits)" if name.startswith("i_") else shown[name].long_name
            checks += [
                Check(figure, knob, measure, shown[name], refined[name]) for figure in figures
            ]
    if kernel == "diffusion":
        model = model_of(settings, kernel)
        coarse, fine = (
            xr.DataArray(replace(model, grid=times * model.size).joint(settings.lag).information)
            for times in (1, 2)
        )
        checks.append(Check("fig10", "diffusion grid doubled", "information (bits)", coarse, fine))
    return table(checks)
