"""The files of an experiment: from a list, a pattern, a folder or a sample sheet.

This loads without NumPy, so that a workflow with no sheet starts fast.
"""

import glob
import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from predib.errors import InputError, TooLargeError

DATA = re.compile(r"\.(csv|tsv|txt|xlsx|npy|npz|mat|h5|nwb|sync|vcf|bcf)(\.gz)?$", re.IGNORECASE)
FILE_COLUMNS = ("file", "path", "filename")
NUMBERING = re.compile(
    r"([\s._-]+(rep(licate)?|animal|mouse|rat|fish|fly|worm|subject|[rmn]))?[\s._-]*\d+$", re.I
)
MAX_FILES, LARGEST_SHEET = 10_000, 2_000_000


@dataclass(frozen=True)
class Entry:
    source: Any
    condition: str
    replicate: str
    options: dict[str, Any] = field(default_factory=dict)  # this file's own, from a sheet


def entries_of(data: Any, options: Any) -> list[Entry]:
    """Return the files, or none if the data are a single recording."""
    if (
        isinstance(data, dict)
        and data
        and all(_are_recordings(each, "ndim") for each in data.values())
    ):
        return [
            Entry(source, str(condition), str(number))
            for condition, sources in data.items()
            for number, source in enumerate(sources, 1)
        ]
    if _are_recordings(data):
        if all(isinstance(each, str | os.PathLike) for each in data):
            return _named([*map(Path, data)])
        return entries_of({"all": data}, options)
    if not isinstance(data, str | os.PathLike):
        return []
    if not os.path.exists(data):  # noqa: PTH110
        matches = glob.glob(os.fspath(data), recursive=True)  # noqa: PTH207
        return _named(_in_order(matches, options)) if matches else []
    path = Path(data)
    if not path.is_dir():
        return _from_sheet(path, options)
    if (path / "params.py").exists():
        return []
    found = [each.parent for each in path.rglob("params.py")] or [
        each
        for each in path.rglob("*")
        if DATA.search(each.name) and not re.search(r"(^|/)[.~]", each.relative_to(path).as_posix())
    ]
    found = [each for each in found if not (each.parent / "result.nc").exists()]  # a study's own
    if not found:
        raise InputError(f"{path.name} is a folder with no data files")
    sheets = (_from_sheet(each, options) for each in sorted(path.iterdir()) if each.is_file())
    return next(filter(None, sheets), []) or _named(_in_order(found, options))


def _are_recordings(items: Any, mark: str = "describe") -> bool:
    """Say whether this is a list of paths, recordings or tables; with "ndim", of arrays too."""

    def is_one(item: Any) -> bool:
        is_path = isinstance(item, str | os.PathLike) and os.path.exists(item)  # noqa: PTH110
        return is_path or hasattr(item, "describe") or bool(getattr(item, mark, 0))

    return isinstance(items, list | tuple) and bool(items) and all(map(is_one, items))


def _in_order(paths: list, options: Any) -> list[Path]:
    from predib.recordings.recording import in_natural_order  # it loads pandas

    stimulus = getattr(options, "stimulus", None)
    shared = Path(stimulus).resolve() if isinstance(stimulus, str | os.PathLike) else None
    paths = [Path(each) for each in paths if Path(each).resolve() != shared]
    return [paths[at] for at in in_natural_order([*map(str, paths)])]


def _named(paths: list[Path]) -> list[Entry]:
    """Take conditions from the files' folders, if those hold several each, or else their names."""
    if len(paths) > MAX_FILES:
        raise TooLargeError(f"there are {len(paths):,} files, past the limit of {MAX_FILES:,}")
    top = Path(os.path.commonpath([each.absolute().parent for each in paths]))
    places = [Path(DATA.sub("", str(each.absolute().relative_to(top)))) for each in paths]
    if len(set(places)) < len(places):
        twice = Counter(places).most_common(1)[0][0]
        raise InputError(f"{twice} is there twice; give a pattern such as '*.csv' that takes one")
    if len({each.name for each in places}) == 1 and len(places) > 1:  # as in mouse3/tracks.csv
        places = [each.parent for each in places]
    if len({each.parts[:-1] for each in places}) > 1:
        conditions = [each.parent.as_posix() for each in places]
    else:
        conditions = _from_names([each.name for each in places])
        if len(set(conditions)) == 1 or not all(re.search(r"[^\W\d]", each) for each in conditions):
            conditions = ["all"] * len(paths)
    return [*map(Entry, paths, conditions, [each.name for each in places], strict=True)]


def _from_names(names: list[str]) -> list[str]:
    """Return each name less its number or, if that leaves all different, its words that recur."""
    conditions = [NUMBERING.sub("", name) for name in names]
    words = [re.split(r"[\s_]+", name) for name in names]
    if len(set(conditions)) < len(names) or len({*map(len, words)}) > 1:
        return conditions
    recurring = [
        column
        for column in zip(*words, strict=True)
        if 1 < len(set(column)) <= len(names) / 2 and not any(map(NUMBERING.search, column))
    ]
    return [*map("_".join, zip(*recurring, strict=True))] or conditions


def _from_sheet(path: Path, options: Any) -> list[Entry]:
    """Return the rows of a table that lists files, each once, or none if it is any other."""
    if path.suffix.lower() not in (".csv", ".tsv", ".txt", ".xlsx"):
        return []
    if path.stat().st_size > (LARGEST_SHEET // 20 if path.suffix == ".xlsx" else LARGEST_SHEET):
        return []
    if path.suffix != ".xlsx" and not re.search(
        rb"(?i)f\0?i\0?l\0?e|p\0?a\0?t\0?h", path.read_bytes()[:2000]
    ):
        return []
    from predib.formats.sheet import read_sheet  # it loads pandas

    return read_sheet(path, options)
