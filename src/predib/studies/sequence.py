"""The information between neighbouring blocks of a sequence, against their length."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr

from predib.checks import require_within
from predib.errors import TooLittleDataError
from predib.estimation import discrete
from predib.estimation.growth import UNDETERMINED, growth_class
from predib.estimation.intervals import Estimate
from predib.information import Indices
from predib.reading import corpus
from predib.reading.layout import NUMBER
from predib.reading.tables import Table
from predib.studies.options import Sequence
from predib.studies.record import Record

LENGTHS = sorted({*range(1, 9), *(base * 2**power for base in (2, 3) for power in range(12))})
MAX_SYMBOLS, MOST_STATES = 100_000_000, 100
TABLE_NAME = re.compile(r"\.(csv|tsv|xlsx)(\.gz)?$", re.IGNORECASE)
ITEM = re.compile(r"[^\s,;]+")


def analyse(data: Any, options: Sequence) -> xr.Dataset:
    symbols, kind = _load(data, options)
    require_within("the number of symbols", len(symbols), MAX_SYMBOLS, "analyse a part")
    record = Record(len(symbols), "symbols")
    record.note(f"The symbols are the {kind}: {symbols.max(initial=-1) + 1:,} different ones.")
    found = _growth(symbols, options.longest, "all", record)
    try:
        shuffled = np.random.default_rng(options.seed).permutation(symbols)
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
    for length in (n for n in LENGTHS if n <= longest and (n == 1 or 4 * n < len(symbols))):
        blocks = discrete.words(symbols, length)
        try:
            found[length], raw = discrete.series_information(blocks[:-length], blocks[length:])
        except TooLittleDataError as error:
            if not found:
                raise
            reason = str(error).partition(";")[0]
            record.note(f"Blocks ({group}) stop at length {max(found)}. Longer ones have {reason}.")
            break
        record.add("block_information", found[length], "bits", group, length)
        record.add("raw_information", raw, "bits", group, length)
    return found


def _load(data: Any, options: Sequence) -> tuple[Indices, str]:
    """Return the symbols, and what they are."""
    is_text = isinstance(data, str | Path) and not TABLE_NAME.search(str(data))
    if options.column or not is_text:
        table = Table(data, options.sheet)
        name = table.require("column", options.column, *table.columns[: len(table.columns) == 1])
        labels = table.read(labels=[name], keep_gaps=True)[name]
        if labels.isna().any():
            raise table.error(
                "a symbol is missing; give the gap a label of its own", labels.isna().idxmax(), name
            )
        table.require_labels(labels)
        return labels.cat.codes.to_numpy(np.intp), f"labels in column {name}"
    text = corpus.read_prose(data)
    if text.startswith(">"):
        text = re.sub(r"^>.*", "", text, flags=re.M)  # FASTA's headers
    kind = options.symbols or ("items" if _is_a_list(text) else "letters")
    if kind == "items":
        return corpus.encode(text, ITEM, keep_case=True)[0], kind
    if kind == "words":
        return corpus.encode(text, corpus.WORD)[0], kind
    if kind == "letters":
        # A file of one unbroken string, such as DNA, has line ends but no words to keep apart.
        text = corpus.NOT_LETTERS.sub(" " if " " in text.strip() else "", text.casefold()).strip()
    return discrete.compact(np.frombuffer(text.encode("utf-32-le"), np.uint32)), kind


def _is_a_list(text: str) -> bool:
    """Say whether a text lists states or numbers, where prose or DNA would seldom repeat."""
    items = ITEM.findall(text[:100_000])
    numbers = sum(len(item) < 30 and bool(NUMBER.fullmatch(item)) for item in items)
    return numbers > 0.9 * len(items) or len(set(items)) <= min(len(items) / 10, MOST_STATES)
