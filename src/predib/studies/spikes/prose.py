"""A spikes study in words."""

from collections.abc import Iterator

import xarray as xr

from predib.recordings.recording import counted
from predib.studies.record import rows
from predib.studies.sentences import number, options_of, stated


def answer(result: xr.Dataset) -> Iterator[str]:
    if not (futures := rows(result, "future_information")).empty:
        best = futures.loc[futures.value.idxmax()]
        past = rows(result, "past_information", best.group).iloc[0]
        yield (
            f"{_subject(best.group, len(futures))} holds {stated(past)} about the stimulus's past, "
            f"and {stated(best)} about its future from {counted(int(best.lag), 'bin')} on."
        )
        for share in rows(result, "share_of_bound", best.group).itertuples():
            yield f"Its share of the most that such a memory could predict is {stated(share, '')}."
    elif not (internal := rows(result, "internal_information")).empty:
        best = internal.loc[internal.value.idxmax()]
        yield (
            f"{_subject(best.group, len(internal))} holds {stated(best)} about its own spikes "
            f"{counted(int(best.lag), 'bin')} later."
        )


def _subject(name: str, count: int) -> str:
    if count == 1:
        return "The cell's word"
    return f"Of {count:,} cells or named groups, “{name}” predicts most. It"


def methods(result: xr.Dataset) -> str:
    width = (
        f" of {number(result.attrs['bin'])} units of spike time" if "bin" in result.attrs else ""
    )
    text = (
        f"Spikes were counted in bins{width}, leaving out time that was not observed, and read as "
        f"words of {counted(options_of(result)['window'], 'bin')}. "
    )
    if rows(result, "past_information").empty:
        return text + (
            "The information between a word and the same cells' later word was corrected for "
            "sampling bias, with 95% intervals from a jackknife over blocks of time."
        )
    return text + (
        "The information of a word about the stimulus's past came from the direct method (Strong "
        "et al. 1998) where the stimulus was repeated often enough. Otherwise, and for the future, "
        "it came from a cross-validated regression on the stimulus, which gives a lower limit. As "
        "in Palmer et al. (2015), the two were set against the information bottleneck's bound. "
        "Within a recording, 95% intervals came from 20 stretches of the stimulus."
    )
