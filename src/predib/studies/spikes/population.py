"""The cells of a recording on one timeline. Each is worked out when it is asked for."""

from functools import cached_property

import numpy as np

from predib.errors import TooLittleDataError
from predib.estimation.drives import FOLDS, Dictionary
from predib.estimation.tally import blocks_of
from predib.recordings.spikes import SpikeTrains, inside
from predib.studies.record import Record
from predib.studies.spikes.cells import Tuning, symbols
from predib.studies.spikes.observed import while_held, while_recording
from predib.studies.spikes.options import Options
from predib.studies.spikes.stimulus import Shown, with_repeats_found
from predib.studies.spikes.timeline import REACH, Timeline
from predib.studies.spikes.words import Words

MIN_SPIKES = 30
FUTURE_BINS = 30  # from the horizon on, in which a cell's drive is looked for


class Population:
    def __init__(self, trains: SpikeTrains, options: Options, record: Record) -> None:
        if len(trains.time) < MIN_SPIKES:
            raise TooLittleDataError(f"{record.source}: too little data: under {MIN_SPIKES} spikes")
        self.trains, self.options, self.record = trains, options, record
        self.timeline, self.shown = Timeline.of(trains, options, record), None
        self.is_observed = while_recording(trains, self.timeline, options, record)
        width = self.timeline.width
        self.horizon = (
            max(round(options.horizon_time / width), 1) if options.horizon_time else options.horizon
        )
        self.is_scored = self.is_observed
        if options.stimulus is not None:
            self.timeline = with_repeats_found(self.timeline, options, record)
            self.shown = Shown.of(self.timeline, options)
            ahead = np.r_[self.shown.is_known, np.zeros(self.horizon, bool)][self.horizon :]
            self.is_scored = self.is_observed & self.shown.is_known & ahead
        self._kept: dict[str, tuple[np.ndarray, list[Tuning]] | None] = {}

    def with_enough_spikes(self, wanted: set[str]) -> list[str]:
        """Return the cells to study, and account for the spikes that are not used."""
        bins, unit = self.timeline.of_spikes, self.trains.unit
        is_used = (bins >= 0) & self.is_observed[bins]
        self.record.count_dropped(np.count_nonzero(bins < 0), "outside the stimulus")
        self.record.count_dropped(np.count_nonzero((bins >= 0) & ~is_used), "between trials")
        totals = dict(
            zip(
                self.trains.names,
                np.bincount(unit[is_used], minlength=len(self.trains.names)),
                strict=True,
            )
        )
        names = [name for name, total in totals.items() if total >= MIN_SPIKES or name in wanted]
        few = sum(total for name, total in totals.items() if name not in names)
        self.record.count_dropped(few, f"in a cell with under {MIN_SPIKES} spikes")
        if not names:
            raise TooLittleDataError(
                f"{self.record.source}: too little data: no cell has {MIN_SPIKES} spikes"
            )
        return names

    def keep(self, names: set[str]) -> None:
        """Remember these cells once they are worked out, for the groups that they are in."""
        self._kept = dict.fromkeys(names)

    def counts(self, name: str) -> np.ndarray:
        bins = self.timeline.of_spikes[self.trains.rows_of(name)]
        return np.bincount(bins[bins >= 0], minlength=len(self.is_observed))

    def words(self, names: list[str]) -> Words:
        cells = [self._kept.get(name) or self._cell(name) for name in names]
        tunings = [each for _, own in cells for each in own]
        return Words(
            [own for own, _ in cells],
            tunings,
            self.options.window,
            self.timeline.moment,
            self.is_scored,
        )

    @cached_property
    def _dictionary(self) -> Dictionary:
        assert self.shown is not None
        block = blocks_of(self.is_scored, self.timeline.moment)
        reach = min(REACH, len(np.unique(self.timeline.moment[self.is_scored])) // 10)
        lags = np.arange(-reach, self.horizon + min(FUTURE_BINS, reach + 1))
        return Dictionary(
            self.shown.features, self.shown.linear, lags, np.where(block < 0, block, block % FOLDS)
        )

    def _cell(self, name: str) -> tuple[np.ndarray, list[Tuning]]:
        counts, is_observed = self.counts(name), self.is_observed
        if (spans := self.trains.observed.get(name)) is not None:
            is_observed = is_observed & inside(spans, self.timeline.time)
        elif not isinstance(self.options.trials, str):
            is_observed = while_held(counts, is_observed)
            if (missed := self.is_observed.sum() - is_observed.sum()) > 0:
                self.record.note(
                    f"{name} is taken to be lost for {missed:,} bins at the start or end."
                )
        symbol, tunings = symbols(counts, is_observed), []
        if self.shown is not None:
            if not (is_observed & self.is_scored).any():
                raise TooLittleDataError("too little data: it was not observed during the stimulus")
            block = np.where(
                self.is_scored, blocks_of(is_observed, self.timeline.moment), np.int8(-1)
            )
            tunings = [Tuning.of(symbol, block, self._dictionary, self.horizon)]
        if name in self._kept:
            self._kept[name] = symbol, tunings
        return symbol, tunings
