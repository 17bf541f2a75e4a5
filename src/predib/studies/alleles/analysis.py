"""Selection and drift in an evolving population, and the frequency classes worth remembering."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import InputError, TooLittleDataError
from predib.estimation import drift
from predib.estimation.intervals import Estimate
from predib.estimation.selection import Model, Samples, false_discovery_rates, fit_few
from predib.information import Array
from predib.labelled import as_label, quantity
from predib.recordings.alleles import AlleleCounts, AlleleHistograms
from predib.studies.alleles import genome
from predib.studies.alleles.classes import classes, the_papers_map
from predib.studies.alleles.options import Options
from predib.studies.alleles.samples import samples_of
from predib.studies.record import Record

FEWEST_STEPS = 3  # one each for selection and drift, and one to doubt them
MANY_LOCI = 2 * drift.MIN_SERIES
MAX_REPLICATES_SHOWN, LOCI_LISTED, LOCI_DRAWN = 12, 1_000, 12
DAYS = {"day": 1, "week": 7, "year": 365.25}


def analyse(recording: AlleleCounts | AlleleHistograms, options: Options) -> xr.Dataset:
    record = Record(recording)
    if isinstance(recording, AlleleHistograms):
        return record.result(_histograms(recording, options, record))
    samples, labels = samples_of(recording, options, record)
    is_seen = (samples.depth > 0) & (samples.count >= 0)
    repeats = np.add.reduceat(is_seen, np.flatnonzero(samples.gaps < 0), axis=1, dtype=np.int32)
    if (repeats - 1).clip(0).sum() < FEWEST_STEPS:
        raise TooLittleDataError(
            f"{record.source}: too little data: under {FEWEST_STEPS} steps between samples"
        )
    if not recording.are_lineages:
        record.count_dropped(np.count_nonzero(recording.depth == 0), "a depth of 0")
        record.count_dropped(
            np.count_nonzero(repeats == 1) * (samples.count >= 0).all(),
            "seen in only one generation",
        )
    pool = options.pool * options.ploidy if isinstance(options.pool, int) else math.inf
    model = Model(0, 1 / pool, options.mutation or 0, options.dominance)
    fitting = Fitting(recording, samples, labels, options, record)
    is_genome = len(labels) >= MANY_LOCI and not recording.are_lineages
    return record.result(fitting.genome(model) if is_genome else fitting.few(model))


class Fitting:
    """Adds a recording's estimates to the record, and returns the result's variables."""

    def __init__(
        self,
        recording: AlleleCounts,
        samples: Samples,
        labels: np.ndarray,
        options: Options,
        record: Record,
    ) -> None:
        self.recording, self.samples, self.labels = recording, samples, labels
        self.options, self.record = options, record
        self.has_generations = not recording.is_dated or bool(options.generation_time)

    def few(self, model: Model) -> dict[str, xr.Variable]:
        samples, options = self.samples, self.options
        frequency = samples.count.clip(0) / np.where(samples.depth > 0, samples.depth, np.nan)
        if not ((frequency > 0) & (frequency < 1)).any():
            raise TooLittleDataError(
                f"{self.record.source}: too little data: no sample holds both alleles"
            )
        has_three = ((samples.gaps[1:] > 0) & (samples.gaps[:-1] > 0)).any()
        free = ["sampling"] * bool(options.pool is None and has_three)
        free += ["mutation"] * bool(
            options.mutation is None
            and has_three
            and len(self.labels) == 1
            and not self.recording.are_lineages
        )
        fit = fit_few(samples, model, free)
        rates = false_discovery_rates(fit.chances)
        variables = self._selection(np.array(fit.advantages).T, rates)
        self._sampling(fit.extras.get("sampling"))
        if not self.has_generations:
            self.record.note("With dates, an effective size needs `generation_time`.")
            return variables
        _add_size(self.record, fit.drift, options.ploidy)
        if mutation := fit.extras.get("mutation"):
            self.record.add("mutation_rate", mutation, "per generation")
        if len(self.labels) > 1:
            return variables
        advantage = fit.advantages[0]
        if fit.drift.value > 0:
            self.record.add("n_s", np.expm1(advantage.value) / fit.drift.value, "1")
            self.record.add("n_mu", fit.model.mutation / fit.drift.value, "1")
            variables |= the_papers_map()
        return variables | self._classes(fit.model, advantage.value)

    def genome(self, model: Model) -> dict[str, xr.Variable]:
        if not self.has_generations:
            raise InputError(
                "these look like dates; give `generation_time` in days, or generations"
            )
        fit, model, neutral = genome.neutral_majority(
            self.samples, model, self.options.pool is None
        )
        _add_size(self.record, fit.rate, self.options.ploidy)
        self._sampling(fit.sampling)
        if 1 < len(names := self.recording.replicates) <= MAX_REPLICATES_SHOWN:
            for number, name in enumerate(names):
                own = replace(
                    neutral, depth=np.where(self.recording.replicate == number, neutral.depth, 0)
                )
                with suppress(TooLittleDataError):
                    rate = genome.drift_of(own, model, fits_pool=False).rate
                    _add_size(self.record, rate, self.options.ploidy, f"replicate {name}")
        peaks, rates = genome.scan(self.samples, model)
        self.record.add("selected_loci", int(np.sum(rates <= genome.FALSE_DISCOVERIES)), "loci")
        ends = peaks.advantage + 1.96 * np.outer([0, -1, 1], peaks.error)
        variables = self._selection(ends, rates) | _spread(fit)
        return variables | (self._classes(model, 0) if model.drift > 0 else {})

    def _selection(self, advantages: Array, rates: Array) -> dict[str, xr.Variable]:
        """Add the clearest loci to the record, and return them all."""
        values, unit = np.expm1(advantages.clip(max=20)), "per generation"
        if self.recording.is_dated:
            days = DAYS[self.options.per] / (self.options.generation_time or 1)
            values, unit = advantages * days, f"per {self.options.per}"
        clearest = np.lexsort((-np.abs(values[0]) / (values[2] - values[1] + 1e-300), rates))
        labels = np.reshape(self.labels, (len(rates), -1))
        is_alone = len(rates) == 1 and not self.recording.are_lineages
        for at in clearest[:LOCI_LISTED]:
            name = "all" if is_alone else ":".join(map(as_label, labels[at]))
            self.record.add("selection", Estimate(*values[:, at]), unit, name)
        shown = np.sort(clearest[:LOCI_DRAWN])
        depth = (
            self.samples.depth[shown]
            if not self.recording.are_lineages
            else self.recording.depth[:1]
        )
        frequency = np.where(
            self.samples.count[shown] < 0, np.nan, self.samples.count[shown]
        ) / np.where(depth > 0, depth, np.nan)
        return {
            "locus_label": quantity(
                ("locus", "label_part"), labels.astype(str), "what names each locus"
            ),
            "selection": quantity("locus", values[0], "selection", unit),
            "selection_low": quantity("locus", values[1], "lower end of its 95% interval", unit),
            "selection_high": quantity("locus", values[2], "upper end of its 95% interval", unit),
            "false_discovery_rate": quantity(
                "locus", rates, "at which the locus is called selected"
            ),
            "shown_locus": quantity("shown", shown, "the loci with the clearest selection"),
            "trajectory": quantity(("shown", "sample"), frequency, "their sampled frequencies"),
            "sample_time": quantity(
                "sample",
                self.recording.generation,
                "time",
                "days" if self.recording.is_dated else "generations",
            ),
            "sample_replicate": quantity("sample", self.recording.replicate, "replicate"),
        }

    def _sampling(self, sampling: Estimate | None) -> None:
        if sampling:
            self.record.add("pool_size", _reciprocal(sampling, self.options.ploidy), "individuals")
            self.record.note(
                "Samples vary more than their reads would, so a pool's size is fitted."
            )

    def _classes(self, model: Model, advantage: float) -> dict[str, xr.Variable]:
        firsts = self.samples.gaps < 0
        count, depth = (
            each[: genome.MOST_LOCI, firsts] for each in (self.samples.count, self.samples.depth)
        )
        is_seen = (count >= 0) & (depth > 0)
        if not is_seen.any() or model.drift == advantage == 0:
            return {}
        start = pd.Series(count[is_seen] / depth[is_seen]).value_counts()
        return classes(
            model, advantage, start, self.samples.duration, self.options.clusters, self.record
        )


def _histograms(
    recording: AlleleHistograms, options: Options, record: Record
) -> dict[str, xr.Variable]:
    if len(counts := recording.counts) < 3:
        raise TooLittleDataError(
            f"{record.source}: too little data: histograms need three generations"
        )
    fit = drift.from_histograms(recording.generation, counts, np.random.default_rng(options.seed))
    _add_size(record, fit.rate, options.ploidy)
    record.add(
        "selection", drift.selection_in_histograms(recording.generation, counts), "per generation"
    )
    if fit.rate.value <= 0:
        return _spread(fit)
    start = pd.Series(counts[0], np.linspace(0, 1, counts.shape[1]))
    return _spread(fit) | classes(
        Model(fit.rate.value), 0, start, fit.spans[-1], options.clusters, record
    )


def _reciprocal(rate: Estimate, ploidy: int) -> Estimate:
    value, high, low = (1 / (ploidy * each) if each > 0 else math.inf for each in rate)
    return Estimate(value, low, high)


def _add_size(record: Record, rate: Estimate, ploidy: int, group: str = "all") -> None:
    name = "effective_size" if group == "all" else "replicate_size"
    record.add(
        name, _reciprocal(rate, ploidy), ("haploid", "diploid")[ploidy - 1] + " individuals", group
    )
    if group == "all" and ploidy == 1:
        record.note("The size counts gene copies; set `ploidy` to 2 for diploid individuals.")
    if group == "all" and rate.low <= 0:
        record.note("Drift cannot be told from sampling noise, so the size has only a lower limit.")


def _spread(fit: drift.Drift) -> dict[str, xr.Variable]:
    fitted = drift.expected_spread(max(fit.rate.value, 0), fit.spans)
    return {
        "span": quantity("span", fit.spans, "time between two observations", "generations"),
        "spread": quantity(
            "span", fit.spread, "variance of the change in frequency, over p (1 - p)"
        ),
        "fitted_spread": quantity("span", fitted, "that of the fit"),
    }
