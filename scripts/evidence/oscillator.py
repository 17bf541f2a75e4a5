"""The oscillator's limits, Q at other budgets, the explorer's grid, and convergence."""

import numpy as np
import xarray as xr

from predib.information import Array
from predib.labelled import known, quantity
from predib.models.oscillator import UNIT_VARIANCES, Oscillator, modes
from predib.solvers import gaussian
from scripts.common import Results, Settings, over
from scripts.evidence.convergence import Check, table
from scripts.transfer.oscillator import grid, q_map

Q_BUDGETS = (0.5, 1.0, 3.0, 5.0)
Q_POINTS = 24
LIMIT_ZETAS = (0.5, 1.0, 2.0, 1000.0)
LIGHT_DAMPING = 0.02
EXPLORER = {
    "zeta": np.round(2.0 ** np.arange(-2, 2.01, 1 / 3), 3),
    "lag": np.array([0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10]),
    "budget": np.arange(0, 8.01, 0.25),
}


def run(settings: Settings, oscillator_q: xr.Dataset, oscillator_cloud: xr.Dataset) -> Results:
    transfer = settings["transfer"]
    zetas, lags = grid(transfer, Q_POINTS)

    def by_budget(unit: str) -> xr.Dataset:
        changed = transfer | {"unit_variance": unit}
        return over("budget", Q_BUDGETS, lambda at: q_map(zetas, lags, changed | {"budget": at}))

    half_period = 2 * np.pi * LIGHT_DAMPING
    return {
        "oscillator_limits": over(
            "zeta", LIMIT_ZETAS, lambda z: leading(z, np.geomspace(1e-3, 100, 51))
        ),
        "oscillator_swing": leading(LIGHT_DAMPING, half_period * np.linspace(0.01, 2.5, 2491)),
        "oscillator_q_budgets": over("unit_variance", UNIT_VARIANCES, by_budget),
        "oscillator_explorer": over("zeta", EXPLORER["zeta"], explorer),
        "oscillator_convergence": convergence(transfer, oscillator_q, oscillator_cloud),
    }


def leading(zeta: float, lags: Array) -> xr.Dataset:
    """Return the leading mode's angle in unscaled (x, v), and the slope of the curve at 0."""
    found = modes(zeta, lags)
    weight_x, weight_v = found.directions[..., 0].T
    return xr.Dataset(
        {
            "angle": quantity(
                "lag", np.arctan2(weight_v, weight_x), "angle from position", "radians"
            ),
            "slope": quantity("lag", found.predictable[:, 0], "slope of the curve at the origin"),
            "slope_loss": quantity("lag", np.exp(found.log_residual[:, 0]), "1 - slope"),
            "phase": quantity("lag", lags / (2 * zeta * np.pi), "lag / (2 zeta)", "pi radians"),
        },
        coords={"lag": quantity("lag", lags, "prediction lag", "relaxation times")},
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


def convergence(transfer: Settings, q: xr.Dataset, cloud: xr.Dataset) -> xr.Dataset:
    shown = q.q.sel(unit_variance=transfer["unit_variance"])
    nodes, points = transfer["nodes"], transfer["points"]
    finer = q_map(shown.zeta.values, shown.lag.values, transfer | {"nodes": 2 * nodes}).q
    denser = q_map(*grid(transfer, 2 * points - 1), transfer).q
    sampled = cloud.covariance.copy(data=[np.cov(states.T) for states in cloud.states.values])
    samples = f"{cloud.sizes['sample']} samples to the exact result"
    return table(
        [
            Check("fig02", samples, "covariance of the clouds", sampled, cloud.covariance),
            Check("fig06", f"{nodes} quadrature nodes to {2 * nodes}", "Q", shown, finer),
            Check(
                "fig06",
                f"{points} grid points to {2 * points - 1}",
                "highest Q",
                shown.max(),
                denser.max(),
            ),
        ]
    )
