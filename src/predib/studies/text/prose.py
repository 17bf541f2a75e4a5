"""A text study in words."""

from collections.abc import Iterator

import xarray as xr

from predib.studies.record import rows
from predib.studies.sentences import number


def answer(result: xr.Dataset) -> Iterator[str]:
    words, kept = rows(result, "cluster"), rows(result, "information_kept").value.iloc[0]
    yield (
        f"{len(words):,} words fall into {words.value.nunique()} clusters, which keep "
        f"{number(kept)} bits about the next word in this text."
    )
    if not (agreement := rows(result, "tag_agreement")).empty:
        found, shuffled = map(number, agreement.value)
        yield (
            f"On a scale from 0 to 1 they agree with parts of speech by {found}, against "
            f"{shuffled} for shuffled text."
        )


def methods(result: xr.Dataset) -> str:
    return (
        "The commonest words were clustered to keep the most information about the next word, by "
        "the sequential information bottleneck (Slonim, Friedman and Tishby 2002), on 80% of the "
        "sentences. The information kept is in sample, and has no interval. Any agreement with "
        "tags is the adjusted mutual information on the other sentences."
    )
