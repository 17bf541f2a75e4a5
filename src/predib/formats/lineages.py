"""Counts of competing lineages by date, as in variant surveillance. An absent row is a 0."""

import numpy as np
import pandas as pd

from predib.checks import require_within
from predib.formats.cells import DAY
from predib.formats.counts import require_counts
from predib.formats.options import AlleleOptions
from predib.formats.table import Table
from predib.recordings.alleles import AlleleCounts

LINEAGES = ("lineage", "variant", "clade", "pango_lineage", "haplotype")
MAX_CELLS = 50_000_000


def read_lineages(table: Table, time: str, lineage: str, options: AlleleOptions) -> AlleleCounts:
    """Return the counts. With no column of them, each row is one sequence."""
    count = table.find(options.count, "count", "counts", "sequences", "n", "reads")
    places = table.find_all(options.replicate, "replicate", "rep", "location", "region", "country")
    table.guess(options, lineage=lineage, count=count, replicate=places)
    frame = table.read([time, count], [lineage])
    frame[" place"] = "all" if (place := table.identity(places)) is None else place
    account = table.account(len(frame))
    frame = account.complete(frame)
    require_counts(table, frame[[count] if count else []])
    frame[time], is_dated = in_days_if_dates(frame[time], table.holds_numbers(time))
    samples = frame.groupby([" place", time], observed=True)
    require_within(
        "lineages x samples", frame[lineage].nunique() * samples.ngroups, MAX_CELLS, "merge some"
    )
    rows, names = pd.factorize(frame[lineage])
    counts = np.zeros((len(names), samples.ngroups))
    np.add.at(counts, (rows, samples.ngroup()), frame[count] if count else 1)
    design = samples.size().index.to_frame()
    return AlleleCounts(
        counts,
        counts.sum(axis=0),
        design[time],
        design[" place"].astype(object),
        np.array(names, str),
        are_lineages=True,
        is_dated=is_dated,
        account=account,
    )


def in_days_if_dates(times: pd.Series, were_numbers: bool) -> tuple[pd.Series, bool]:
    """Return the times, and whether they are days. Dates have been read as seconds."""
    is_dated = not were_numbers and times.max() - times.min() >= DAY
    return (times - times.min()) / DAY if is_dated else times, bool(is_dated)
