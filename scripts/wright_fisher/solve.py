"""Wright-Fisher curves and codes, under each kernel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import xarray as xr
from scipy.special import softmax

from predib.joint.discrete import DiscreteJoint
from predib.joint.storage import restore_discrete
from predib.labelled import quantity
from predib.solvers.bottleneck import bottleneck
from predib.solvers.evaluation import tiling
from scripts.common import Results, over
from scripts.wright_fisher.prepare import model_of
from scripts.wright_fisher.settings import Settings

# Shares of the most that a code can hold, closer together where the curves branch.
SHARES = np.linspace(0, 1, 17) ** 1.3
PLAIN_ITERATIONS = 4_000  # near beta 1, a code settles by a part in a thousand at each
FAINT_BITS = 0.05  # under this, one of two codes is hardly used, or hardly differs


def run(settings: Settings, wright_fisher_joints: xr.Dataset) -> Results:
    def by_kernel(solve: Callable) -> xr.Dataset:
        kernels = wright_fisher_joints.kernel.values
        return over(
            "kernel", kernels, lambda k: solve(wright_fisher_joints.sel(kernel=k), settings)
        )

    return {
        f"wright_fisher_{solve.__name__}": by_kernel(solve)
        for solve in (curves, two_codes, tilings, sources, copies, precision)
    }


def curves(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    joint = restore_discrete(joints.sel(n_mu=settings.n_mu))

    def curve(clusters: int) -> xr.Dataset:
        solve = partial(bottleneck, joint, clusters=clusters, tolerance=settings.tolerance)
        most = solve(beta=np.inf).i_past.item()
        return solve(i_past=most * SHARES).drop_dims(["past", "code", "future"])

    return over("clusters", sorted(settings.curve_clusters), curve)


def two_codes(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    def solve(n_mu: float) -> xr.Dataset:
        joint = restore_discrete(joints.sel(n_mu=n_mu))
        code = given = one_code(joint, settings, 2, beta=settings.two_code_beta)
        if given.i_past < FAINT_BITS:
            code = _two_at_budget(joint, settings, settings.two_code_budget)
        held = quantity((), given.i_past, "i_past at the paper's beta", "bits")
        return code.assign(i_past_at_given_beta=held)

    return over("n_mu", sorted(settings.two_code_n_mu), solve)


def tilings(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    joint = restore_discrete(joints.sel(n_mu=settings.n_mu))
    (few, more), many = settings.few_clusters, settings.many_clusters
    cases = {
        "few": (few, np.inf),
        "more": (more, np.inf),
        "few_low": (few, settings.low_beta),
        "many_low": (many, settings.low_beta),
        "many_high": (many, settings.high_beta),
    }

    def solve(case: str) -> xr.Dataset:
        clusters, beta = cases[case]
        code = one_code(joint, settings, clusters, beta=beta)
        return with_moments(code).assign(
            clusters=quantity((), clusters, "limit on the number of codes")
        )

    return over("case", cases, solve)


def copies(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    """Return many codes at low beta as the paper finds them: by Blahut-Arimoto from a random start.

    The library's solver merges equal codes as it goes, which would hide that they coincide.
    """
    joint = restore_discrete(joints.sel(n_mu=settings.n_mu))
    channel = joint.table / np.maximum(joint.prior, 1e-300)[:, None]
    start = np.full(settings.many_clusters, 0.1)
    encoder = np.random.default_rng(0).dirichlet(start, len(channel))
    for _ in range(PLAIN_ITERATIONS):
        with_future = encoder.T @ joint.table + 1e-300
        weight = with_future.sum(axis=1)
        fit = channel @ np.log(with_future.T / weight)
        encoder = softmax(np.log(weight) + settings.low_beta * fit, axis=1)
    labelled = xr.DataArray(encoder, {"past": joints.past}, ("past", "code"))
    code = with_moments(tiling(labelled, joint).drop_vars("encoder"))
    return code.sortby("past_mean")


def precision(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    """Return each code's moments at infinite beta. Only the diffusion has a grid to refine."""
    model = model_of(settings, joints.kernel.item())
    if model.kernel == "diffusion":
        model = replace(model, grid=max(settings.fine_grid, model.size))
    code = one_code(model.joint(settings.lag), settings, settings.many_clusters, beta=np.inf)
    states = quantity((), code.sizes["past"], "number of states")
    return with_moments(code).drop_dims(["past", "future"]).assign(states=states)


def with_moments(code: xr.Dataset) -> xr.Dataset:
    mean = (code.past_given_code * code.past).sum("past")
    spread = np.sqrt((code.past_given_code * (code.past - mean) ** 2).sum("past"))
    prior = np.interp(mean, code.past, code.prior)
    return code.assign(
        past_mean=quantity("code", mean, "mean frequency given the code"),
        past_spread=quantity("code", spread, "standard deviation of frequency given the code"),
        prior_at_mean=quantity("code", prior, "steady-state probability at that mean"),
    )


def sources(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    """Return the codes that figure 9 transfers."""

    def solve(n_mu: float) -> xr.Dataset:
        return _two_at_budget(
            restore_discrete(joints.sel(n_mu=n_mu)), settings, settings.transfer_budget
        )

    return over("source", settings.transfer_n_mu, solve)


def one_code(
    joint: DiscreteJoint,
    settings: Settings,
    clusters: int,
    beta: float | None = None,
    i_past: float | None = None,
) -> xr.Dataset:
    point = bottleneck(
        joint, beta=beta, i_past=i_past, clusters=clusters, tolerance=settings.tolerance
    ).isel(point=0)
    return tiling(point.encoder, joint).assign(point[["beta", "codes", "converged", "information"]])


def _two_at_budget(joint: DiscreteJoint, settings: Settings, budget: float) -> xr.Dataset:
    return one_code(joint, settings, 2, i_past=min(budget, joint.past_entropy))
