"""When spikes were being recorded. Time that was not observed is not silence."""

import numpy as np

from predib.errors import InputError
from predib.information import Indices
from predib.recordings.spikes import SpikeTrains, inside
from predib.studies.record import Record
from predib.studies.spikes.options import Options
from predib.studies.spikes.timeline import Timeline

# A silence is no chance if it is this many times any shorter one, and should hold so many spikes.
APART, MISSED_SPIKES = 3, 25
LEAST_INSIDE = (
    0.15  # with fewer spikes inside them, the trials are on another clock than the spikes
)
MANY_CELLS = 5  # no stimulus silences so many at once


def while_recording(
    trains: SpikeTrains, timeline: Timeline, options: Options, record: Record
) -> np.ndarray:
    """Mark the bins in which any cell could have been heard."""
    is_observed = np.isfinite(timeline.time)
    if isinstance(options.trials, str):
        return is_observed
    table = trains.trials if options.trials is None else options.trials
    if table is not None and inside(table, trains.time).mean() > (
        0.999 if options.trials is None else LEAST_INSIDE
    ):
        record.note("The time between trials counts as not observed.")
        return is_observed & inside(table, timeline.time)
    bins = np.flatnonzero(is_observed)
    heard = np.flatnonzero(
        np.bincount(timeline.of_spikes + 1, minlength=len(is_observed) + 1)[1:][bins]
    )
    if not len(pauses := _pauses(heard)):
        return is_observed
    paused = bins[inside(np.c_[heard[pauses] + 1, heard[pauses + 1]], np.arange(len(bins)))]
    if options.stimulus is not None and len(trains.names) < MANY_CELLS:
        rows = timeline.shown[paused]
        changes = np.diff(options.stimulus.values[rows], axis=0).any(axis=1)
        if (rows >= 0).mean() > 0.5 and changes.sum() < 0.5 * _changes_in(
            len(rows), timeline, options
        ):
            raise InputError(
                f"there are no spikes in {len(pauses):,} stretches in which the stimulus stands "
                "still; give `trials` if nothing was recorded then, or set it to none if the cells "
                "were silent"
            )
    record.note(f"{len(pauses):,} pauses with no spike from any cell count as not observed.")
    is_observed[paused] = False
    return is_observed


def while_held(counts: np.ndarray, is_observed: np.ndarray) -> np.ndarray:
    """Leave out the time before a unit was found and after it was lost."""
    bins = np.flatnonzero(is_observed)
    heard = np.flatnonzero(counts[bins])
    if len(heard) < 2:
        return is_observed
    gaps, is_held = np.diff(heard), is_observed.copy()
    too_long = max(APART * gaps.max(), MISSED_SPIKES * gaps.mean())
    for edge in bins[: heard[0]], bins[heard[-1] + 1 :]:
        is_held[edge] &= len(edge) <= too_long
    return is_held


def _pauses(heard: Indices) -> Indices:
    """Return the spikes after which comes a silence of another order than all the rest."""
    gaps = np.diff(heard)
    ordered = np.sort(gaps)
    means = ordered.cumsum() / np.arange(1, len(gaps) + 1)
    is_apart = ordered[1:] > np.maximum(APART * ordered[:-1], MISSED_SPIKES * means[:-1])
    is_apart[: len(gaps) // 2] = False
    return np.flatnonzero(gaps > (ordered[is_apart.argmax()] if is_apart.any() else np.inf))


def _changes_in(bins: float, timeline: Timeline, options: Options) -> float:
    """Return how often the stimulus usually changes in so many bins."""
    values = options.stimulus.values[timeline.shown[timeline.shown >= 0]]
    return bins * float(np.diff(values, axis=0).any(axis=1).mean())
