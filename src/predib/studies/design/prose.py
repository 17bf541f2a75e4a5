"""A comparison of conditions in words."""

from collections.abc import Iterator
from importlib import import_module

import numpy as np
import xarray as xr

from predib.studies.record import summary
from predib.studies.sentences import stated

ROWS_TOLD = 3


def answer(result: xr.Dataset) -> Iterator[str]:
    """Tell the leading quantity's differences or, with one condition, its mean."""
    table = summary(result).astype({"lag": float})
    keys = table.filter(["quantity", "lag", "signal"]).fillna(0)
    leading = table[(keys == keys.iloc[0]).all(axis=1)]
    first = leading.iloc[0]
    name = first.quantity.removesuffix("_difference").replace("_", " ")
    name += " noise" * (result.attrs["kind"] == "two_reporter" and "noise" not in name)
    name += f" at a lag of {first.lag:.0f}" * bool(np.isfinite(first.lag))
    for row in leading[:ROWS_TOLD].itertuples():
        amount = stated(row, "" if row.unit in ("1", "coefficient of variation") else None)
        if first.quantity.endswith("_difference"):
            verdict = "could be chance" if row.low <= 0 <= row.high else "excludes zero"
            yield f"In {name}, {row.group} is {amount}, which {verdict}."
        else:
            yield f"Over the replicates of {row.group}, the mean {name} is {amount}."
    if len(leading) > ROWS_TOLD:
        yield f"The table has all {len(leading)} comparisons."


def methods(result: xr.Dataset) -> str:
    own = import_module(f"predib.studies.{result.attrs['kind']}.prose").methods(result)
    return (
        f"{own} Each replicate was analysed alone. Means have Student's intervals over replicates, "
        "and differences have Welch's, uncorrected for their number; a condition with one "
        "replicate has that replicate's own interval."
    )
