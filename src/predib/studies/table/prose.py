"""A table study in words."""

from collections.abc import Iterator

import xarray as xr

from predib.studies.record import rows
from predib.studies.sentences import stated


def answer(result: xr.Dataset) -> Iterator[str]:
    found = rows(result, "mutual_information").iloc[0]
    yield f"The two sets of labels share {stated(found)}."
    if found.low == 0:
        yield "That is consistent with their being independent."


def methods(result: xr.Dataset) -> str:
    return (
        "Mutual information was computed from entropies that allow for unseen labels (Chao, Wang "
        "and Jost 2013), less what remained after shuffling. Within a table, 95% intervals came "
        "from a jackknife and, near zero, from the shuffles. Codes (Tishby, Pereira and Bialek "
        "1999) were scored on samples that they were not learnt from."
    )
