"""A text table, parsed once into columns that are indexed by their lines in the file."""

import io
import re

import pandas as pd

from predib.errors import InputError
from predib.formats.cells import MISSING
from predib.formats.layout import COMMENT, Layout

# What a parser reads as a number without losing anything. A label such as 007 is not.
PLAIN = re.compile(r"[-+]?((0|[1-9]\d*)([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")


def parse(text: str, layout: Layout, decimal: str, as_text: set[int] | None = None) -> pd.DataFrame:
    """Return the body. Columns that seem to hold anything but plain numbers stay text."""
    width = len(layout.names[0]) if layout.names else max(map(len, layout.sample))
    if as_text is None:
        cells = {(at, cell) for row in layout.sample for at, cell in enumerate(row[:width])}
        as_text = {at for at, cell in cells if cell not in MISSING and not PLAIN.fullmatch(cell)}
    data, start = text.encode(), 0
    for _ in range(layout.first_row):
        start = data.find(b"\n", start) + 1 or len(data)
    body = io.BytesIO(data)
    body.seek(start)
    # One spare column shows rows that are too long, which pandas would otherwise cut or shift.
    try:
        frame = pd.read_csv(
            body,
            sep=r"\s+" if layout.separator == " " else layout.separator,
            decimal=decimal,
            names=range(width + 1),
            dtype=dict.fromkeys(as_text, "category"),
            keep_default_na=False,
            na_values={at: [""] if at in as_text else MISSING for at in range(width + 1)},
            skipinitialspace=layout.separator != "\t",
            skip_blank_lines=False,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        if "out of memory" in str(error):
            raise MemoryError from None
        line = re.search(r"line (\d+)", str(error))
        place = f"line {int(line[1]) + layout.first_row}: " if line else ""
        raise InputError(f"{place}too many fields, or a quote left open; mend the row") from None
    if not isinstance(frame.index, pd.RangeIndex):
        raise InputError(f"line {layout.first_row + 1}: too many fields for the header; mend it")
    frame.index += layout.first_row + 1
    if data.find(b"#", start) >= 0:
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
