"""Each mutation rate's two-state code applied at both rates."""

import xarray as xr

from predib.joint.storage import restore_discrete
from predib.solvers.evaluation import tiling
from scripts.common import over
from scripts.wright_fisher.settings import Settings


def run(
    settings: Settings, wright_fisher_joints: xr.Dataset, wright_fisher_sources: xr.Dataset
) -> xr.Dataset:
    def under(kernel: str) -> xr.Dataset:
        encoders = wright_fisher_sources.encoder.sel(kernel=kernel, drop=True)
        joints = wright_fisher_joints.sel(kernel=kernel)
        return over(
            "n_mu",
            settings.transfer_n_mu,
            lambda n_mu: tiling(encoders, restore_discrete(joints.sel(n_mu=n_mu))),
        )

    return over("kernel", wright_fisher_joints.kernel.values, under)
