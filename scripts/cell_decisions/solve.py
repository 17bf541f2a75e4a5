"""Steady states of a sensing cell, their peaks, its learning, and simulation beside theory."""

from dataclasses import replace

import numpy as np
import xarray as xr
from scipy import special

from predib.information import LN2, Array, mutual_information
from predib.labelled import quantity
from predib.models.linear_sensor import LinearSensor, decision_density
from scripts.cell_decisions.equations import equations, gain_while_learning
from scripts.cell_decisions.settings import Settings
from scripts.common import Results, over

POINTS, MAP_POINTS, HISTOGRAM_BINS = 301, 60, 30
LEARNERS = 400
TIMES = (0.05, 0.5, 4.0)


def run(settings: Settings) -> Results:
    own = settings.model_dump(include={"gain", "bias", "mean", "beta_prime", "low", "high"})
    sensor = LinearSensor(max(settings.betas), **own)
    x = np.linspace(sensor.low, sensor.high, POINTS)

    def by_beta(gain: float) -> xr.Dataset:
        return over(
            "beta",
            sorted(settings.betas),
            lambda b: densities(replace(sensor, beta=b, gain=gain), x),
        )

    return {
        "cell_steady_states": over("gain", [0, sensor.gain], by_beta),
        "cell_peaks": peaks(sensor, x, max(map(abs, settings.betas))),
        "cell_learning": learning(sensor, settings),
        "cell_equations": equations(sensor),
        "cell_gain": gain_while_learning(sensor, settings.updates),
        "cell_simulation": simulation(sensor, settings),
    }


def densities(sensor: LinearSensor, x: Array) -> xr.Dataset:
    forms = {
        "derived": (sensor.steady_state(x), "closed form of equation 29"),
        "quadrature": (
            decision_density(sensor.entropy, x, sensor.beta, sensor.beta_prime),
            "equation 29 by quadrature",
        ),
        "printed": (equation_30(sensor, x), "equation 30 as printed"),
        "printed_turned": (
            equation_30(replace(sensor, beta=-sensor.beta), x),
            "that, at minus beta",
        ),
        "least_uncertainty": (sensor.least_uncertainty(x), "equation 33"),
    }
    variables = {name: quantity("x", *form, "1 / x") for name, form in forms.items()}
    for name in "derived", "printed":
        variables[f"{name}_peaks"] = quantity((), is_peak(forms[name][0]).sum(), "number of peaks")
    return xr.Dataset(variables, {"x": quantity("x", x, "inner state")})


def equation_30(sensor: LinearSensor, x: Array) -> Array:
    """Return the density as the source prints it, in its two cases."""
    b, g, beta, beta_prime = sensor.bias, sensor.gain, sensor.beta, sensor.beta_prime
    if g:
        power = beta * (x - sensor.mean + b / g)
        log_density = power * np.log(b + g * (x - sensor.mean)) - (beta + beta_prime) * x
    else:
        log_density = -(beta * np.log(b) + beta_prime) * x
    density = special.softmax(log_density)
    return density / np.trapezoid(density, x)


def is_peak(density: Array) -> np.ndarray:
    padded = np.r_[0, density, 0]
    return (density > padded[:-2]) & (density > padded[2:])


def peaks(sensor: LinearSensor, x: Array, reach: float) -> xr.Dataset:
    betas, gains = np.linspace(-reach, reach, MAP_POINTS), np.linspace(0, sensor.gain, MAP_POINTS)

    def shape(beta: float, gain: float) -> int:
        found = is_peak(
            decision_density(replace(sensor, gain=gain).entropy, x[::3], beta, sensor.beta_prime)
        )
        return 2 if found.sum() > 1 else int(found[1:-1].any())

    meaning = "0: one peak at an edge; 1: one peak inside; 2: two peaks"
    return xr.Dataset(
        {
            "peaks": quantity(
                ("beta", "gain"), [[shape(b, g) for g in gains] for b in betas], meaning
            )
        },
        {
            "beta": quantity("beta", betas, "sensitivity"),
            "gain": quantity("gain", gains, "gain of the sensor"),
        },
    )


def learning(sensor: LinearSensor, settings: Settings) -> xr.Dataset:
    """Follow cells that start unsure of a state which is in truth at the mean."""
    reach, updates = min(sensor.mean - sensor.low, sensor.high - sensor.mean), settings.updates
    x, prior = sensor.mean + np.linspace(-reach, reach, 81), np.full(81, 1 / 81)
    seen = sensor.bias * np.random.default_rng(settings.seed).standard_normal((LEARNERS, updates))
    beliefs = np.concatenate(
        [np.tile(prior, (LEARNERS, 1, 1)), sensor.learn(x, prior, seen)], axis=1
    )
    variance = (beliefs @ x**2 - (beliefs @ x) ** 2).mean(axis=0)
    # Equation 1, on a grid of what might be seen first.
    y = np.linspace(-7, 7, 801) * sensor.spread(x[-1])
    joint = prior[:, None] * special.softmax(-((y / sensor.spread(x)[:, None]) ** 2) / 2, axis=1)
    divergences = (
        special.rel_entr(sensor.learn(x, prior, y[:, None])[:, 0], prior).sum(axis=1) / LN2
    )
    return xr.Dataset(
        {
            "belief": quantity(
                ("update", "x"), beliefs[0] / (x[1] - x[0]), "one cell's belief", "1 / x"
            ),
            "uncertainty": quantity(
                "update", sensor.bias**2 + sensor.gain**2 * variance, "mean of b^2 + g^2 Var x"
            ),
            "floor": quantity((), sensor.bias**2, "b^2"),
            "divergence": quantity(
                (), joint.sum(axis=0) @ divergences, "mean divergence of the first update", "bits"
            ),
            "information": quantity((), mutual_information(joint), "I(x; y)", "bits"),
        },
        {
            "update": quantity("update", np.arange(updates + 1), "observations so far"),
            "x": quantity("x", x, "inner state"),
        },
    )


def simulation(sensor: LinearSensor, settings: Settings) -> xr.Dataset:
    edges = np.linspace(sensor.low, sensor.high, HISTOGRAM_BINS + 1)
    centres = (edges[1:] + edges[:-1]) / 2

    def at(time: float) -> xr.Dataset:
        states, environment = sensor.simulate(
            sensor.mean, time, settings.cells, 2e-3, seed=settings.seed
        )
        x, density = sensor.fokker_planck(sensor.mean, time, 6 * HISTOGRAM_BINS)
        counts, squares = (
            np.histogram(states, edges, weights=w)[0] for w in (None, environment**2)
        )
        spread = np.sqrt(squares / np.where(counts >= 30, counts, np.nan))
        return xr.Dataset(
            {
                "simulated": quantity(
                    "bin", counts / len(states) / np.diff(edges), "histogram of cells", "1 / x"
                ),
                "fokker_planck": quantity(
                    "x", density, "solution of the Fokker-Planck equation", "1 / x"
                ),
                "environment": quantity(
                    "bin", spread, "spread of the environment around those cells"
                ),
            },
            {"x": quantity("x", x, "inner state"), "bin": quantity("bin", centres, "inner state")},
        )

    result = over("time", TIMES, at)
    # Equation 25's last term only acts when beta' is not 0, so that is tried at 1.
    x, tilted = result.x.values, replace(sensor, beta_prime=1.0)

    def under_equation_25(beta_prime: float) -> Array:
        def minus_drift(x: Array) -> Array:
            return sensor.beta * sensor.entropy(x) + beta_prime * x**2 / 2

        return decision_density(minus_drift, x, 1.0)

    relaxed = sensor.fokker_planck(sensor.mean, 100 * TIMES[-1], len(x))[1]
    return result.assign(
        relaxed=quantity("x", relaxed, "that solution, a hundred times later", "1 / x"),
        steady=quantity("x", sensor.steady_state(x), "steady state in closed form", "1 / x"),
        spread=quantity("x", sensor.spread(x), "u, the spread in theory"),
        tilted=quantity("x", tilted.steady_state(x), "steady state at beta' = 1", "1 / x"),
        printed_drift=quantity(
            "x", under_equation_25(1), "steady state of equation 25's drift there", "1 / x"
        ),
        level=quantity(
            "x", replace(sensor, beta_prime=0).steady_state(x), "steady state at beta' = 0", "1 / x"
        ),
        level_drift=quantity(
            "x", under_equation_25(0), "steady state of equation 25's drift there", "1 / x"
        ),
    )
