"""Allele counts from long and wide tables, histograms, .sync files and VCF."""

import re
from typing import Any

import numpy as np
import pandas as pd

from predib.checks import require_within
from predib.errors import TooLittleDataError
from predib.formats import samples
from predib.formats.counts import counts_in, require_counts
from predib.formats.grid import as_path
from predib.formats.lineages import LINEAGES, in_days_if_dates, read_lineages
from predib.formats.options import AlleleOptions
from predib.formats.sync import read_sync
from predib.formats.table import Table, open_table
from predib.formats.vcf import read_vcf
from predib.recordings.alleles import AlleleCounts, AlleleHistograms
from predib.recordings.recording import Account, in_natural_order

ROLES = {
    "count": ("count", "alt", "allele_count", "alt_count", "alt_reads", "counts"),
    "frequency": ("frequency", "freq", "af", "allele_frequency"),
    "depth": ("depth", "coverage", "total", "cov", "dp"),
    "reference": ("ref_count", "ref_reads", "ref"),
}
MAX_RECORDS = 200_000_000


def read_alleles(source: Any, **options: Any) -> AlleleCounts | AlleleHistograms:
    """Read allele frequencies through time from a file or a DataFrame.

    Parameters
    ----------
    source : a long table, a wide one with columns such as F15_count and F15_depth, a histogram of
        populations, counts by lineage and date, a .sync file, or a VCF file.
    **options : `generation`, `count`, `frequency`, `depth`, `locus`, `replicate` and `samples`; and
        those of any table.

    Returns
    -------
    `AlleleCounts`, or `AlleleHistograms` for a histogram of populations.

    Examples
    --------
    >>> wide = pd.DataFrame({"F0_freq": [0.1], "F0_cov": [50], "F15_freq": [0.5], "F15_cov": [40]})
    >>> predib.read_alleles(wide).count
    array([[ 5., 20.]])
    """
    checked = AlleleOptions.checked(options)
    if path := as_path(source):
        if re.search(r"\.sync(\.gz)?$", path.name, re.IGNORECASE):
            return read_sync(path, checked.samples)
        if re.search(r"\.(vcf(\.b?gz)?|bcf)$", path.name, re.IGNORECASE):
            return read_vcf(path, checked.samples)
    table = open_table(source, checked)
    generation = table.find(
        checked.generation,
        "generation",
        "gen",
        "generation*",
        "time",
        "date",
        "collection_date",
        "day",
        "week",
    )
    if not generation and (columns := _sample_columns(table)):
        return _wide(table, columns, checked)
    generation = generation or table.require("generation", None, "sample")
    others = table.unused(generation)
    table.guess(checked, generation=generation)
    has_depth = table.find(checked.depth, *ROLES["depth"][:2])
    if lineage := table.find(checked.lineage, *() if has_depth else LINEAGES):
        return read_lineages(table, generation, lineage, checked)
    if len(others) > 2 and others == [str(copies) for copies in range(len(others))]:
        return _histograms(table, generation, others)
    return _long(table, generation, checked)


def _histograms(table: Table, generation: str, copies: list[str]) -> AlleleHistograms:
    frame = table.read([generation, *copies])
    account = table.account(len(frame))
    frame = account.drop(frame, frame[generation].isna(), "no generation")
    if (repeated := frame[generation].duplicated()).any():
        raise table.error(
            "duplicate generation; give one row for each", repeated.idxmax(), generation
        )
    return AlleleHistograms(counts_in(table, frame[copies]), frame[generation], account=account)


def _reads(table: Table, columns: dict[str, str]) -> pd.DataFrame:
    """Return `count` and `depth`, from whichever two roles the columns have."""
    given = table.read([*columns.values()]).set_axis([*columns], axis=1)
    require_counts(table, given.drop(columns="frequency", errors="ignore").rename(columns=columns))
    depth = given["depth"] if "depth" in given else given["count"] + given["reference"]
    if "count" in given:
        count = given["count"]
    else:
        whole = (
            100
            if given.frequency.max() > 1 and table.numbers(columns["frequency"]).max() <= 100
            else 1
        )
        count = (given.frequency / whole * depth).round()
    if (excess := (count > depth) | (count < 0)).any():
        column = columns.get("count") or columns["frequency"]
        raise table.error("the count passes the depth; correct the row", excess.idxmax(), column)
    return pd.DataFrame({"count": count, "depth": depth})


def _loci(
    table: Table, options: AlleleOptions, rows: pd.Index
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Return each row's locus, numbered along the genome; the loci's labels; and their columns."""
    usual = (
        ("chromosome", "chrom", "chr", "#chrom", "contig", "scaffold"),
        ("position", "pos"),
        ("locus", "snp", "site"),
    )
    names = (
        table.find_all(options.locus)
        if options.locus
        else [name for each in usual if (name := table.find(None, *each))]
    )
    table.guess(options, locus=names)
    number, parts = np.zeros(len(rows), np.int64), []
    for name in names:
        if table.holds_numbers(name) and not table.holds_fractions(name):
            codes, used = pd.factorize(table.numbers(name)[rows].astype("Int64"), sort=True)
        else:
            labels = table.labels(name)[rows].cat
            order = in_natural_order(labels.categories)
            codes, used = np.r_[np.argsort(order), -1][labels.codes], labels.categories[order]
        number = np.where((codes < 0) | (number < 0), -1, number * len(used) + codes)
        parts.append((codes, np.asarray(used, dtype=object)))
    distinct, first, number = np.unique(number, return_index=True, return_inverse=True)
    is_named = distinct >= 0
    labels = (
        np.column_stack([used[codes[first[is_named]]] for codes, used in parts])
        if parts
        else np.array([1])
    )
    return number - (not is_named.all()), labels, names


def _long(table: Table, generation: str, options: AlleleOptions) -> AlleleCounts:
    columns: dict[str, str] = {}
    for role, usual in ROLES.items():
        asked = getattr(options, role, None)
        found = [
            name
            for name in table.find_all([asked] if asked else None, *usual)
            if asked or table.holds_numbers(name) or name.casefold() == role
        ]
        columns |= {role: found[0]} if found else {}
    first = (
        "frequency"
        if options.frequency or ("count" not in columns and "frequency" in columns)
        else "count"
    )
    second = (
        "reference"
        if "depth" not in columns and "reference" in columns and first == "count"
        else "depth"
    )
    columns = {role: columns.get(role) or table.require(role, None) for role in (first, second)}
    lines = table.find_all(options.replicate, "replicate", "rep", "population", "line")
    table.guess(options, **columns, replicate=lines)

    frame = _reads(table, columns)
    frame["locus"], loci, names = _loci(table, options, frame.index)
    frame["replicate"] = "all" if (identity := table.identity(lines)) is None else identity
    if table.holds_numbers(generation) or pd.isna(
        samples.from_label(str(table.labels(generation).iloc[0]))[0]
    ):
        frame["generation"] = table.numbers(generation)
    else:
        labels = table.labels(generation).astype(object)
        frame["generation"] = labels.map(
            {label: samples.from_label(label)[0] for label in labels.dropna().unique()}
        )
        if not lines:
            frame["replicate"] = labels.map(
                {label: samples.from_label(label)[1] or "all" for label in labels.dropna().unique()}
            )
    frame["generation"], is_dated = in_days_if_dates(
        frame.generation, table.holds_numbers(generation)
    )
    account = table.account(len(frame))
    if unused := table.unused(generation, *columns.values(), *lines, *names):
        account.note(f"Not used: {', '.join(unused[:9])}.")
    frame = account.complete(account.drop(frame, frame.locus < 0, "a value is missing"))
    return _by_sample(table, frame, loci, generation, account, is_dated)


def _by_sample(
    table: Table,
    frame: pd.DataFrame,
    loci: np.ndarray,
    generation: str,
    account: Account,
    is_dated: bool,
) -> AlleleCounts:
    if frame.empty:
        raise TooLittleDataError(f"{table.name}: too little data: no complete rows")
    grouped = frame.groupby(["replicate", "generation"], observed=True)
    sample, design = grouped.ngroup().to_numpy(), grouped.size().index.to_frame()
    require_within("loci x samples", len(loci) * len(design), MAX_RECORDS, "analyse a part")
    place = frame.locus.to_numpy() * len(design) + sample
    if np.bincount(place).max() > 1:
        problem = "duplicate generation in one series; name the `locus` and `replicate` columns"
        raise table.error(problem, frame.index[pd.Series(place).duplicated().argmax()], generation)
    count, depth = np.full((2, len(loci), len(design)), np.nan)
    count.flat[place], depth.flat[place] = frame["count"], frame.depth
    return AlleleCounts(
        count,
        depth,
        design.generation,
        design.replicate.astype(object),
        loci,
        is_dated=is_dated,
        account=account,
    )


def _sample_columns(table: Table) -> dict[str, dict[str, str]]:
    """Return each sample's columns by role, from names such as F15_count or freq.F15.R1."""
    words = sorted((word for usual in ROLES.values() for word in usual), key=len, reverse=True)
    role_of = {word: role for role, usual in ROLES.items() for word in usual}
    pattern = re.compile(rf"(?:^|[\s._-])({'|'.join(words)})(?=$|[\s._-])", re.IGNORECASE)
    found: dict[str, dict[str, str]] = {}
    for name in table.named_columns:
        if (word := pattern.search(name)) and (label := pattern.sub("", name, 1).strip(" ._-")):
            found.setdefault(label, {})[role_of[word[1].casefold()]] = name
    return found if len(found) > 1 else {}


def _wide(table: Table, columns: dict[str, dict[str, str]], options: AlleleOptions) -> AlleleCounts:
    reads = []
    for label, roles in columns.items():
        pairs = ("count", "depth"), ("count", "reference"), ("frequency", "depth")
        if not (pair := next((pair for pair in pairs if set(pair) <= roles.keys()), None)):
            raise table.error(
                f"sample {label} needs a column of depths, and one of counts or frequencies"
            )
        reads.append(_reads(table, {role: roles[role] for role in pair}))
    number, loci, names = _loci(table, options, reads[0].index)
    if not names:
        number, loci = np.arange(len(number)), np.arange(1, len(number) + 1)
    if (number < 0).any() or len(loci) < len(number):
        row = reads[0].index[np.argmax(pd.Series(number).duplicated() | (number < 0))]
        raise table.error("each row must name its own locus; say how with `locus`", row)
    count, depth = (
        np.column_stack([each[role] for each in reads])[np.argsort(number)]
        for role in ("count", "depth")
    )
    return samples.sampled(
        count, depth, [*columns], loci, options.samples, table.account(count.size, "records")
    )
