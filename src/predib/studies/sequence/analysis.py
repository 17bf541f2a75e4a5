"""The information between neighbouring blocks of a sequence, against their length."""

import numpy as np
import xarray as xr

from predib.errors import TooLittleDataError
from predib.estimation import discrete
from predib.estimation.growth import UNDETERMINED, growth_class
from predib.estimation.intervals import Estimate
from predib.estimation.labels import Runs
from predib.information import Indices
from predib.recordings.language import Symbols
from predib.studies.record import Record
from predib.studies.sequence.options import Options

LENGTHS = sorted({*range(1, 9), *(base * 2**power for base in (2, 3) for power in range(12))})


def analyse(recording: Symbols, options: Options) -> xr.Dataset:
    symbols, record = recording.symbols, Record(recording)
    record.note(f"There are {len(recording.alphabet):,} different symbols.")
    found = _growth(symbols, options.longest, "all", record)
    try:
        shuffled = symbols.copy()
        shuffled[symbols >= 0] = np.random.default_rng(options.seed).permutation(
            symbols[symbols >= 0]
        )
        _growth(shuffled, max(found), "shuffled", record)
    except TooLittleDataError:
        record.note("Shuffled, the sequence has too many different pairs to serve as a control.")
    _, low, high = np.array([*found.values()]).T
    verdict = growth_class(np.array([*found]), low, high)
    record.note(
        "The data cannot tell which class of growth this is."
        if verdict == UNDETERMINED
        else f"Over the lengths measured, the growth is in the {verdict} class."
    )
    return record.result({}, growth_class=verdict)


def _growth(symbols: Indices, longest: int, group: str, record: Record) -> dict[int, Estimate]:
    found: dict[int, Estimate] = {}
    runs, gaps = Runs(symbols), np.r_[0, np.cumsum(symbols < 0)]
    for length in (n for n in LENGTHS if n <= longest and (n == 1 or 4 * n < len(symbols))):
        blocks, pairs = runs.of(length), runs.of(2 * length)
        runs.forget_below(length)
        is_whole = gaps[2 * length :] == gaps[: -2 * length] if gaps[-1] else slice(None)
        try:
            found[length], raw = discrete.series_information(
                blocks[:-length][is_whole], blocks[length:][is_whole], pairs[is_whole]
            )
        except TooLittleDataError as error:
            if not found:
                raise
            reason = str(error).partition(";")[0]
            record.note(f"Blocks ({group}) stop at length {max(found)}. Longer ones have {reason}.")
            break
        record.add("block_information", found[length], "bits", group, length)
        record.add("raw_information", raw, "bits", group, length)
    return found
