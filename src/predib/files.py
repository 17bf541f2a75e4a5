"""Writing files so that none is ever seen half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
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
