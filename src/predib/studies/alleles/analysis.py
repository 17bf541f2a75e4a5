"""The effective size of an evolving population, and the frequency classes worth remembering."""

import math

import numpy as np
import pandas as pd
import xarray as xr

from predib.errors import TooLittleDataError
from predib.estimation import drift
from predib.estimation.intervals import Estimate
from predib.information import Array
from predib.labelled import known, quantity
from predib.models.wright_fisher import WrightFisher
from predib.recordings.alleles import AlleleCounts, AlleleHistograms
from predib.solvers.discrete.hard import partition
from predib.solvers.evaluation import evaluate
from predib.studies.alleles.options import Options
from predib.studies.record import Record

# Larger populations are modelled by the diffusion kernel on this many intervals.
GRID = 200
MAX_REPLICATES_SHOWN = 12


def analyse(recording: AlleleCounts | AlleleHistograms, options: Options) -> xr.Dataset:
    record = Record(recording)
    if isinstance(recording, AlleleHistograms):
        fit, start = _histograms(recording, options, record)
    else:
        fit, start = _reads(recording, options, record)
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
    recording: AlleleHistograms, options: Options, record: Record
) -> tuple[drift.Drift, pd.Series]:
    if len(counts := recording.counts) < 3:
        raise TooLittleDataError(
            f"{record.source}: too little data: histograms need three generations"
        )
    fit = drift.from_histograms(recording.generation, counts, np.random.default_rng(options.seed))
    _record_size(record, fit.rate, options.ploidy)
    return fit, pd.Series(counts[0], np.linspace(0, 1, counts.shape[1]))


def _reads(
    recording: AlleleCounts, options: Options, record: Record
) -> tuple[drift.Drift, pd.Series]:
    record.count_dropped(np.count_nonzero(recording.depth < 2), "a depth under 2")
    locus, sample = np.nonzero(recording.depth >= 2)
    line = recording.replicate[sample]
    frame = pd.DataFrame(
        {
            "locus": locus,
            "replicate": line,
            "series": locus * len(recording.replicates) + line,
            "generation": recording.generation[sample],
            "frequency": recording.frequency[locus, sample],
            "depth": recording.depth[locus, sample],
        }
    )
    frame = record.drop(
        frame, ~frame.duplicated("series", keep=False), "seen in only one generation"
    )
    if frame.empty:
        raise TooLittleDataError(
            f"{record.source}: too little data: nothing is seen in two generations"
        )
    has_loci = frame.locus.nunique() >= 2 * drift.MIN_SERIES

    def fitted(part: pd.DataFrame) -> drift.Drift:
        units, series = (
            pd.factorize(part[name])[0] for name in ("locus" if has_loci else "series", "series")
        )
        reads = part.depth.to_numpy()
        if options.pool:  # drawing the pool is a first round of sampling
            reads = 1 / (1 - (1 - 1 / reads) * (1 - 1 / (options.pool * options.ploidy)))
        blocks = units * drift.MAX_BLOCKS // (units.max() + 1)
        return drift.from_reads(
            series, blocks, part.generation.to_numpy(), part.frequency.to_numpy(), reads
        )

    _record_size(record, (fit := fitted(frame)).rate, options.ploidy)
    if has_loci and 1 < len(recording.replicates) <= MAX_REPLICATES_SHOWN:
        for number, part in frame.groupby("replicate"):
            name = recording.replicates[number]
            try:
                _record_size(record, fitted(part).rate, options.ploidy, f"replicate {name}")
            except TooLittleDataError as error:
                record.note(f"Replicate {name} has no size of its own: {error}.")
    return fit, frame.drop_duplicates("series").frequency.value_counts()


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
