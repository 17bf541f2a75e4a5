"""A trajectory study in words."""

from collections.abc import Iterator

import xarray as xr

from predib.recordings.recording import counted
from predib.studies.record import rows
from predib.studies.sentences import options_of, stated

SIGNALS = {
    "position": "positions",
    "displacement": "displacements",
    "mixed": "positions and displacements",
}


def answer(result: xr.Dataset) -> Iterator[str]:
    readings = rows(result, "predictive_information").groupby("signal", sort=False)
    for signal, table in readings:
        first = table.iloc[0]
        yield (
            f"Past {SIGNALS[str(signal)]} hold {stated(first)} about the future, "
            f"{counted(int(first.lag), 'sample')} ahead."
        )
        if first.low == 0:
            yield "That is consistent with nothing being predictable."
    if len(readings) > 1:
        yield "The tracks are too short to show which of these readings applies."


def methods(result: xr.Dataset) -> str:
    window = counted(options_of(result)["window"], "sample")
    readings = rows(result, "predictive_information").signal.unique()
    signals = " and, apart, its ".join(SIGNALS[each] for each in readings)
    return (
        "Predictive information (Bialek, Nemenman and Tishby 2001) was estimated between a past "
        f"and a future window of {window} each, from the signal's {signals}. Each column was "
        "turned into normal scores. To a bias-corrected Gaussian estimate on these was added any "
        "clear excess found by nearest neighbours (Kraskov, Stögbauer and Grassberger 2004) or by "
        "a cross-validated Gaussian mixture; few distinct values were counted outright. Within a "
        "recording, 95% intervals came from the spread between tracks, or between 20 blocks of "
        "time where tracks were few."
    )
