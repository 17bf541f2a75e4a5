"""Wright-Fisher curves and codes, under each kernel."""

from collections.abc import Callable
from functools import partial

import numpy as np
import xarray as xr

from predib.joint.discrete import DiscreteJoint
from predib.joint.storage import restore_discrete
from predib.labelled import quantity
from predib.solvers.bottleneck import bottleneck
from predib.solvers.evaluation import tiling
from scripts.common import Results, Settings, over

# Shares of the most that a code can hold, closer together where the curves branch.
SHARES = np.linspace(0, 1, 17) ** 1.3
FAINT_BITS = 0.05  # under this, one of two codes is hardly used, or hardly differs


def run(settings: Settings, wright_fisher_joints: xr.Dataset) -> Results:
    def by_kernel(solve: Callable) -> xr.Dataset:
        kernels = wright_fisher_joints.kernel.values
        return over(
            "kernel", kernels, lambda k: solve(wright_fisher_joints.sel(kernel=k), settings)
        )

    return {
        f"wright_fisher_{solve.__name__}": by_kernel(solve)
        for solve in (curves, two_codes, tilings, sources)
    }


def curves(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    joint = restore_discrete(joints.sel(n_mu=settings["n_mu"]))

    def curve(clusters: int) -> xr.Dataset:
        solve = partial(bottleneck, joint, clusters=clusters, tolerance=settings["tolerance"])
        most = solve(beta=np.inf).i_past.item()
        return solve(i_past=most * SHARES).drop_dims(["past", "code", "future"])

    return over("clusters", sorted(settings["curve_clusters"]), curve)


def two_codes(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    def solve(n_mu: float) -> xr.Dataset:
        joint = restore_discrete(joints.sel(n_mu=n_mu))
        code = given = one_code(joint, settings, 2, beta=settings["two_code_beta"])
        if given.i_past < FAINT_BITS:
            code = _two_at_budget(joint, settings, "two_code_budget")
        held = quantity((), given.i_past, "i_past at the paper's beta", "bits")
        return code.assign(i_past_at_given_beta=held)

    return over("n_mu", sorted(settings["two_code_n_mu"]), solve)


def tilings(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    joint = restore_discrete(joints.sel(n_mu=settings["n_mu"]))
    (few, more), many = settings["few_clusters"], settings["many_clusters"]
    cases = {
        "few": (few, np.inf),
        "more": (more, np.inf),
        "few_low": (few, settings["low_beta"]),
        "many_low": (many, settings["low_beta"]),
        "many_high": (many, settings["high_beta"]),
        "many_exact": (many, np.inf),
    }

    def solve(case: str) -> xr.Dataset:
        clusters, beta = cases[case]
        code = one_code(joint, settings, clusters, beta=beta)
        mean = (code.past_given_code * code.past).sum("past")
        spread = np.sqrt((code.past_given_code * (code.past - mean) ** 2).sum("past"))
        return code.assign(
            clusters=quantity((), clusters, "limit on the number of codes"),
            past_mean=quantity("code", mean, "mean frequency given the code"),
            past_spread=quantity("code", spread, "standard deviation of frequency given the code"),
        )

    return over("case", cases, solve)


def sources(joints: xr.Dataset, settings: Settings) -> xr.Dataset:
    """Return the codes that figure 9 transfers."""

    def solve(n_mu: float) -> xr.Dataset:
        return _two_at_budget(restore_discrete(joints.sel(n_mu=n_mu)), settings, "transfer_budget")

    return over("source", settings["transfer_n_mu"], solve)


def one_code(joint: DiscreteJoint, settings: Settings, clusters: int, **at: float) -> xr.Dataset:
    point = bottleneck(joint, clusters=clusters, tolerance=settings["tolerance"], **at).isel(
        point=0
    )
    return tiling(point.encoder, joint).assign(point[["beta", "codes", "converged", "information"]])


def _two_at_budget(joint: DiscreteJoint, settings: Settings, key: str) -> xr.Dataset:
    return one_code(joint, settings, 2, i_past=min(settings[key], joint.past_entropy))
