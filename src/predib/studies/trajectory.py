"""How much of a recorded signal's future its past predicts, and what to remember of it."""

from dataclasses import replace
from typing import Any

import numpy as np
import xarray as xr

from predib.checks import require_within
from predib.errors import TooLittleDataError
from predib.estimation import discrete
from predib.estimation.offsets import centre, returns_to_a_mean, shows_its_mean
from predib.estimation.oscillator_fit import fit_oscillator
from predib.estimation.windows import Windows
from predib.information import Array
from predib.joint.gaussian import GaussianJoint
from predib.labelled import known, quantity
from predib.models.oscillator import modes
from predib.reading.tables import Table
from predib.solvers.gaussian import at_budget
from predib.studies.options import Trajectory
from predib.studies.record import Record
from predib.studies.tracks import Tracks, load_tracks

LAGS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100)
BUDGETS = np.linspace(0, 10, 101)
MAX_COORDINATES = 256
FITTED_COLUMNS = 6
# Past these, a signal is far from Gaussian.
SKEW, EXCESS_KURTOSIS = 0.75, 1.0


def analyse(data: Any, options: Trajectory) -> xr.Dataset:
    tracks, names, record = load_tracks(Table(data, options.sheet), options)
    require_within("window x columns", options.window * len(names), MAX_COORDINATES, "use fewer")
    centred = centre(tracks.values, tracks.track)
    by_steps = options.signal == "displacement"
    if options.signal == "auto" and (by_steps := not returns_to_a_mean(centred, tracks.track)):
        record.note("The signal does not return to a mean within its tracks.")
    record.note(
        f"It is analysed by its {'displacements' if by_steps else 'values about each track mean'}."
    )
    if not by_steps and not (kept := shows_its_mean(centred, tracks.track)).all():
        record.count_dropped(np.count_nonzero(~kept), "in a track too short to show its mean")
        tracks, centred = tracks.only(kept), centred[kept]
    windows = Windows(centred, tracks.track, tracks.run, options.window, by_steps)
    joints = _gaussian(windows, options, record)
    variables = _curves(joints, names, options.window)
    if options.bins or _far_from_gaussian(windows, *next(iter(joints.items()))):
        _binned(windows, [*joints], options.bins, record)
    if not by_steps:
        variables |= _oscillators(centred, names, tracks, record)
    return record.result(
        variables, step=tracks.step, signal="displacement" if by_steps else "position"
    )


def _gaussian(windows: Windows, options: Trajectory, record: Record) -> dict[int, GaussianJoint]:
    joints: dict[int, GaussianJoint] = {}
    for lag in sorted(set(options.lags or LAGS)):
        try:
            estimate, joint = windows.estimate(lag)
        except TooLittleDataError as error:
            if not joints:
                raise
            record.note(f"Lags from {lag} on are left out: {error}.")
            break
        record.add("predictive_information", estimate, "bits", lag=lag)
        # The curve is that of the modes, shrunk until they add up to the corrected estimate.
        residual = joint.modes.log_residual * estimate.value / max(joint.information, 1e-300)
        joint.modes = replace(joint.modes, predictable=-np.expm1(residual), log_residual=residual)
        joints[lag] = joint
    return joints


def _curves(
    joints: dict[int, GaussianJoint], names: np.ndarray, width: int
) -> dict[str, xr.Variable]:
    shown = min(2, *(len(joint.modes.predictable) for joint in joints.values()))
    filters = np.array(
        [j.modes.directions[:, :shown].T * np.sqrt(np.diag(j.past)) for j in joints.values()]
    )
    filters *= np.sign(np.take_along_axis(filters, np.abs(filters).argmax(-1, keepdims=True), -1))
    predictable = [joint.modes.predictable[:shown] for joint in joints.values()]
    return {
        "lag": quantity("lag", [*joints], "last past sample to first future one", "samples"),
        "column": quantity("column", names, "the signal"),
        "age": quantity(
            "age", np.arange(1 - width, 1), "time before the last past sample", "samples"
        ),
        **known("i_past", i_past=BUDGETS),
        **known(
            ("lag", "i_past"),
            i_future=[at_budget(j.modes, BUDGETS).i_future for j in joints.values()],
        ),
        "predictable": quantity(("lag", "mode"), predictable, "squared canonical correlation"),
        "filter": quantity(
            ("lag", "mode", "age", "column"),
            filters.reshape(len(joints), shown, width, -1),
            "weight of each past sample in the best things to remember",
            "per standard deviation",
        ),
    }


def _far_from_gaussian(windows: Windows, lag: int, joint: GaussianJoint) -> bool:
    """Judge by the shape of the signal, and of what the best linear prediction leaves of it."""
    starts = windows.starts(lag)
    starts = starts[:: 1 + len(starts) // 20_000]
    past = windows.signal[starts[:, None] + np.arange(windows.width)].reshape(len(starts), -1)
    future = windows.signal[starts + windows.shift(lag)]
    left = future - past @ np.linalg.lstsq(past, future)[0]
    # A slow signal holds fewer independent samples, and its shape is that much less certain.
    slowness = 1 - joint.modes.predictable[0]
    for values, samples in (future, len(windows.signal) * slowness / 2), (left, len(starts)):
        scores = (values - values.mean(axis=0)) / values.std(axis=0)
        error = np.sqrt(6 / min(max(samples, 1), len(starts)))
        skewed = np.abs((scores**3).mean(axis=0)) > SKEW + 2 * error
        if (skewed | (np.abs((scores**4).mean(axis=0) - 3) > EXCESS_KURTOSIS + 4 * error)).any():
            return True
    return False


def _binned(windows: Windows, lags: list[int], bins: int | None, record: Record) -> None:
    width, coordinates = windows.width, windows.width * windows.signal.shape[1]
    if not bins:
        bins = int(np.clip((len(windows.starts(lags[0])) / 10) ** (0.5 / coordinates), 2, 16))
        record.note(
            "The signal is far from Gaussian, so the Gaussian estimate misses what is not linear."
        )
    record.note(f"The binned estimate uses {bins} levels of each column, and misses what is finer.")
    words = discrete.words(discrete.symbols(windows.signal, bins), width)
    null, null_size = None, 0
    for lag in lags:
        starts = windows.starts(lag)
        pair = words[starts], words[starts + windows.shift(lag)]
        try:
            if null is None or len(starts) < 0.9 * null_size:
                null, null_size = discrete.shift_null(*pair), len(starts)
            estimate = discrete.series_information(*pair, null)[0]
        except TooLittleDataError as error:
            record.note(f"There is no binned estimate from lag {lag} on: {error}.")
            return
        record.add("binned_information", estimate, "bits", lag=lag)


def _oscillators(
    centred: Array, names: np.ndarray, tracks: Tracks, record: Record
) -> dict[str, xr.Variable]:
    fits = {}
    for name, column in zip(names[:FITTED_COLUMNS], centred.T, strict=False):
        if fit := fit_oscillator(np.ascontiguousarray(column), tracks.run):
            fits[name] = fit
    if not fits:
        record.note("No oscillator is fitted: the memory or the unbroken runs are too short.")
        return {}
    for name, fit in fits.items():
        record.add(
            "oscillator_misfit", np.abs(fit.measured - fit.fitted).max(), "correlation", name
        )
        if not fit.passes:
            record.note(
                f"An oscillator does not fit the correlations of {name}, so it has no zeta."
            )
            continue
        record.add("zeta", fit.zeta, "dimensionless", name)
        record.add("velocity_relaxation_time", fit.relaxation, "samples", name)
        if np.isinf(fit.zeta.high):
            record.note(
                f"Column {name} shows no inertia at this sampling, so zeta has only a lower limit."
            )
    name, fit = min(fits.items(), key=lambda item: not item[1].passes)
    zetas, lags = np.geomspace(0.03, 100, 60), np.geomspace(0.01, 1000, 60)
    return {
        "fit_column": quantity((), name, "the column whose fit is shown"),
        "fit_lag": quantity("fit_lag", fit.lags, "lag", "samples"),
        "correlation": quantity("fit_lag", fit.measured, "measured autocorrelation"),
        "fitted_correlation": quantity("fit_lag", fit.fitted, "that of the fitted oscillator"),
        "map_zeta": quantity("map_zeta", zetas, "damping coefficient"),
        "map_lag": quantity("map_lag", lags, "lag", "relaxation times"),
        "map": quantity(
            ("map_zeta", "map_lag"),
            modes(zetas[:, None], lags).information,
            "an oscillator's I(past; future)",
            "bits",
        ),
    }
