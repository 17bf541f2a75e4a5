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
    """Find the codes that predict most for their memory (Tishby, Pereira and Bialek 1999).

    It minimises `I(past; code) - beta I(code; future)` over encoders. Give `beta`, or `i_past`,
    or neither for a curve at evenly spaced budgets.

    Parameters
    ----------
    joint : Gaussian, discrete, or of samples.
    beta : one value or several; 0 and infinity are allowed.
    i_past : budgets in bits, up to H(past) and log2 of `clusters`.
    clusters : the most states that a discrete code may have.
    tolerance : the change in the objective, in bits, that the discrete solver may ignore.
    seed, effort : with a limit on clusters, which random starts are made, and a multiple of their
        usual number.

    Returns
    -------
    A dataset with a `point` for each value, in the order asked for:

    - `beta`, `i_past` and `i_future`. For samples, the last is scored on samples that the encoder
      was not learnt from.
    - `encoder`: p(code | past), or the weights of a Gaussian code with unit noise.
    - `codes`: the distinct codes, or Gaussian dimensions, in use.
    - For tables: `decoder`, p(future | code); `converged`; `gap`, the estimated distance from the
      optimum if clusters are unlimited; and if not, the random `starts` and how many `agreed`.

    Examples
    --------
    >>> joint = predib.Oscillator(zeta=0.5).joint(lag=1)
    >>> predib.bottleneck(joint, i_past=[1, 3]).i_future.values.round(2)
    array([0.75, 1.38])
    """
    if beta is not None and i_past is not None:
        raise InputError("give beta or i_past, not both")
    betas = None if beta is None else as_nonnegative_list("beta", beta)
    budgets = None if i_past is None else as_nonnegative_list("i_past", i_past)
    if budgets is not None:
        require_number("i_past", float(budgets.max()))
    clusters = _checked(joint, clusters, tolerance)
    if isinstance(joint, SampleJoint):
        return sample.solve(joint, betas, budgets, clusters, Search.checked(seed, effort))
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
    """Find each beta at which the number of codes changes.

    Parameters
    ----------
    joint : Gaussian or discrete.
    up_to : the highest beta.
    clusters : the most states that a discrete code may have.
    tolerance : a table's new code counts once it gains about so many bits.

    Returns
    -------
    A dataset with `beta`, and the number of `codes` just above it. For a table each beta is
    bracketed to 0.1%. For a Gaussian joint it is exact, and `codes` counts dimensions.

    Examples
    --------
    >>> predib.transitions(predib.Oscillator(zeta=0.5).joint(lag=1)).beta.values.round(2)
    array([1.16, 6.38])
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
