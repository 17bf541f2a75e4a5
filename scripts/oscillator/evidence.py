"""The oscillator's limits, Q at other budgets, the explorer's grid, and convergence."""

import numpy as np
import xarray as xr

from predib.information import Array
from predib.joint.gaussian import GaussianJoint
from predib.labelled import known, quantity
from predib.models.oscillator import Oscillator, modes, transition
from predib.solvers import gaussian
from scripts.common import Results, over, over_readings
from scripts.convergence import Check, table
from scripts.oscillator.settings import Settings, Transfer
from scripts.oscillator.transfer import grid, q_map

Q_BUDGETS = (0.5, 1.0, 3.0, 5.0)
Q_POINTS, LATE_POINTS = 24, 200
LIMIT_ZETAS = (0.5, 1.0, 2.0, 1000.0)
LIGHT_ZETAS = (0.08, 0.02, 0.005)
HALF_PERIODS = np.linspace(0.01, 2.5, 6000)
MARKOV_SAMPLES = 6
EXPLORER = {
    "zeta": np.round(2.0 ** np.arange(-2, 2.01, 1 / 3), 3),
    "lag": np.array([0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10]),
    "budget": np.arange(0, 8.01, 0.25),
}


def run(settings: Settings, oscillator_q: xr.Dataset, oscillator_cloud: xr.Dataset) -> Results:
    transfer = settings.transfer
    zetas, lags = grid(transfer, Q_POINTS)

    late_lags = grid(transfer, LATE_POINTS)[1]

    def q_by_reading(zetas: Array, lags: Array) -> xr.Dataset:
        def by_budget(unit: str) -> xr.Dataset:
            changed = transfer.but(unit_variance=unit)
            return over("budget", Q_BUDGETS, lambda at: q_map(zetas, lags, changed.but(budget=at)))

        return over_readings("unit_variance", transfer.unit_variance, by_budget)

    return {
        "oscillator_limits": over(
            "zeta", LIMIT_ZETAS, lambda z: leading(z, np.geomspace(1e-3, 100, 51))
        ),
        "oscillator_swing": over("zeta", LIGHT_ZETAS, swing),
        "oscillator_state": over("zeta", LIMIT_ZETAS[:3], lambda z: state(z, lag=1, budget=3)),
        "oscillator_q_budgets": q_by_reading(zetas, lags),
        "oscillator_q_lags": q_by_reading(zetas[:1], late_lags),
        "oscillator_explorer": over("zeta", EXPLORER["zeta"], explorer),
        "oscillator_convergence": convergence(transfer, oscillator_q, oscillator_cloud),
    }


def leading(zeta: float, lags: Array) -> xr.Dataset:
    """Return the leading mode's angle in unscaled (x, v), and the slope of the curve at 0."""
    found = modes(zeta, lags)
    weight_x, weight_v = found.directions[..., 0].T
    from_x, from_v = transition(zeta, lags)[0][:, 0].T  # future position, from the scaled past
    return xr.Dataset(
        {
            "angle": quantity(
                "lag", np.arctan2(weight_v, weight_x), "angle from position", "radians"
            ),
            "slope": quantity("lag", found.predictable[:, 0], "slope of the curve at the origin"),
            "slope_loss": quantity("lag", np.exp(found.log_residual[:, 0]), "1 - slope"),
            "position_slope_loss": quantity("lag", 1 - from_x**2, "1 - slope, for position alone"),
            "position_angle": quantity(
                "lag",
                np.arctan2(2 * zeta * from_v, from_x),
                "angle that predicts position",
                "radians",
            ),
            **known("lag", information=found.information),
        },
        coords={"lag": quantity("lag", lags, "prediction lag", "relaxation times")},
    )


def swing(zeta: float) -> xr.Dataset:
    """Return the leading mode's angle over the first periods of a lightly damped oscillator."""
    angle = leading(zeta, 2 * np.pi * zeta * HALF_PERIODS).angle
    return xr.Dataset(
        {"angle": ("phase", angle.values, angle.attrs)},
        {"phase": quantity("phase", HALF_PERIODS, "lag / (2 zeta)", "pi radians")},
    )


def state(zeta: float, lag: float, budget: float) -> xr.Dataset:
    """Return what is lost by leaving velocity out of the state, and gained by older states."""
    model = Oscillator(zeta)
    joint = model.joint(lag)
    position_alone = np.array([[np.sqrt(4**budget - 1) / model.deviations[0]], [0]])
    i_future = gaussian.transferred(joint.modes, position_alone)[1]

    def covariance(early: int, late: int) -> Array:
        cross = model.joint(lag * abs(late - early)).cross
        return cross if late >= early else cross.T

    times = range(2 * MARKOV_SAMPLES)
    whole = np.block([[covariance(early, late) for late in times] for early in times])
    (past, cross), (_, future) = (np.hsplit(half, 2) for half in np.vsplit(whole, 2))
    windowed = GaussianJoint(past, cross, future).information
    return xr.Dataset(
        {
            **known((), i_future=i_future, information=joint.information),
            "bound": quantity(
                (), gaussian.at_budget(joint.modes, budget).i_future, "best i_future", "bits"
            ),
            "windowed": quantity((), windowed, "information between windows of states", "bits"),
        }
    )


def explorer(zeta: float) -> xr.Dataset:
    def at_lag(lag: float) -> xr.Dataset:
        joint = Oscillator(zeta).joint(lag)
        code = gaussian.at_budget(joint.modes, EXPLORER["budget"])
        scale = np.sqrt(np.outer(np.diag(joint.past), np.diag(joint.past)))
        variances, axes = np.linalg.eigh(np.array(gaussian.posteriors(joint, code.encoder)) / scale)
        tilt = np.degrees(np.arctan2(axes[..., 1, 1], axes[..., 0, 1])) % 180
        dims = "side", "budget"
        return xr.Dataset(
            {
                **known("budget", budget=EXPLORER["budget"], i_future=code.i_future),
                **known((), information=joint.information),
                "major": quantity(dims, np.sqrt(variances[..., 1]), "long scaled semi-axis"),
                "minor": quantity(dims, np.sqrt(variances[..., 0]), "short scaled semi-axis"),
                "tilt": quantity(dims, tilt, "angle of the long axis from position", "degrees"),
            },
            coords={"side": quantity("side", ["past", "future"], "what the ellipse is of")},
        )

    return over("lag", EXPLORER["lag"], at_lag)


def convergence(transfer: Transfer, q: xr.Dataset, cloud: xr.Dataset) -> xr.Dataset:
    nodes, every = transfer.nodes, max(transfer.points // Q_POINTS, 1)
    shown = q.q[::every, ::every]
    finer = q_map(shown.zeta.values, shown.lag.values, transfer.but(nodes=2 * nodes)).q
    sampled = cloud.covariance.copy(data=[np.cov(states.T) for states in cloud.states.values])
    samples = f"{cloud.sizes['sample']} samples to the exact result"
    return table(
        [
            Check("fig02", samples, "covariance of the clouds", sampled, cloud.covariance),
            Check("fig06", f"{nodes} quadrature nodes to {2 * nodes}", "Q", shown, finer),
            Check(
                "fig06",
                "every other grid point left out",
                "highest Q",
                q.q.max(),
                q.q[::2, ::2].max(),
            ),
        ]
    )
