"""Where a text table's header and body are, and what separates its fields."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

SAMPLE_LINES = 300
SEPARATORS = ("\t", ";", ",", "|", " ")
MISSING = ["", "NA", "N/A", "n/a", "na", "NaN", "nan", "NAN", "None", "null", "NULL", "#N/A", "-"]
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
COMMA_DECIMAL = re.compile(r"[-+−]?\d+(,\d+)?([eE][-+]?\d+)?")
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


def find_layout(text: str) -> Layout:
    sample = dict(enumerate(text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES]))
    lines = {at: line for at, line in sample.items() if line.strip(' \t;,|"')}
    # A "#" may also start a header or a label, so it marks a comment only in a line's company.
    plain = {at: line for at, line in lines.items() if not line.lstrip('"').startswith("#")}
    if not plain:
        raise ValueError("it holds no rows")
    separator = _separator([*plain.values()])
    rows = {at: _cells(line, separator) for at, line in plain.items()}
    widths = [len(_trimmed(row)) for row in rows.values()]
    width = max(Counter(widths[len(widths) // 2 :]).most_common(1)[0][0], 1)
    top = _top_row(rows, plain, width)
    header, below = _trimmed(rows[top]), [at for at in rows if at > top]
    if all(map(_is_value, header)) and (header[0] or len(header) == 1):
        commented = _trimmed(_cells(lines.get(top - 1, "").lstrip("# "), separator))
        is_header = top - 1 in lines.keys() - plain.keys() and len(commented) == max(widths)
        is_header = is_header and not any(map(_is_value, commented))
        names = commented if is_header else [str(number + 1) for number in range(max(widths))]
        return Layout(separator, names, top)
    if header[0].casefold() == "scorer":
        named = [at for at in below[:3] if rows[at][0].casefold() in DEEPLABCUT_ROWS]
        names = [" ".join(parts) for parts in zip(*(rows[at] for at in named), strict=False)]
        return Layout(separator, ["frame", *names[1:]], max(named, default=top) + 1)
    if width == len(header) + 1 and not re.match(r"\s*[-+.\d]", plain[below[0]]):
        header = ["", *header]  # R leaves the row names' column out of the header
    extras = _extra_headers([rows[at] for at in below])
    return Layout(separator, header, (below[extras - 1] if extras else top) + 1)


def _separator(lines: list[str]) -> str:
    if lines[0].strip('"').startswith("sep="):
        return lines[0].strip('"')[4:5] or ","
    body = [line.strip() for line in lines[len(lines) // 2 :]]
    if all(map(COMMA_DECIMAL.fullmatch, body)) and any("," in line for line in body):
        # Either one column with decimal commas or two of whole numbers; only a header can tell.
        header = [line for line in lines if not COMMA_DECIMAL.fullmatch(line.strip())][-1:]
        if not header:
            raise ValueError(f"{body[0]!r} could be one number or two; add a header line")
        return "," if "," in header[0] else ";"
    for separator in SEPARATORS:
        if sum(len(_cells(line, separator)) > 1 for line in lines[len(lines) // 2 :]) > 0.8 * len(
            body
        ):
            return separator
    return ","


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip() if separator == " " else line
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=separator != "\t"), [""])
    return [cell.strip() for cell in row] or [""]


def _trimmed(row: list[str]) -> list[str]:
    return row[: max((at + 1 for at, cell in enumerate(row) if cell), default=1)]


def _is_value(cell: str) -> bool:
    return cell in MISSING or bool(NUMBER.fullmatch(cell))


def _top_row(rows: dict[int, list[str]], lines: dict[int, str], width: int) -> int:
    """Return the header's line, or the first row's if there is none, passing over any titles."""
    full = [at for at, row in rows.items() if sum(map(bool, row)) >= max(width - 1, min(width, 2))]
    full = full or [*rows]
    with_numbers = next((at for at in full if any(map(NUMBER.fullmatch, rows[at]))), None)
    if with_numbers is None:
        return full[0]
    above = [at for at in full if at < with_numbers and len(_trimmed(rows[at])) >= width]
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


def _extra_headers(rows: list[list[str]]) -> int:
    """Count the rows of long names or units that follow a header, as TrackMate writes them."""
    numeric = [at for at, cell in enumerate(rows[-1] if rows else []) if NUMBER.fullmatch(cell)]
    count = 0
    for row in rows[:3]:
        if any(map(NUMBER.fullmatch, row)) or all(
            _is_value(row[at]) and row[at] != "-" for at in numeric if at < len(row)
        ):
            break
        count += 1
    return count
