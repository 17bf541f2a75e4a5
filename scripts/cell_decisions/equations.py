"""Both sides of the equations by which Barua and Hatzikirou derive their steady state."""

import numpy as np
import xarray as xr
from scipy import special
from scipy.integrate import cumulative_trapezoid

from predib.information import LN2, Array, mutual_information
from predib.labelled import quantity
from predib.models.linear_sensor import LinearSensor, decision_density
from scripts.common import over

# The expansions are stated for small updates. This is a step, in units of the scale it acts on.
SMALL = 1e-3
SCORES = np.linspace(-8, 8, 801)  # a grid in standard deviations
MISREADING = 0.1  # the chance that the environment misreads a state, in the test of equation 8


def equations(sensor: LinearSensor) -> xr.Dataset:
    ratios = {
        "fisher_expansion": (equation_2(), "divergence over the right side of equation 2"),
        "fisher_information": (equation_3(sensor), "right side of equation 3 over the information"),
        "rate_error": (equation_4(sensor), "error of equation 4, relative to the change"),
        "drift_left": (equation_10(sensor), "share of a step's change left by equation 10"),
    }
    joint_reading, own_readings = equation_8()
    y, printed, by_state = equation_23(sensor)
    return xr.Dataset(
        {name: quantity((), *ratio) for name, ratio in ratios.items()}
        | {
            "sum_error_joint": quantity((), joint_reading, "error of equation 8", "bits"),
            "sum_error_apart": quantity((), own_readings, "with a part for each state", "bits"),
            "printed_residual": quantity("y", printed, "equation 21 under equation 23, scaled"),
            "mended_residual": quantity("y", by_state, "with its last gradient along the state"),
        },
        {"y": quantity("y", y, "environment")},
    )


def likelihood(sensor: LinearSensor, y: Array | float, x: Array | float) -> Array:
    spread = sensor.spread(x)
    return np.exp(-((y / spread) ** 2) / 2) / (np.sqrt(2 * np.pi) * spread)


def narrow_prior(sensor: LinearSensor) -> tuple[Array, Array, float]:
    """Return states, their normal probabilities and its width: one that the sensor barely moves."""
    width = SMALL * sensor.bias / sensor.gain
    return sensor.mean + width * SCORES, special.softmax(-(SCORES**2) / 2), width


def equation_2() -> float:
    """Shift a skewed density, Gumbel's, by a small step."""

    def log_density(x: Array) -> Array:
        return -x - np.exp(-x)

    x = np.linspace(-4, 30, 4001)
    density = special.softmax(log_density(x))
    divergence = density @ (log_density(x) - log_density(x - SMALL))
    fisher = density @ np.gradient(log_density(x), x) ** 2
    return divergence / (fisher * SMALL**2 / 2)


def equation_3(sensor: LinearSensor) -> float:
    """Take the step to be that of the belief's mean, and average over what may be seen."""
    x, prior, width = narrow_prior(sensor)
    joint = prior[:, None] * likelihood(sensor, sensor.bias * SCORES, x[:, None])
    joint /= joint.sum()
    seen = joint.sum(axis=0)
    steps = (x - sensor.mean) @ joint / seen
    return float(seen @ (steps / width) ** 2) / 2 / (LN2 * mutual_information(joint))


def equation_4(sensor: LinearSensor) -> float:
    """Compare the exact change over one update with the printed expansion."""
    x, prior, width = narrow_prior(sensor)
    seen, step = 2 * sensor.bias, SMALL * width
    evidence = prior @ likelihood(sensor, seen, x)

    def belief(x: Array) -> Array:
        return np.exp(-(((x - sensor.mean) / width) ** 2) / 2)

    def flow(x: Array) -> Array:
        return likelihood(sensor, seen, x) / evidence

    exact = flow(x - step) * belief(x - step) - belief(x)
    printed = -step * np.gradient(belief(x), x) - (1 - flow(x)) * belief(x)
    return abs(printed - exact).sum() / abs(exact).sum()


def equation_8() -> tuple[float, float]:
    """Return the mean error for two independent bits, read as their sum and read apart."""
    reading = np.array([[1 - MISREADING, MISREADING], [MISREADING, 1 - MISREADING]])
    apart = np.einsum("ac,bd->abcd", reading, reading).reshape(2, 2, 4) / 4
    summed = apart @ np.eye(3)[[0, 1, 1, 2]]

    def error(joint: Array) -> float:
        def pointwise(table: Array) -> Array:
            states = table.sum(axis=2, keepdims=True)
            return np.log2(table / states / joint.sum(axis=(0, 1)))

        parts = sum(pointwise(joint.sum(axis=other, keepdims=True)) for other in (0, 1))
        return (joint * abs(pointwise(joint) - parts)).sum()

    return error(summed), error(apart)


def equation_10(sensor: LinearSensor) -> float:
    """Update and shift equation 10's density once. A steady state would not move."""
    step = SMALL**2 * sensor.bias / sensor.gain
    x = narrow_prior(sensor)[0]

    def pointwise(x: Array) -> Array:
        return np.log(likelihood(sensor, 0.0, x) / likelihood(sensor, 0.0, sensor.mean))

    density = decision_density(pointwise, x, -1 / step)

    def change(updated: Array) -> float:
        shifted = np.exp(np.interp(x - step, x, np.log(updated)))
        return abs(shifted / shifted.sum() - density / density.sum()).sum()

    return change(np.exp(pointwise(x)) * density) / change(density)


def equation_23(sensor: LinearSensor) -> tuple[Array, Array, Array]:
    """Solve equation 23 for the coupling, and return what is then left of equation 21."""
    y, step = sensor.bias * SCORES, SMALL * sensor.bias / sensor.gain
    x = sensor.mean + step * np.array([-1, 0, 1])
    environment = likelihood(sensor, y, x[:, None])
    state = decision_density(sensor.entropy, x, sensor.beta, sensor.beta_prime)
    along_x, along_y = np.array(np.gradient(environment, x, y))[:, 1]
    slow_part = (np.gradient(state, x)[1] / state[1] - sensor.drift(x[1])) * environment[1]

    def left_over(last_term: Array) -> Array:
        coupled = -cumulative_trapezoid(last_term, y, initial=0) / 2  # sigma_12 p(y | x)
        return (slow_part + 2 * np.gradient(coupled, y) + along_x) / abs(along_x).max()

    return y, left_over(along_y), left_over(along_x)


def gain_while_learning(sensor: LinearSensor, updates: int) -> xr.Dataset:
    """Follow section 5: a jointly normal state and environment, under exact Bayesian updates.

    The source has the gain fall with their covariance, and also defines it by the sensor alone.
    """
    start = (sensor.bias / sensor.gain) ** 2 / 4

    def followed(case: str) -> xr.Dataset:
        gains, variances = [sensor.gain], [start]
        for _ in range(updates):
            variances.append(1 / (1 / variances[-1] + (gains[-1] / sensor.bias) ** 2))
            covariance = gains[-1] * variances[-1]
            gains.append(covariance / start if case == "follows the covariance" else sensor.gain)
        gain, variance = np.array(gains), np.array(variances)
        return xr.Dataset(
            {
                "gain": quantity("update", gain, "g"),
                "covariance": quantity("update", gain * variance, "Cov(x, y)"),
                "excess": quantity("update", gain**2 * variance, "equation 31 less b^2"),
            },
            {"update": quantity("update", np.arange(updates + 1), "observations so far")},
        )

    return over("case", ["follows the covariance", "is fixed by the sensor"], followed)
