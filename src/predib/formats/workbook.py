"""A sheet of an Excel workbook, as the text that saving it with tabs would give."""

import csv
import io
import warnings
import zipfile
from pathlib import Path

from predib.checks import require_within
from predib.formats.extras import only_one, opening
from predib.formats.text import MAX_BYTES, tidy

MAX_CELLS = 20_000_000


def sheet_as_text(path: Path, sheet: str | None) -> tuple[str, str]:
    """Return the text, and the sheet's name."""
    import openpyxl  # slow to import, and needed only here

    with (
        opening(path, "workbook"),
        warnings.catch_warnings(action="ignore"),
        path.open("rb") as file,
    ):
        unpacked = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
        require_within(f"the unpacked size of {path.name}", unpacked, MAX_BYTES, "save it as CSV")
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        for each in book.worksheets:
            each.reset_dimensions()  # or every row would be padded to the furthest cell
        filled = [each.title for each in book.worksheets if any(map(_trimmed, each.values))]
        sheet = only_one(path, "sheet", filled, sheet)
        rows, width = [], 0
        for row in map(_trimmed, book[sheet].values):
            rows.append(row)
            if row:
                width = max(width, len(row))
                corner = f"{openpyxl.utils.get_column_letter(width)}{len(rows)}"
                what = f"the number of cells in {path.name} up to {corner}"
                require_within(
                    what, width * len(rows), MAX_CELLS, "clear any stray cell, or save it as CSV"
                )
    while not rows[-1]:
        rows.pop()
    writer = csv.writer(text := io.StringIO(), delimiter="\t")
    writer.writerows(row + (None,) * (width - len(row)) for row in rows)
    return tidy(text.getvalue()), sheet


def _trimmed(row: tuple) -> tuple:
    return tuple(row[: max((at + 1 for at, cell in enumerate(row) if cell is not None), default=0)])
