"""A file's text, whatever its encoding and line ends."""

import gzip
import math
import unicodedata
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from predib.checks import require_within
from predib.errors import InputError

MAX_BYTES = 1_000_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_text(path: Path, most_lines: float = math.inf) -> str:
    remedy = "analyse a part of it, or save it as an array"
    require_within(f"the size of {path.name} in bytes", path.stat().st_size, MAX_BYTES, remedy)
    is_packed = path.suffix.lower() == ".gz"
    try:
        with gzip.open(path) if is_packed else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1 if is_packed else -1)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path.name} is not a whole gzip file ({error}); copy it again") from None
    require_within(f"the unpacked size of {path.name}, at least,", len(data), MAX_BYTES, remedy)
    if len(data) > most_lines:
        require_within(f"the number of lines in {path.name}", data.count(b"\n"), most_lines, remedy)
    # Judging one character, it takes the first encoding that is valid and guesses no language.
    decoded = from_bytes(data, 1, 1, 1.0, ENCODINGS, preemptive_behaviour=False).best()
    if decoded is None:
        raise InputError(f"{path.name} is not text in a known encoding; save it as UTF-8")
    return tidy(str(decoded).removeprefix("\ufeff"))


def tidy(text: str) -> str:
    """Return text in which what looks the same is the same: line ends, spaces and accents."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.replace("\xa0", " "))
