"""A sequence study in words."""

from collections.abc import Iterator

import xarray as xr

from predib.studies.record import rows
from predib.studies.sentences import stated


def answer(result: xr.Dataset) -> Iterator[str]:
    blocks = rows(result, "block_information", "all")
    first, last = blocks.iloc[0], blocks.iloc[-1]
    yield f"A symbol holds {stated(first)} about the next."
    if len(blocks) > 1:
        yield f"The longest block measured, of {last.lag:.0f}, holds {stated(last)} about the next."


def methods(result: xr.Dataset) -> str:
    return (
        "The information between neighbouring blocks (Bialek, Nemenman and Tishby 2001) was "
        "computed from entropies that allow for unseen blocks (Chao, Wang and Jost 2013), less "
        "what remained after shifting in time or shuffling, with 95% intervals from a jackknife "
        "over stretches. Lengths stopped before a fifth of the samples were pairs seen only once."
    )
