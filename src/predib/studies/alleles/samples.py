"""A recording as the likelihood takes it: rows that a caller left out, and lineages in pairs."""

import numpy as np

from predib.errors import InputError
from predib.estimation.selection import Samples
from predib.information import Array
from predib.recordings.alleles import AlleleCounts
from predib.studies.alleles.options import Options
from predib.studies.record import Record

FEWEST_SEEN = 10  # sequences of a lineage


def samples_of(
    recording: AlleleCounts, options: Options, record: Record
) -> tuple[Samples, np.ndarray]:
    """Return the samples, and the label of each of their rows."""
    gaps = np.diff(recording.generation, prepend=0) / (
        options.generation_time or 1 if recording.is_dated else 1
    )
    gaps[np.diff(recording.replicate, prepend=-1) != 0] = -1
    count, depth = (np.ascontiguousarray(each) for each in (recording.count, recording.depth))
    if recording.are_lineages:
        return _against_the_reference(recording, gaps, options, record)
    if _is_censored(recording):
        is_absent, usual = np.isnan(count), np.nanmedian(depth, axis=0).round()
        limits = np.maximum(
            np.nanmin(count), np.ceil(np.nanmin(recording.frequency) * usual - 1e-9)
        )
        count, depth = np.where(is_absent, -limits, count), np.where(is_absent, usual, depth)
        record.note(
            f"Records are absent where the allele is rare, so {is_absent.sum():,} are taken to "
            f"have had under {np.nanmedian(limits):g} reads."
        )
    return Samples(count, depth, gaps, np.ones((1, len(gaps)))), recording.loci


def _is_censored(recording: AlleleCounts) -> bool:
    """Say whether no count is 0, and records vanish after low frequencies more than after high."""
    if not np.nanmin(recording.count) > 0 or not np.isnan(recording.count).any():
        return False
    follows = np.flatnonzero(np.diff(recording.replicate) == 0)
    before, after = recording.frequency[:100_000, follows], recording.count[:100_000, follows + 1]
    before, is_gone = before[np.isfinite(before)], np.isnan(after[np.isfinite(before)])
    low, high = (
        is_gone[side].sum() for side in (before < np.median(before), before > np.median(before))
    )
    return bool(low - high > 3 * np.sqrt(low + high))


def _against_the_reference(
    recording: AlleleCounts, gaps: Array, options: Options, record: Record
) -> tuple[Samples, np.ndarray]:
    """Return each lineage and the reference as two alleles, whose odds no other lineage moves."""
    names, totals = [*recording.loci], recording.count.sum(axis=1)
    if (reference := options.reference or names[totals.argmax()]) not in names:
        raise InputError(
            f"`reference` is {reference!r}, but should be one of {[*map(str, names[:20])]}"
        )
    is_kept = (recording.loci != reference) & (totals >= FEWEST_SEEN)
    if rare := np.count_nonzero(totals < FEWEST_SEEN):
        record.note(f"{rare:,} lineages with under {FEWEST_SEEN} sequences have no estimate.")
    count = recording.count[is_kept]
    depth = count + recording.count[names.index(reference)]
    # The fewer of the population that the two make up, the faster their odds drift.
    crowding = (recording.depth[0] + 1) / (depth + 1)
    for place in range(len(recording.replicates)):  # a lineage is absent until it arises
        own = recording.replicate == place
        count[:, own] = np.where(count[:, own].cumsum(axis=1) > 0, count[:, own], np.nan)
    record.note(f"Each lineage's advantage is over {reference}.")
    record.guesses["reference"] = str(reference)
    arrays = map(np.ascontiguousarray, (count, depth, gaps, crowding))
    return Samples(*arrays), recording.loci[is_kept]
