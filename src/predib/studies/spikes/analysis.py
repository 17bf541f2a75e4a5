"""What spike words say about a stimulus's past and future (as in Palmer et al. 2015)."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import xarray as xr

from predib.errors import InputError, TooLittleDataError
from predib.estimation.intervals import Estimate
from predib.estimation.tally import Tallied
from predib.information import LN2
from predib.labelled import known, quantity
from predib.progress import progress
from predib.recordings.spikes import SpikeTrains
from predib.studies.record import Record
from predib.studies.spikes.bound import BUDGETS, bound
from predib.studies.spikes.options import Options
from predib.studies.spikes.population import Population
from predib.studies.spikes.words import Share, Words

LAGS = (-15, -12, *range(-10, 4), 5, 7, 10, 15)
MOST_POOLED = 60  # cells that random groups are drawn from, which stay in memory
SHOWN_BINS, SHOWN_CELLS = 400, 40


def analyse(recording: SpikeTrains, options: Options) -> xr.Dataset:
    record = Record(recording)
    grouped = {cell for cells in options.groups.values() for cell in cells}
    if wrong := sorted(grouped - {*recording.names}) + sorted(
        {*recording.names} & options.groups.keys()
    ):
        raise InputError(f"`groups` must hold the file's cells, under other names; see {wrong}")
    if options.stimulus is not None:
        record.guesses |= {
            f"stimulus_{key}".replace("stimulus_columns", "columns"): value
            for key, value in options.stimulus.account.guesses.items()
        }
    cells = Population(recording, options, record)
    names = cells.with_enough_spikes(grouped)
    random = np.random.default_rng(options.seed)
    pool = [*random.permutation(np.array(names, object))[:MOST_POOLED]] * bool(options.draws)
    cells.keep(grouped | {*pool})
    measure, failures = Measure(cells, options, record), []
    for name, members in progress(
        [*({name: [name] for name in names} | options.groups).items()], "cells"
    ):
        try:
            measure.word(name, cells.words(members))
        except TooLittleDataError as error:
            failures.append(error)
            record.note(f"{name} has no estimate: {error}.")
    if len(failures) == len(names) + len(options.groups):
        raise failures[0]
    for size in sorted(size for size in set(options.sizes) if size <= len(pool) > 1):
        drawn = {
            tuple(sorted(random.choice(len(pool), size, replace=False)))
            for _ in range(options.draws)
        }
        measure.size(size, [[pool[at] for at in group] for group in sorted(drawn)])
    for cause, which in measure.remarks.items():
        record.note(cause.format(", ".join(which[:8]) + " and others" * (len(which) > 8)))
    curve = {} if cells.shown is None else known("point", i_past=BUDGETS, i_future=measure.bound)
    return record.result(
        curve | _raster(cells, names), bin=cells.timeline.width, horizon=cells.horizon
    )


class Measure:
    """Adds the rows of words to the record."""

    def __init__(self, cells: Population, options: Options, record: Record) -> None:
        self.cells, self.options, self.record = cells, options, record
        self.bound = 0 * BUDGETS
        if cells.shown is not None:
            self.bound = bound(cells.shown, cells.timeline, cells.horizon, options)
        self.remarks: dict[str, list[str]] = {}
        record.bin = cells.timeline.width
        in_time = [round(time / record.bin) for time in options.lag_times or ()]
        self.lags = [*(options.lags or ()), *in_time]

    def word(self, name: str, words: Words) -> None:
        if self.cells.shown is not None:
            self._by_lag(name, words, self.cells.shown.state)
            past, future = words.past_and_future(self.cells.timeline.has_repeats)
            self._add_point("", name, past, future, Share.of(past, future, self.bound))
        try:
            internal = words.internal(self.cells.horizon)
        except TooLittleDataError:
            if self.cells.shown is None:
                raise
        else:
            self.record.add("internal_information", internal, "bits", name, self.cells.horizon)

    def size(self, size: int, groups: Sequence[list[str]]) -> None:
        """Add the means over random groups of one size."""
        pasts, futures, internals, name = [], [], [], f"size {size}"
        for words in map(self.cells.words, groups):
            with suppress(TooLittleDataError):  # as when they were not observed together
                internals.append(words.internal(self.cells.horizon))
                if self.cells.shown is not None:
                    past, future = words.past_and_future(self.cells.timeline.has_repeats)
                    pasts.append(past)
                    futures.append(future)
        if pasts:
            shares = (Share.of(*each, self.bound) for each in zip(pasts, futures, strict=True))
            share = Share.mean([each for each in shares if each])
            self._add_point("mean_", name, _mean(pasts), _mean(futures), share)
        if internals:
            mean = Estimate(*np.mean(internals, axis=0))
            self.record.add("mean_internal_information", mean, "bits", name, self.cells.horizon)

    def _by_lag(self, name: str, words: Words, state: np.ndarray) -> None:
        latencies = [each.latency for each in words.tunings if each.latency is not None]
        near = [
            step - each
            for each in latencies
            for step in ((-2, -1, 0, 1, 2) if len(words.tunings) == 1 else (0,))
        ]
        found = {}
        for lag in sorted({*self.lags} or {*LAGS, *near}):
            try:
                found[lag] = words.with_state(state, lag)
            except TooLittleDataError as error:
                if "only once" in str(error):
                    raise
                self._remark(
                    "Some lags are left out for {}: too few bins have a stimulus there.", name
                )
        for lag, each in found.items():
            self.record.add("word_information", each.estimate, "bits", name, lag)
            self.record.add("raw_information", (each.value + each.bias) / LN2, "bits", name, lag)
        with suppress(TooLittleDataError):
            shifted = words.with_state(np.roll(state, int(0.382 * len(state))))
            self.record.add(
                "time_shifted_information", (shifted.value + shifted.bias) / LN2, "bits", name
            )
        if len(words.tunings) == 1 and latencies:
            self.record.add("latency", latencies[0] * self.cells.timeline.width, "spike time", name)

    def _add_point(
        self, prefix: str, name: str, past: Tallied, future: Tallied, share: Share | None
    ) -> None:
        horizon = self.cells.horizon
        self.record.add(f"{prefix}past_information", past.estimate, "bits", name)
        self.record.add(f"{prefix}future_information", future.estimate, "bits", name, horizon)
        if share and share.estimate.low > 1:
            self._remark(
                "No share of the bound is given for {}, which would lie above it: the cells may "
                "move the stimulus, or see more of it than its columns hold.",
                name,
            )
        elif share:
            self.record.add(f"{prefix}share_of_bound", share.estimate, "1", name, horizon)

    def _remark(self, cause: str, name: str) -> None:
        if name not in (names := self.remarks.setdefault(cause, [])):
            names.append(name)


def _mean(found: list[Tallied]) -> Tallied:
    value, influence, bias = (
        np.mean([getattr(each, key) for each in found], axis=0)
        for key in ("value", "influence", "bias")
    )
    return replace(
        found[0],
        value=float(value),
        influence=influence,
        bias=float(bias),
        may_be_chance=all(each.may_be_chance for each in found),
    )


def _raster(cells: Population, names: list[str]) -> dict[str, xr.Variable]:
    start = int(cells.is_observed.argmax())
    bins, names = slice(start, start + SHOWN_BINS), names[:SHOWN_CELLS]
    variables = {
        "cell": quantity("cell", names, "cell"),
        "raster": quantity(
            ("cell", "shown_bin"),
            [cells.counts(name)[bins] for name in names],
            "spikes in the first bins",
        ),
    }
    if cells.shown is None:
        return variables
    values = np.where(cells.shown.state[bins] >= 0, cells.shown.values[bins, 0], np.nan)
    return variables | {
        "stimulus": quantity("shown_bin", values, "the stimulus's first column", "as given")
    }
