"""Hashing files, and writing them so that none is ever seen half written."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: str | Path, durable: bool = True) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        if durable:
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
        partial.replace(path)
    except (OSError, RuntimeError) as error:
        # The NetCDF library reports a full disk as an "HDF error" or as a denied permission.
        raise OSError(
            f"could not write {path} ({error}); is the disk full or read-only?"
        ) from error
    finally:
        partial.unlink(missing_ok=True)


def file_hash(path: Path) -> str:
    """Return the SHA-256 of a file's contents, or of the names and contents of a folder's files."""
    if path.is_dir():
        parts = [f"{child.name} {file_hash(child)}" for child in sorted(path.iterdir())]
        return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
