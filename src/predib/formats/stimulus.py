"""Stimuli and tables of trials."""

from typing import Any

import numpy as np

from predib.formats import nwb
from predib.formats.grid import as_path
from predib.formats.identities import usual_names
from predib.formats.options import StimulusOptions
from predib.formats.table import Table, open_table
from predib.information import Array
from predib.recordings.stimulus import Stimulus

# Time may start again in each of these, the outermost first.
TRIALS = ("session", "recording", "block", "trial", "sweep", "repeat", "repetition")
STARTS, STOPS = (
    ("start_time", "start", "onset", "onset_time"),
    ("stop_time", "stop", "end_time", "end", "offset"),
)


def read_stimulus(source: Any, **options: Any) -> Stimulus:
    """Read a stimulus from a table of times and values or of presentations, or from an NWB file.

    Parameters
    ----------
    source : a file, a DataFrame or an array. Presentations have a start, and a stop or a duration.
    **options : `time`, `columns`, `trial` and, for NWB, `series`; `scale` and `offset`, which put
        its times on the spikes' clock; and those of any table.

    Returns
    -------
    A `Stimulus`. Print it to see what was read, dropped and guessed.

    Examples
    --------
    >>> predib.read_stimulus(pd.DataFrame({"time": [0, 10], "bar": [0.3, 0.1]}), scale=1e-3).time
    array([0.  , 0.01])
    """
    checked, path = StimulusOptions.checked(options), as_path(source)
    if path and path.suffix.lower() == ".nwb":
        source = nwb.read_series(path, checked.series)
    if not isinstance(source, Stimulus):
        source = _from_table(open_table(source, checked), checked)
    return source.rescaled(checked.scale, checked.offset)


def _from_table(table: Table, options: StimulusOptions) -> Stimulus:
    time = table.require("stimulus_time", options.time, *STARTS, "time", "t", "time*", "1")
    stop, duration = (
        table.find(None, *usual) if table.find(None, *STARTS) else None
        for usual in (STOPS, ["duration"])
    )
    trials = trial_columns(table, options.trial)
    names = [table.require("columns", name) for name in options.columns or []]
    rest = table.unused(time, stop, duration, *trials)
    frame = table.read([time, stop, duration])
    if not names:  # a row's number or a second clock is no part of the stimulus, nor are remarks
        order = frame.dropna(subset=time).sort_values(time).drop_duplicates(time).index
        numeric = [*filter(table.holds_numbers, rest)]
        varying = [
            name for name in numeric if not (table.numbers(name)[order].diff()[1:] > 0).all()
        ]
        texts = table.label_columns([name for name in rest if name not in numeric], 2)
        names = (texts + varying if stop or duration else varying or texts) or numeric
    if not names:
        raise table.error("the stimulus needs a column of times and a column of values")
    is_numeric = all(map(table.holds_numbers, names))
    labels = None if is_numeric else table.identity(names)
    values = (table.read(names) if labels is None else labels).reindex(frame.index)
    trial = table.identity(trials)
    table.guess(options, time=time, columns=names, **{"trial": trials} if trials else {})
    return Stimulus(
        values,
        frame[time],
        stop=frame[stop] if stop else frame[time] + frame[duration] if duration else None,
        trial=None if trial is None else trial[frame.index],
        columns=names if is_numeric else [" / ".join(names)],
        account=table.account(len(frame)),
    )


def trial_columns(table: Table, given: list[str] | None) -> list[str]:
    return table.find_all(given, *usual_names(TRIALS))


def read_trials(source: Any) -> Array:
    """Return rows of a start and a stop."""
    table = Table(source)
    ends = table.require("trials", None, *STARTS, "1"), table.require("trials", None, *STOPS, "2")
    frame = table.read(ends)
    table.refuse_first(frame.isna(), "this is missing; fill it in")
    if (is_wrong := np.diff(frame).ravel() <= 0).any():
        raise table.error("a trial must stop after it starts", frame.index[is_wrong.argmax()])
    return frame.sort_values(ends[0]).to_numpy()
