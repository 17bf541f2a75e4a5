"""The effective size of an evolving population, and the frequency classes worth remembering."""

import math
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import TooLittleDataError
from predib.estimation import drift
from predib.estimation.intervals import Estimate
from predib.information import Array
from predib.labelled import known, quantity
from predib.models.wright_fisher import WrightFisher
from predib.reading.tables import Table, ranks
from predib.solvers.discrete.hard import partition
from predib.solvers.evaluation import evaluate
from predib.studies.options import Alleles
from predib.studies.record import Record

# Larger populations are modelled by the diffusion kernel on this many intervals.
GRID = 200
MAX_REPLICATES_SHOWN = 12
SECONDS_IN_A_DAY = 86_400


def analyse(data: Any, options: Alleles) -> xr.Dataset:
    table = Table(data, options.sheet)
    usual = "generation", "gen", "generation*", "time"
    generation = table.require("generation", options.generation, *usual)
    others = [name for name in table.columns if name != generation]
    is_histogram = len(others) > 2 and others == [str(copies) for copies in range(len(others))]
    fit, start, record = (_histograms if is_histogram else _reads)(table, generation, options)
    if fit.spans[0] >= SECONDS_IN_A_DAY and not options.generation:
        problem = "these look like dates; give generations, and name their column with `generation`"
        raise table.error(problem, column=generation)
    rate = max(fit.rate.value, 0)
    ploidy = (
        "haploid: the size counts gene copies; halve it for diploids",
        "diploid: the size counts individuals",
    )
    record.note(
        f"Reported as {ploidy[options.ploidy - 1]}. Selection, if any, is counted as drift."
    )
    variables = {
        "span": quantity("span", fit.spans, "time between two observations", "generations"),
        "spread": quantity(
            "span", fit.spread, "variance of the change in frequency, over p (1 - p)"
        ),
        "fitted_spread": quantity(
            "span", drift.expected_spread(rate, fit.spans), "that of the fit"
        ),
    }
    if fit.rate.low <= 0:
        record.note(
            "Drift cannot be told from sampling noise here, so the size has only a lower limit."
        )
    if rate > 0:
        variables |= _classes(max(round(1 / rate), 2), start, fit.spans, options.clusters, record)
    return record.result(variables)


def _record_size(record: Record, rate: Estimate, ploidy: int, group: str = "all") -> None:
    value, high, low = (1 / (ploidy * each) if each > 0 else math.inf for each in rate)
    unit = ("haploid", "diploid")[ploidy - 1] + " individuals"
    record.add(
        "effective_size" if group == "all" else "replicate_size",
        Estimate(value, low, high),
        unit,
        group,
    )


def _histograms(
    table: Table, generation: str, options: Alleles
) -> tuple[drift.Drift, pd.Series, Record]:
    frame = table.read(table.columns)
    record = Record(len(frame))
    record.note(f"Read as histograms of populations, with generations in column {generation}.")
    frame = record.drop(frame, frame[generation].isna(), "no generation")
    frame = table.counts_in(frame.drop(columns=generation)).join(frame[generation])
    if (repeated := frame[generation].duplicated()).any():
        raise table.error(
            "duplicate generation; give one row for each", repeated.idxmax(), generation
        )
    counts = frame.set_index(generation).sort_index()
    counts = record.drop(counts, counts.sum(axis=1) == 0, "no populations")
    if len(counts) < 3:
        raise TooLittleDataError(
            f"{table.name}: too little data: histograms need three generations"
        )
    fit = drift.from_histograms(
        counts.index.to_numpy(), counts.to_numpy(), np.random.default_rng(options.seed)
    )
    _record_size(record, fit.rate, options.ploidy)
    return fit, counts.iloc[0].set_axis(np.linspace(0, 1, counts.shape[1])), record


def _reads(
    table: Table, generation: str, options: Alleles
) -> tuple[drift.Drift, pd.Series, Record]:
    count = table.require("count", options.count, "count", "alt", "allele_count")
    depth = table.require("depth", options.depth, "depth", "coverage", "total")
    replicate = table.find(options.replicate, "replicate", "rep", "population")
    usual = ("chromosome", "chrom", "chr"), ("position", "pos"), ("locus", "snp", "site")
    found = [table.find(name) for name in options.locus or []] or [
        table.find(None, *each) for each in usual
    ]
    locus = [name for name in found if name]
    frame = table.read([generation, count, depth], [*locus, replicate])
    record = Record(len(frame))
    roles = {"generation": generation, "count": count, "depth": depth, "replicate": replicate}
    record.note_columns(table.named_columns, locus=locus, **{k: [v] for k, v in roles.items()})
    frame = record.complete(frame)
    table.require_counts(frame[[count, depth]])
    if (excess := frame[count] > frame[depth]).any():
        raise table.error("the count passes the depth; correct the row", excess.idxmax(), count)
    frame = record.drop(frame, frame[depth] < 2, "a depth under 2")
    # Loci are put in the order of the genome, so that a block of the jackknife holds neighbours.
    loci, lines = ranks(frame, locus), ranks(frame, [replicate])
    frame = frame.assign(**{" locus": loci, " series": loci * (lines.max(initial=0) + 1) + lines})
    frame = frame.sort_values([" series", generation], kind="stable")
    if (repeated := frame.duplicated([" series", generation])).any():
        problem = "duplicate generation in one series; name the `locus` and `replicate` columns"
        raise table.error(problem, repeated.idxmax(), generation)
    frame = record.drop(
        frame, ~frame.duplicated(" series", keep=False), "seen in only one generation"
    )
    if frame.empty:
        raise TooLittleDataError(
            f"{table.name}: too little data: nothing is seen in two generations"
        )
    has_loci = frame[" locus"].nunique() >= 2 * drift.MIN_SERIES

    def fitted(part: pd.DataFrame) -> drift.Drift:
        units, series = (
            pd.factorize(part[name])[0] for name in (" locus" if has_loci else " series", " series")
        )
        reads = part[depth].to_numpy()
        if options.pool:  # drawing the pool is a first round of sampling
            reads = 1 / (1 - (1 - 1 / reads) * (1 - 1 / (options.pool * options.ploidy)))
        blocks = units * drift.MAX_BLOCKS // (units.max() + 1)
        return drift.from_reads(
            series,
            blocks,
            part[generation].to_numpy(),
            (part[count] / part[depth]).to_numpy(),
            reads,
        )

    _record_size(record, (fit := fitted(frame)).rate, options.ploidy)
    if replicate and has_loci and 1 < frame[replicate].nunique() <= MAX_REPLICATES_SHOWN:
        for name, part in frame.groupby(replicate, observed=True):
            try:
                _record_size(record, fitted(part).rate, options.ploidy, f"{replicate} {name}")
            except TooLittleDataError as error:
                record.note(f"Replicate {name} has no size of its own: {error}.")
    first = frame.drop_duplicates(" series")
    return fit, (first[count] / first[depth]).value_counts(), record


def _classes(
    size: int, start: pd.Series, spans: Array, clusters: int, record: Record
) -> dict[str, xr.Variable]:
    """Return the classes that best predict over the longest span seen, and how they fade."""
    model = WrightFisher(size, 0) if size <= GRID else WrightFisher(size, 0, 0, "diffusion", GRID)
    states, horizon = len(model.frequencies), max(round(spans[-1]), 1)
    prior = np.bincount(np.rint(start.index * (states - 1)).astype(int), start, states)
    if np.count_nonzero(prior) < clusters:
        # Populations that start alike have nothing to remember until they have drifted apart.
        wait = max(horizon // 2, 1)
        prior = prior @ model.propagator(wait)
        record.note(
            f"All start alike, so the classes are of the frequencies {wait} generations on."
        )
    best = partition(model.joint(horizon, prior), clusters)
    lags = np.unique(
        np.rint(np.r_[np.geomspace(1, max(4 * size, horizon), 16), horizon]).astype(int)
    )
    joints = [model.joint(lag, prior) for lag in lags]
    kept = [evaluate(best.encoder, joint).i_future.item() for joint in joints]
    for label in range(best.codes.item()):
        members = model.frequencies[(best.labels == label) & (prior > 0)]
        record.add(
            "class_share",
            prior[best.labels == label].sum() / prior.sum(),
            "1",
            f"{members.min():.3g} to {members.max():.3g}",
        )
    for lag, bits in zip(lags, kept, strict=True):
        record.add("class_information", bits, "bits", lag=lag)
    return {
        "frequency": quantity("frequency", model.frequencies, "allele frequency"),
        "prior": quantity("frequency", prior / prior.sum(), "share of the starting frequencies"),
        "frequency_class": quantity("frequency", best.labels, "class that it belongs to"),
        "lag": quantity("lag", lags, "lag", "generations"),
        **known("lag", i_future=kept, information=[joint.information for joint in joints]),
    }
