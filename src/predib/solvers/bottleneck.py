"""The public solver, for any joint."""

import xarray as xr
from numpy.typing import ArrayLike

from predib.checks import as_nonnegative_list, require_number, require_whole
from predib.errors import InputError
from predib.joint.discrete import DiscreteJoint
from predib.joint.gaussian import GaussianJoint
from predib.joint.sample import SampleJoint
from predib.labelled import known
from predib.solvers import gaussian, sample
from predib.solvers.discrete import soft
from predib.solvers.discrete.partitions import Search

TOLERANCE = 1e-5


def bottleneck(
    joint: GaussianJoint | DiscreteJoint | SampleJoint,
    *,
    beta: ArrayLike | None = None,
    i_past: ArrayLike | None = None,
    clusters: int | None = None,
    tolerance: float = TOLERANCE,
    seed: int = 0,
    effort: float = 1,
) -> xr.Dataset:
    """Minimise `I(past; code) - beta I(code; future)` over encoders.

    Give the values of `beta`, or budgets `i_past` in bits, or neither for the whole curve.
    `clusters` limits the size of a discrete code, and `tolerance` is the change in the objective,
    in bits, that the discrete solver may ignore. Points come back in the order asked for.
    With a limit on clusters, `effort` multiplies the random starts, and `seed` chooses them.
    For samples, `i_future` is scored on samples that the encoder was not learnt from.
    """
    if beta is not None and i_past is not None:
        raise InputError("give beta or i_past, not both")
    betas = None if beta is None else as_nonnegative_list("beta", beta)
    budgets = None if i_past is None else as_nonnegative_list("i_past", i_past)
    if budgets is not None:
        require_number("i_past", float(budgets.max()))
    clusters = _checked(joint, clusters, tolerance)
    if isinstance(joint, SampleJoint):
        return sample.solve(joint, betas, budgets, clusters)
    if isinstance(joint, GaussianJoint):
        return gaussian.solve(joint, betas, budgets)
    return soft.solve(joint, betas, budgets, clusters, tolerance, Search.checked(seed, effort))


def transitions(
    joint: GaussianJoint | DiscreteJoint,
    *,
    up_to: float = 100.0,
    clusters: int | None = None,
    tolerance: float = TOLERANCE / 100,
) -> xr.Dataset:
    """Return each `beta` below `up_to` at which the number of `codes` changes.

    For a table, a new code counts once it gains about the tolerance, and its beta is
    bracketed to 0.1%. For a Gaussian joint the betas are exact, and `codes` counts dimensions.
    """
    require_number("up_to", up_to, above=1)
    clusters = _checked(joint, clusters, tolerance)
    if isinstance(joint, SampleJoint):
        raise InputError("samples cannot place transitions; bottleneck gives `codes` at each beta")
    if isinstance(joint, DiscreteJoint):
        return soft.transitions(joint, up_to, clusters, tolerance)
    betas = joint.critical_beta[joint.critical_beta <= up_to]
    return xr.Dataset(known("transition", beta=betas, codes=range(1, len(betas) + 1)))


def _checked(joint: object, clusters: int | None, tolerance: float) -> int | None:
    if not isinstance(joint, GaussianJoint | DiscreteJoint | SampleJoint):
        raise InputError(
            f"the joint is a {type(joint).__name__}; wrap a table in DiscreteJoint, covariances in "
            "GaussianJoint or samples in SampleJoint, or call a model's or Tracks' joint(lag=...)"
        )
    require_number("tolerance", tolerance, at_least=1e-12)
    if clusters is not None and isinstance(joint, GaussianJoint):
        raise InputError(
            "clusters applies to a DiscreteJoint or samples only; a Gaussian code is continuous"
        )
    return None if clusters is None else require_whole("clusters", clusters, 1)
