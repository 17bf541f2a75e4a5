"""Libraries that only some formats need, and errors from reading with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from predib.errors import InputError


def library(name: str, extra: str, path: Path) -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError:
        raise InputError(
            f"reading {path.name} needs {name}: run `uv sync --extra {extra}` in a clone, or "
            f"`pip install {name}`"
        ) from None


@contextmanager
def opening(path: Path, kind: str) -> Iterator[None]:
    """Name the file when another library cannot read it; each fails in ways of its own."""
    try:
        yield
    except InputError, MemoryError:
        raise
    except Exception as error:
        raise InputError(f"{path.name} is not a whole {kind} ({error}); save it again") from None


def only_one(path: Path, option: str, names: list[str], wanted: str | None) -> str:
    """Return the part of a file that was asked for, or its only one."""
    if wanted in names or (wanted is None and len(names) == 1):
        return wanted or names[0]
    raise InputError(f"{path.name}: name the {option} to read with `{option}`, one of {names[:40]}")
