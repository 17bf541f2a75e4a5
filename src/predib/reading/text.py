"""A file's text, whatever its encoding and line ends."""

import gzip
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from predib.checks import require_within

MAX_BYTES = 1_000_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_text(path: Path) -> str:
    remedy = "analyse a part of it, or pass arrays to predib.study"
    require_within(f"the size of {path.name} in bytes", path.stat().st_size, MAX_BYTES, remedy)
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"{path.name} is not a whole gzip file ({error}); copy it again") from None
    require_within(f"the unpacked size of {path.name}, at least,", len(data), MAX_BYTES, remedy)
    decoded = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None:
        raise ValueError(f"{path.name} is not text in a known encoding; save it as UTF-8")
    return str(decoded).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
