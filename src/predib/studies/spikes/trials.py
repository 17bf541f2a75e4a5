"""Which stretch of the spikes goes with which stretch of the stimulus."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from predib.errors import InputError, TooLittleDataError
from predib.information import Array, Indices
from predib.recordings.spikes import SpikeTrains
from predib.recordings.stimulus import Stimulus
from predib.studies.record import Record
from predib.studies.spikes.options import Options

# With less of either record inside the other, their clocks are likelier to differ in unit.
LEAST_OVERLAP, LEAST_CHOSEN_OVERLAP = 0.15, 0.02
FEW_SPIKES = 5  # in a trial; with so few, a trial that is absent from the file was likely silent


@dataclass(frozen=True)
class Trials:
    """Stretches on the stimulus's clock. A continuous recording is one."""

    spans: Array
    rows: list[slice]  # of the stimulus, for each
    origins: Array  # where each one's 0 is on the spikes' clock
    of_spikes: Indices  # the stretch that each spike is in, or -1
    times: Array  # of the spikes, on the stimulus's clock
    are_repeats: bool = False


def lay_out(
    trains: SpikeTrains, stimulus: Stimulus | None, options: Options, record: Record
) -> Trials:
    table = options.trials if isinstance(options.trials, np.ndarray) else trains.trials
    if stimulus is not None and len(stimulus.trial_names) > 1 and len(trains.trial_names) > 1:
        return _each_with_its_own(trains, stimulus, options, record)
    if stimulus is not None and _restarts(stimulus.time, stimulus.trial):
        raise InputError(
            "the stimulus starts again in each trial; name the spikes' column with `trial`"
        )
    whole = slice(None)
    span = (trains.time.min(), trains.time.max()) if stimulus is None else _span(stimulus, whole)
    length = 0 if table is None else float(np.median(np.diff(table)))
    is_one_trials = table is not None and len(table) > 1 and np.ptp(span) < 1.5 * length
    if _restarts(trains.time, trains.trial):
        trial, count = _with_silent_trials(trains)
        if table is not None and not is_one_trials and stimulus is not None:
            if count != len(table):
                raise InputError(
                    f"there are spikes in {count} trials, but `trials` has {len(table)}"
                )
            return Trials(
                table, [whole] * count, 0 * table[:, 0], trial, trains.time + table[trial, 0]
            )
        origins, times = np.zeros(count), trains.time
    elif table is not None and is_one_trials:
        trial, origins = np.searchsorted(table[:, 0], trains.time, "right") - 1, table[:, 0]
        times, span = trains.time - origins[trial], (span[0], min(span[1], length))
    else:
        if stimulus is not None:
            span = _while_live(stimulus, span, record)
        shared = _shared(span, trains.time, options)
        return Trials(np.array([shared]), [whole], np.zeros(1), 0 * trains.trial, trains.time)
    record.note(
        f"Time starts again in each of {len(origins):,} trials"
        + ", which repeat one stimulus" * (stimulus is not None)
        + "."
    )
    spans = np.tile(_shared(span, times, options), (len(origins), 1))
    return Trials(spans, [whole] * len(origins), origins, trial, times, stimulus is not None)


def _each_with_its_own(
    trains: SpikeTrains, stimulus: Stimulus, options: Options, record: Record
) -> Trials:
    place = pd.Index(stimulus.trial_names).get_indexer(trains.trial_names)
    if (place < 0).mean() > 0.5:
        raise InputError(
            f"the spikes have a trial {trains.trial_names[place.argmin()]!r}, and the stimulus "
            f"{stimulus.trial_names[0]!r}; label them alike"
        )
    trial = place[trains.trial]
    is_sparse = len(trial) < FEW_SPIKES * len(place)
    kept = np.intersect1d(stimulus.trial, stimulus.trial if is_sparse else trial)
    rows = [slice(*np.searchsorted(stimulus.trial, [each, each + 1])) for each in kept]
    spans = np.array([_span(stimulus, own) for own in rows])
    trial = pd.Index(kept).get_indexer(trial)
    is_within = (trial >= 0) & (spans[trial, 0] <= trains.time) & (trains.time < spans[trial, 1])
    if is_within.mean() < LEAST_OVERLAP:
        raise _other_clocks(trains.time, (spans.min(), spans.max()))
    record.note(f"Each of {len(kept):,} trials has its own rows of the stimulus.")
    spans = spans.clip(-np.inf if options.start is None else options.start, options.stop)
    return Trials(spans, rows, np.zeros(len(kept)), trial, trains.time)


def _restarts(times: Array, trial: Indices) -> bool:
    """Say whether trials overlap in time, as they do when each has its own clock."""
    if not trial.any():
        return False
    ends = pd.Series(times).groupby(trial).agg(["min", "max"]).sort_values("min")
    return bool((ends["min"] < ends["max"].cummax().shift()).mean() > 0.3)


def _with_silent_trials(trains: SpikeTrains) -> tuple[Indices, int]:
    names = pd.to_numeric(pd.Series(trains.trial_names), errors="coerce")
    is_sparse = len(trains.time) < FEW_SPIKES * len(names)
    if is_sparse and (names % 1 == 0).all() and np.ptp(names) < 20 * len(names):
        return (names - names.min()).to_numpy(np.intp)[trains.trial], int(np.ptp(names)) + 1
    return trains.trial, len(names)


def _span(stimulus: Stimulus, rows: slice) -> tuple[float, float]:
    times = stimulus.time[rows]
    if stimulus.stop is not None:
        return times.min(), stimulus.stop[rows].max()
    return times.min(), times.max() + np.median(np.diff(times if len(times) > 1 else stimulus.time))


def _while_live(
    stimulus: Stimulus, span: tuple[float, float], record: Record
) -> tuple[float, float]:
    """Leave out ends that repeat one value, as a tracker does before and after it has a target."""
    changes = np.flatnonzero(np.diff(stimulus.values, axis=0).any(axis=1))
    if len(changes) < 10:
        raise TooLittleDataError("too little data: the stimulus hardly ever changes")
    too_long, first, last = 2 * np.diff(changes).max(), changes[0], changes[-1] + 2
    start = stimulus.time[first] if first > too_long else span[0]
    stop = stimulus.time[last] if len(stimulus.time) - last > too_long else span[1]
    if (start, stop) != span:
        record.note("The stimulus's ends are left out where it is frozen.")
    return start, stop


def _shared(span: tuple[float, float], spikes: Array, options: Options) -> tuple[float, float]:
    """Return the part of a span that was asked for, if the spikes are on its clock."""
    start = span[0] if options.start is None else max(span[0], options.start)
    stop = span[1] if options.stop is None else min(span[1], options.stop)
    within = spikes[(start <= spikes) & (spikes < stop)]
    is_chosen = options.start is not None or options.stop is not None
    least = LEAST_CHOSEN_OVERLAP if is_chosen else LEAST_OVERLAP
    if len(within) <= max(least * len(spikes), 1) or np.ptp(within) < least * (stop - start):
        raise _other_clocks(spikes, span)
    return start, stop


def _other_clocks(spikes: Array, span: tuple[float, float]) -> InputError:
    return InputError(
        f"the spikes run from {spikes.min():g} to {spikes.max():g}, and the stimulus from "
        f"{span[0]:g} to {span[1]:g}; set `stimulus_scale` or `stimulus_offset` to put them on one "
        "clock, give the `trials` in which it was repeated, or set `start` and `stop` to a stretch "
        "that both cover"
    )
