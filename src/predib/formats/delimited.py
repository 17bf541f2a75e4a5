"""A text table, parsed once into columns that are indexed by their lines in the file."""

import io
import re
import warnings
from pathlib import Path
from typing import Any

import pandas as pd

from predib.errors import InputError
from predib.formats.cells import MISSING
from predib.formats.layout import COMMENT, Layout

# What a parser reads as a number without losing anything. A label such as 007 is not.
PLAIN = re.compile(r"[-+]?((0|[1-9]\d*)([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")


def parse(
    text: str,
    layout: Layout,
    decimal: str,
    as_text: set[int] | None = None,
    path: Path | None = None,
) -> pd.DataFrame:
    """Return the body. Columns that seem to hold anything but plain numbers stay text.

    `path` is a file that holds this very text, which pandas reads faster and on several cores.
    """
    width = len(layout.names[0]) if layout.names else max(map(len, layout.sample))
    if as_text is None:
        cells = {(at, cell) for row in layout.sample for at, cell in enumerate(row[:width])}
        as_text = {at for at, cell in cells if cell not in MISSING and not PLAIN.fullmatch(cell)}
    start = 0
    for _ in range(layout.first_row):
        start = text.find("\n", start) + 1 or len(text)
    body = path or io.BytesIO(text[start:].encode())
    # One spare column shows rows that are too long, which pandas would otherwise cut or shift.
    try:
        frame = _read_csv(
            body,
            skiprows=layout.first_row if body is path else 0,
            sep=r"\s+" if layout.separator == " " else layout.separator,
            decimal=decimal,
            names=range(width + 1),
            dtype=dict.fromkeys(as_text, "category"),
            keep_default_na=False,
            na_values={at: [""] if at in as_text else MISSING for at in range(width + 1)},
            skipinitialspace=layout.separator != "\t",
            skip_blank_lines=False,
        )
    except pd.errors.ParserError as error:
        if "out of memory" in str(error):
            raise MemoryError from None
        line = re.search(r"line (\d+)", str(error))
        place = f"line {int(line[1]) + layout.first_row * (body is not path)}: " if line else ""
        raise InputError(f"{place}too many fields, or a quote left open; mend the row") from None
    if not isinstance(frame.index, pd.RangeIndex):
        raise InputError(f"line {layout.first_row + 1}: too many fields for the header; mend it")
    for at in frame.columns[frame.dtypes == "int64"] if frame.size > 10**7 else ():
        frame[at] = pd.to_numeric(frame[at], downcast="integer")  # to save memory
    frame.index += layout.first_row + 1
    if text.find("#", start) >= 0 or text.find("`", start) >= 0:
        is_alone = frame.iloc[:, 1:].isna().all(axis=1)
        frame = frame[~(is_alone & frame[0].astype(str).str.match(COMMENT))]
    if (line := frame.pop(width).first_valid_index()) is not None:
        raise InputError(
            f"line {line}: more fields than the header has; quote any that hold the separator"
        )
    if width > 1 and frame[width - 1].hasnans and re.search(r"\n *\n", text):
        # Among rows of several fields, a blank line is no row. In one column it is an empty cell.
        blank = [number for number, line in enumerate(text.split("\n"), 1) if not line.strip(" ")]
        frame = frame.drop(blank, errors="ignore")
    return frame


def _read_csv(source: Any, **options: Any) -> pd.DataFrame:
    # A column that turns to text far down is found, and named, when its numbers are asked for.
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        return pd.read_csv(source, **options)
