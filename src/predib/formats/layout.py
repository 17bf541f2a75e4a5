"""Where a text table's header and body are, and what separates its fields.

The body is judged from lines spread through the whole file, since its start may be empty or odd.
"""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, takewhile

from predib.errors import InputError
from predib.formats.cells import MISSING, is_quantity

SAMPLE_LINES, SAMPLE_CHARACTERS = 200, 400_000
SEPARATORS = ("\t", ";", ",", "|", " ")
COMMA_DECIMAL = re.compile(r"[-+−]?\d+(,\d+)?([eE][-+]?\d+)?")
QUOTED_CELL = re.compile(r'(?<![^\t;,|\n])"(?:[^"]++|"")*+"')
LINE = re.compile(".*")
COMMENT = re.compile(r'"?(#(?!N/A|NV|[A-Z/0]+[!?])|sep=|```)')
Row = list[str]


@dataclass(frozen=True)
class Layout:
    separator: str
    header: int  # the line that names the columns, or 0
    names: list[Row]  # that line, and any rows of longer names or of units under it
    first_row: int  # lines above the body
    sample: list[Row]  # of the body


def on_single_lines(text: str) -> str:
    """Return the text with line breaks inside quoted cells made spaces, so that a line is a row."""
    if '"' in text and any(line.count('"') % 2 for line in text.split("\n")):
        return QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    return text


def find_layout(text: str, separator: str | None, header: int | None) -> Layout:
    head = dict(enumerate(text[: text.find("\n", SAMPLE_CHARACTERS) + 1 or None].split("\n")))
    filled = (item for item in head.items() if _is_filled(item[1]) and item[0] >= (header or 1) - 1)
    top = dict(islice(filled, SAMPLE_LINES))
    if not (body := [*filter(_is_filled, _spread(text))] or [*top.values()]):
        raise InputError("it holds no rows")
    named = re.match(r'"?sep=(.)', text)
    separator = separator or (named[1] if named else _separator(body, [*top.values()]))
    rows = {at: _cells(line, separator) for at, line in top.items()}
    sample = [_cells(line, separator) for line in body]
    width = Counter(len(_trimmed(row)) for row in sample).most_common(1)[0][0]
    numeric = [at for at in range(width) if _holds_numbers([row[at] for row in sample if row[at:]])]

    first = header - 1 if header else _top_row(rows, top, width, numeric)
    names = _cells(head.get(first, "").lstrip("# "), separator)
    is_values = all(cell in MISSING or is_quantity(cell) for cell in names)
    if header == 0 or (header is None and is_values and (names[0] or len(_trimmed(names)) == 1)):
        # NumPy writes a header as a comment.
        comment = _cells(head.get(first - 1, "").lstrip("# "), separator)
        are_names = not any(cell in MISSING or is_quantity(cell) or ":" in cell for cell in comment)
        if header is None and first - 1 not in top and len(comment) == len(names) and are_names:
            return Layout(separator, first, [comment], first, sample)
        return Layout(separator, 0, [], first, sample)
    below = [at for at in rows if at > first]
    if below and width == len(names) + 1 and not re.match(r"\s*[-+.\d]", top[below[0]]):
        names = ["", *names]  # R leaves the row names' column out of the header
    more = [*takewhile(lambda at: _names_columns(rows[at], numeric), below[:3])]
    return Layout(
        separator, first + 1, [names, *map(rows.__getitem__, more)], max([first, *more]) + 1, sample
    )


def _is_filled(line: str) -> bool:
    return bool(line.strip(' \t;,|"')) and not COMMENT.match(line)


def _spread(text: str) -> list[str]:
    """Return lines from evenly spaced places, leaving out the start, where titles are."""
    if len(text) < SAMPLE_CHARACTERS // 20:
        lines = [*filter(_is_filled, text.split("\n"))]
        return lines[len(lines) // 2 if len(lines) < 40 else 20 :]
    count = min(SAMPLE_LINES, 5 + text.count("\n", 0, SAMPLE_CHARACTERS))  # fewer, if they are long
    places = (int(len(text) * (0.1 + 0.9 * step / count)) for step in range(count))
    starts = sorted({text.find("\n", place) + 1 for place in places} - {0})
    return [LINE.match(text, start)[0] for start in starts]  # type: ignore[index]


def _separator(body: list[str], top: list[str]) -> str:
    if all(COMMA_DECIMAL.fullmatch(line.strip()) for line in body) and any(
        "," in line for line in body
    ):
        # Either one column with decimal commas or two of whole numbers; only a header can tell.
        header = [line for line in top if not COMMA_DECIMAL.fullmatch(line.strip())][-1:]
        if not header:
            raise InputError(
                f"{body[0]!r} could be one number or two; add a header line, or set `separator`"
            )
        return "," if "," in header[0] else ";"
    for separator in SEPARATORS:
        widths = [len(_cells(line, separator)) for line in body]
        # Spaces also part the words of a sentence, so they count only if every row has as many.
        least = max(widths) if separator == " " else 2
        if sum(width >= max(least, 2) for width in widths) > 0.8 * len(widths):
            return separator
    return ","


def _cells(line: str, separator: str) -> Row:
    line = line.strip() if separator == " " else line
    line = QUOTED_CELL.sub(lambda cell: '"text"' if len(cell[0]) > 1_000 else cell[0], line)
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=separator != "\t"), [""])
    return [cell.strip() for cell in row] or [""]


def _trimmed(row: Row) -> Row:
    return row[: max((at + 1 for at, cell in enumerate(row) if cell), default=1)]


def _holds_numbers(cells: Row) -> bool:
    present = [cell for cell in cells if cell not in MISSING]
    return sum(map(is_quantity, present)) > 0.9 * len(present)


def _names_columns(row: Row, numeric: list[int]) -> bool:
    """Say whether a row has words, and no numbers, in the columns that hold numbers."""
    cells = [row[at] for at in numeric if at < len(row)]
    return any(cell not in MISSING for cell in cells) and not any(map(is_quantity, cells))


def _top_row(rows: dict[int, Row], lines: dict[int, str], width: int, numeric: list[int]) -> int:
    """Return the header's line, or the first row's if there is none, passing over any titles."""
    # A title fills one cell, and a header all but perhaps the corner.
    full = [
        at for at, row in rows.items() if sum(map(bool, row[1:width])) >= max(width - 2, width > 1)
    ] or [*rows]
    if width == 1 and not numeric:
        # A blank line parts a header from a title. Unlike labels, neither recurs.
        seen = Counter(lines.values())
        once = [*takewhile(lambda at: seen[lines[at]] == 1, full)]
        return max((at for at in once if at - 1 not in rows and len(once) < 6), default=full[0])
    data = next(
        (
            at
            for at in rows
            if any(is_quantity(rows[at][c]) for c in numeric if rows[at][c:])
            and (at in full or at > full[0])
        ),
        full[0],
    )
    above = [at for at in full if at < data and len(_trimmed(rows[at])) >= width]
    if width == 1:
        above = [
            at for at in above if rows[at][0][:1] not in "([" and not is_quantity(rows[at][0])
        ][-1:]
    # A header may have rows of units under it; a title is set apart, or is written as prose.
    while len(above) > 1 and (
        above[1] > above[0] + 1 or lines[above[0]].count(" ") > lines[above[1]].count(" ") + 1
    ):
        above.pop(0)
    return (above or [at for at in full if at < data and width > 2][-1:] or [data])[0]
