"""How much of a recorded signal's future its past predicts, and what to remember of it."""

from typing import Any

import numpy as np
import xarray as xr

from predib.errors import InputError, TooLittleDataError
from predib.estimation import discrete, offsets
from predib.estimation.intervals import Estimate
from predib.estimation.smoothing import smoothing
from predib.information import LN2, Array
from predib.joint.sample import SampleJoint
from predib.joint.series import Series
from predib.labelled import known, quantity
from predib.models.oscillator import modes
from predib.recordings.recording import counted
from predib.recordings.tracks import Tracks
from predib.solvers import sample
from predib.studies.record import Record
from predib.studies.trajectory.options import Options
from predib.studies.trajectory.oscillator_fit import fit_oscillator

LAGS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100)
WINDOWS, SCANNED_COORDINATES = (1, 2, 4, 8, 16), 32  # on each side
BUDGETS = np.linspace(0, 10, 101)
# A nonlinear curve is solved at these, and is drawn straight between them.
SOLVED_BUDGETS = np.array([0, 0.25, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10])
MOST_MODES, FITTED_COLUMNS, SHOWN_SAMPLES = 20, 6, 500
# A window has saturated once it holds this share of the most that any holds.
SATURATED = 0.95


def analyse(recording: Tracks, options: Options) -> xr.Dataset:
    record, readings = Record(recording), recording.readings(options.signal)
    if len(readings) > 1:
        record.note(
            "The tracks are too short to show whether the signal returns to a mean, so both "
            "readings are given; choose one with `signal`. The figure shows the first."
        )
    if recording.constant_columns:
        record.note(f"These never change within a track: {_listed(recording.constant_columns)}.")
    series = readings[0]
    if (cuts := series.track[-1] - np.count_nonzero(np.diff(recording.track))) > 0:
        record.note(f"Tracks are cut at {counted(cuts, 'place')} where the baseline jumps.")
    record.count_dropped(series.too_short, "in a track too short to show its mean")
    by_lag = _by_lag(series, options, record)
    variables = _variables(by_lag, series, options.window) | _stretch(recording)
    variables |= _by_window(series, min(by_lag), options, record)
    variables |= _oscillators(recording, series, record)
    for other in readings[1:]:
        _by_lag(other, options, record)
    record.signal = series.signal
    return record.result(variables, step=recording.step, signal=series.signal)


def _by_lag(series: Series, options: Options, record: Record) -> dict[int, dict[str, Array]]:
    how = "It is also analysed" if record.signal else "It is analysed"
    record.signal = series.signal
    walks = _listed(np.array(series.columns)[series.by_steps])
    record.note(
        {
            "position": f"{how} by its positions.",
            "displacement": f"{how} by its displacements.",
            "mixed": f"{how} by the displacements of {walks}, and the others' positions.",
        }[series.signal]
    )
    for what, columns in series.removed.items():
        record.note(f"Removed {what} from {_listed(columns)}.")
    found: dict[int, dict[str, Array]] = {}
    limits: list[int] = []
    for lag in sorted(set(options.lags or LAGS)):
        try:
            joint = series.joint(lag, options.window)
        except TooLittleDataError as error:
            if not found:
                raise
            record.note(f"Lags from {lag} on are left out: {error}.")
            break
        record.add("predictive_information", joint.estimate, "bits", lag=lag)
        record.add("gaussian_information", joint.gaussian, "bits", lag=lag)
        if options.bins:
            _add_binned(joint, options.bins, lag, record)
        limits += [lag] * joint.is_lower_limit
        found[lag] = _what_to_remember(joint)
    if limits:
        record.note(f"At lags {_listed(limits)} the information is at least the value given.")
    return found


def _add_binned(joint: SampleJoint, bins: int, lag: int, record: Record) -> None:
    past, future = (discrete.symbols(side, bins) for side in (joint.past, joint.future))
    try:
        record.add(
            "binned_information", discrete.series_information(past, future)[0], "bits", lag=lag
        )
    except TooLittleDataError as error:
        record.note(f"There is no binned estimate at lag {lag}: {error}.")


def _what_to_remember(joint: SampleJoint) -> dict[str, Array]:
    fit = joint.linear
    budgets = SOLVED_BUDGETS if joint.is_nonlinear else BUDGETS
    curve = sample.solve(joint, None, budgets, None)
    return {
        "i_future": np.interp(BUDGETS, budgets, np.maximum.accumulate(curve.i_future.values)),
        "predictable": fit.predictable[:MOST_MODES],
        "held_out": fit.held_out[:MOST_MODES] * (fit.predictable[:MOST_MODES] > 0),
        "filter": fit.past_directions[:, : min(len(fit.correlations), MOST_MODES)].T,
    }


def _variables(by_lag: dict[int, dict], series: Series, window: int) -> dict[str, xr.Variable]:
    count = min(len(each["predictable"]) for each in by_lag.values())
    real = max(int(np.count_nonzero(each["predictable"])) for each in by_lag.values())
    shown = min(count, max(real, 2))
    predictable, held_out, filters = (
        np.array([each[name][:shown] for each in by_lag.values()])
        for name in ("predictable", "held_out", "filter")
    )
    filters *= np.sign(np.take_along_axis(filters, np.abs(filters).argmax(-1, keepdims=True), -1))
    return {
        "lag": quantity("lag", [*by_lag], "last past sample to first future one", "samples"),
        "column": quantity("column", series.columns, "the signal"),
        "age": quantity(
            "age", np.arange(1 - window, 1), "time before the last past sample", "samples"
        ),
        **known("i_past", i_past=BUDGETS),
        **known(("lag", "i_past"), i_future=[each["i_future"] for each in by_lag.values()]),
        "predictable": quantity(("lag", "mode"), predictable, "squared canonical correlation"),
        "mode_information": quantity(
            ("lag", "mode"),
            -np.log1p(-held_out).cumsum(axis=1) / (2 * LN2),
            "linear information in the directions up to this one, held out",
            "bits",
        ),
        "filter": quantity(
            ("lag", "mode", "age", "column"),
            filters.reshape(len(by_lag), shown, window, -1),
            "weight of each past sample in the best linear things to remember",
            "per standard deviation",
        ),
    }


def _stretch(tracks: Tracks) -> dict[str, xr.Variable]:
    """Return the start of the longest track as it was read, with its gaps."""
    rows = np.flatnonzero(tracks.track == np.bincount(tracks.track).argmax())[:SHOWN_SAMPLES]
    frames = tracks.frame[rows] - tracks.frame[rows[0]]
    rows, frames = rows[frames < SHOWN_SAMPLES], frames[frames < SHOWN_SAMPLES]
    values = np.full((frames[-1] + 1, len(tracks.columns)), np.nan)
    values[frames] = tracks.values[rows]
    return {"stretch": quantity(("frame", "column"), values, "the signal as read", "as given")}


def _by_window(series: Series, lag: int, options: Options, record: Record) -> dict:
    usual = [each for each in WINDOWS if each * len(series.columns) <= SCANNED_COORDINATES]
    found: dict[int, Estimate] = {}
    for window in sorted(set(options.windows or usual)):
        try:
            found[window] = series.estimate(lag, window)
        except InputError as error:  # too few windows, or a past so long that it fixes the future
            record.note(f"Windows from {window} on are left out: {error}.")
            break
        if not options.windows and _has_settled(series, lag, found, max(usual)):
            break
    if len(found) < 2:
        return {}
    best = max(found.values(), key=lambda each: each.value)
    enough = min(best.low, SATURATED * best.value)
    saturating = next(window for window, each in found.items() if each.value >= enough)
    if saturating < max(found):
        record.add("saturating_window", saturating, "samples", lag=lag)
    else:
        record.add("saturating_window", Estimate(np.nan, saturating, np.inf), "samples", lag=lag)
    values = zip(("information", "low", "high"), np.array([*found.values()]).T, strict=True)
    return {"window": quantity("window", [*found], "samples on each side", "samples")} | {
        f"window_{name}": quantity("window", each, f"at lag {lag}: {name}", "bits")
        for name, each in values
    }


def _has_settled(series: Series, lag: int, found: dict[int, Estimate], longest: int) -> bool:
    """Say whether two doublings gained nothing, and the longest window holds no linear echo."""
    if (window := max(found)) != 4 or found[4].value > found[1].value / SATURATED + 0.01:
        return False
    try:
        near, far = (series.joint(lag, each).linear.estimate for each in (window, longest))
    except InputError:
        return False
    return far.low <= near.high


def _listed(items: Any) -> str:
    return ", ".join(map(str, items[:8])) + f" and {len(items) - 8} more" * (len(items) > 8)


def _oscillators(tracks: Tracks, series: Series, record: Record) -> dict[str, xr.Variable]:
    if series.by_steps.all():
        return {}
    fits = {}
    run = np.r_[0, ((np.diff(tracks.track) != 0) | (np.diff(tracks.frame) != 1)).cumsum()]
    for at in np.flatnonzero(~series.by_steps)[:FITTED_COLUMNS]:
        name, centred = series.columns[at], offsets.centre(series.values[:, [at]], series.track)
        if sign := smoothing(tracks.values[:, at], run):
            record.note(f"Column {name} looks smoothed, so it has no zeta: {sign}.")
        elif centred.any() and (fit := fit_oscillator(centred[:, 0], series.pairs)):
            fits[name] = fit
    if not fits:
        record.note(
            "No oscillator is fitted: that needs a raw signal with a memory of some samples."
        )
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
        elif np.isnan(fit.zeta.value):
            record.note(f"Column {name} shows no damping, so zeta has only an upper limit.")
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
