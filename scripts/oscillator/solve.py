"""The oscillator's optimal codes, a rotated one, and the Kalman filter's."""

import numpy as np
import xarray as xr

from predib.information import Array
from predib.joint.gaussian import GaussianJoint
from predib.joint.storage import restore_gaussian
from predib.labelled import known, quantity
from predib.models.oscillator import Oscillator
from predib.solvers import gaussian
from scripts.common import Results, over
from scripts.oscillator.settings import Settings


def run(settings: Settings, oscillator_joints: xr.Dataset) -> Results:
    def joint_at(zeta: float, lag: float) -> GaussianJoint:
        return restore_gaussian(oscillator_joints.sel(zeta=zeta, lag=lag))

    def regimes(zeta: float) -> xr.Dataset:
        budget = settings.regime_budget
        return over("lag", settings.regime_lags, lambda lag: optimal(joint_at(zeta, lag), budget))

    joint = joint_at(settings.zeta, settings.lag)
    filtered = kalman(joint, settings)
    reach = max(max(settings.budgets) + 3, filtered.i_past.max().item())
    return {
        "oscillator_curve": curve(joint, reach),
        "oscillator_budgets": over("budget", settings.budgets, lambda at: optimal(joint, at)),
        "oscillator_regimes": over("zeta", settings.regime_zetas, regimes),
        "oscillator_rotated": rotated(joint, settings.rotated_budget, settings.rotation),
        "oscillator_kalman": filtered,
    }


def curve(joint: GaussianJoint, reach: float) -> xr.Dataset:
    second = gaussian.at_beta(joint.modes, min(joint.critical_beta[1], 1e300))
    return gaussian.solve(joint, None, np.linspace(0, reach, 161)).assign(
        transition_i_past=quantity((), second.i_past, "where the code becomes 2D", "bits"),
        transition_i_future=quantity((), second.i_future, "where the code becomes 2D", "bits"),
    )


def optimal(joint: GaussianJoint, budget: float) -> xr.Dataset:
    return ellipses(joint, gaussian.at_budget(joint.modes, budget).encoder)


def ellipses(joint: GaussianJoint, encoder: Array) -> xr.Dataset:
    """Return what a code leaves unknown, in coordinates scaled to unit variance."""
    scale = np.sqrt(np.outer(np.diag(joint.past), np.diag(joint.past)))
    past, future = gaussian.posteriors(joint, encoder)
    i_past, i_future = gaussian.transferred(joint.modes, encoder)
    square = ("row", "column")
    return xr.Dataset(
        {
            **known((), i_past=i_past, i_future=i_future, information=joint.information),
            "past_given_code": quantity(square, past / scale, "scaled covariance of the past"),
            "future_given_code": quantity(
                square, future / scale, "scaled covariance of the future"
            ),
        },
        coords={name: quantity(name, ["x", "v"], "coordinate") for name in square},
    )


def rotated(joint: GaussianJoint, budget: float, degrees: float) -> xr.Dataset:
    # A turn in scaled coordinates keeps the information about the past exactly.
    deviations, angle = np.sqrt(np.diag(joint.past))[:, None], np.radians(degrees)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    best = gaussian.at_budget(joint.modes, budget).encoder
    encoders = {"optimal": best, "rotated": turn @ (best * deviations) / deviations}
    return over("case", encoders, lambda case: ellipses(joint, encoders[case]))


def kalman(joint: GaussianJoint, settings: Settings) -> xr.Dataset:
    model, noises = Oscillator(settings.zeta), settings.kalman_noise.values
    encoders = np.array([model.kalman_encoder(settings.lag, noise) for noise in noises])
    i_past, i_future = gaussian.transferred(joint.modes, encoders)
    bound = gaussian.at_budget(joint.modes, i_past).i_future
    return xr.Dataset(
        {
            **known("noise", i_past=i_past, i_future=i_future),
            "bound": quantity("noise", bound, "best i_future at the same i_past", "bits"),
        },
        coords={"noise": quantity("noise", noises, "variance of the observation noise", "Var x")},
    )
