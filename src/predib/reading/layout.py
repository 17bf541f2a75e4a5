"""Where a text table's header and body are, and what separates its fields."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from predib.errors import InputError

SAMPLE_LINES = 300
SEPARATORS = ("\t", ";", ",", "|", " ")
MISSING = ["", "NA", "N/A", "n/a", "na", "NaN", "nan", "NAN", "None", "null", "NULL", "#N/A", "-"]
NUMBER = re.compile(r"[-+−]?(\d+([ .,]\d{3})*[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
COMMA_DECIMAL = re.compile(r"[-+−]?\d+(,\d+)?([eE][-+]?\d+)?")
QUOTED_CELL = re.compile(r'(?<![^\t;,|\n])"(?:[^"]++|"")*+"')
# DeepLabCut names each column in several rows, whose first cells are these.
DEEPLABCUT_ROWS = ("scorer", "individuals", "bodyparts", "coords")


@dataclass(frozen=True)
class Layout:
    separator: str
    columns: list[str]
    first_row: int  # lines above the body


def normalised(name: object) -> str:
    """Return a header with its case, spaces and underscores taken out, for matching."""
    return re.sub(r"[\s_]+", "", str(name)).casefold()


def on_single_lines(text: str) -> str:
    """Return the text with line breaks inside quoted cells made spaces, so that a line is a row."""
    if any(line.count('"') % 2 for line in text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES]):
        return QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    return text


def find_layout(text: str) -> Layout:
    sample = enumerate(text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES])
    filled = {at: line for at, line in sample if line.strip(' \t;,|"')}
    lines = {at: line for at, line in filled.items() if not line.lstrip('"').startswith("#")}
    if not lines:
        raise InputError("it holds no rows")
    separator = _separator([*lines.values()])
    lines = {at: line for at, line in lines.items() if at or not _names_separator(line)} or lines
    rows = {at: _trimmed(_cells(line, separator)) for at, line in lines.items()}
    body = [*rows.values()][len(rows) // 2 :]
    width = Counter(map(len, body)).most_common(1)[0][0]
    numeric = [
        at for at in range(width) if _holds_numbers([row[at] for row in body if at < len(row)])
    ]
    top = _top_row(rows, lines, width, numeric)
    header, below = rows[top], [at for at in rows if at > top]
    if all(map(_is_value, header)) and (header[0] or len(header) == 1):
        names = [str(number + 1) for number in range(max(map(len, [header, *body])))]
        # NumPy writes a header as a comment.
        comment = _trimmed(_cells(filled.get(top - 1, "").lstrip("# "), separator))
        are_names = not any(_is_value(cell) or ":" in cell for cell in comment)
        if top - 1 not in lines and len(comment) == len(names) and are_names:
            names = comment
        return Layout(separator, names, top)
    if header[0].casefold() == "scorer":
        named = [at for at in below[:3] if rows[at][0].casefold() in DEEPLABCUT_ROWS]
        names = [" ".join(parts) for parts in zip(*(rows[at] for at in named), strict=False)]
        return Layout(separator, ["frame", *names[1:]], max(named, default=top) + 1)
    if below and width == len(header) + 1 and not re.match(r"\s*[-+.\d]", lines[below[0]]):
        header = ["", *header]  # R leaves the row names' column out of the header
    # Rows of long names or of units may follow the header, as TrackMate writes them.
    extras = [*takewhile(lambda at: _names_columns(rows[at], numeric), below[:3])]
    return Layout(separator, header, max([top, *extras]) + 1)


def _names_separator(line: str) -> bool:
    return line.strip('"').startswith("sep=")


def _separator(lines: list[str]) -> str:
    if _names_separator(lines[0]):
        return lines[0].strip('"')[4:5] or ","
    body = [line.strip() for line in lines[len(lines) // 2 :]]
    if all(map(COMMA_DECIMAL.fullmatch, body)) and any("," in line for line in body):
        # Either one column with decimal commas or two of whole numbers; only a header can tell.
        header = [line for line in lines if not COMMA_DECIMAL.fullmatch(line.strip())][-1:]
        if not header:
            raise InputError(f"{body[0]!r} could be one number or two; add a header line")
        return "," if "," in header[0] else ";"
    for separator in SEPARATORS:
        widths = [len(_cells(line, separator)) for line in lines[len(lines) // 2 :]]
        # Spaces also part the words of a sentence, so they count only if every row has as many.
        least = max(widths) if separator == " " else 2
        if sum(width >= max(least, 2) for width in widths) > 0.8 * len(widths):
            return separator
    return ","


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip() if separator == " " else line
    line = QUOTED_CELL.sub(lambda cell: '"text"' if len(cell[0]) > 1_000 else cell[0], line)
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=separator != "\t"), [""])
    return [cell.strip() for cell in row] or [""]


def _trimmed(row: list[str]) -> list[str]:
    return row[: max((at + 1 for at, cell in enumerate(row) if cell), default=1)]


def _is_value(cell: str) -> bool:
    return cell in MISSING or bool(NUMBER.fullmatch(cell))


def _holds_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING]
    return sum(bool(NUMBER.fullmatch(cell)) for cell in present) > 0.9 * len(present)


def _names_columns(row: list[str], numeric: list[int]) -> bool:
    """Say whether a row has words, and no numbers, in the columns that hold numbers."""
    cells = [row[at] for at in numeric if at < len(row)]
    has_words = any(cell == "-" or cell not in MISSING for cell in cells)
    return has_words and not any(map(NUMBER.fullmatch, cells))


def _top_row(
    rows: dict[int, list[str]], lines: dict[int, str], width: int, numeric: list[int]
) -> int:
    """Return the header's line, or the first row's if there is none, passing over any titles."""
    full = [at for at, row in rows.items() if sum(map(bool, row)) >= max(width - 1, min(width, 2))]
    full = full or [*rows]
    if width == 1 and not numeric:
        # A blank line parts a header from a title. Unlike labels, neither recurs.
        seen = Counter(lines.values())
        once = [*takewhile(lambda at: seen[lines[at]] == 1, full)]
        return max((at for at in once if at - 1 not in rows and len(once) < 6), default=full[0])
    with_numbers = next((at for at in full if not _names_columns(rows[at], numeric)), full[0])
    above = [at for at in full if at < with_numbers and len(rows[at]) >= width]
    if width == 1:
        above = [at for at in above if rows[at][0][0] not in "(["][-1:]
    # A header may have rows of units under it; a title is set apart, or is written as prose.
    while len(above) > 1 and (
        above[1] > above[0] + 1 or _is_prose(lines[above[0]], lines[above[1]])
    ):
        above.pop(0)
    before = [at for at in full if at < with_numbers and width > 2]
    return (above or before[-1:] or [with_numbers])[0]


def _is_prose(line: str, following: str) -> bool:
    return line.count(" ") > following.count(" ") + 1
