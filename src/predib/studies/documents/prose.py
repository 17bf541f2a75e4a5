"""A documents study in words."""

from collections.abc import Iterator

import xarray as xr

from predib.studies.record import rows
from predib.studies.sentences import number


def answer(result: xr.Dataset) -> Iterator[str]:
    documents, kept = rows(result, "cluster"), rows(result, "information_kept").value.iloc[0]
    yield (
        f"{len(documents):,} documents fall into {documents.value.nunique()} clusters, which keep "
        f"{number(kept)} bits about their words."
    )
    for agreement in rows(result, "group_agreement").value:
        yield f"On a scale from 0 to 1 they agree with the given groups by {number(agreement)}."


def methods(result: xr.Dataset) -> str:
    return (
        "Documents were clustered to keep the most information about their words, by the "
        "sequential information bottleneck (Slonim, Friedman and Tishby 2002). The information "
        "kept is in sample, and has no interval. Any agreement with given groups is the adjusted "
        "mutual information."
    )
