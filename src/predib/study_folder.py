"""A study's folder. It holds one run at a time, and whatever a run displaces is kept."""

import json
import shutil
import tempfile
import warnings
from itertools import count
from pathlib import Path

import xarray as xr

from predib.errors import InputError
from predib.files import file_hash, replacing
from predib.netcdf import load, save
from predib.pages.study import study_page
from predib.studies.study import draw, summary_csv

# The result comes first, so that a folder cut short still says whose its files are.
PAGE = "study.html"
RESULT, *COMPANIONS = FILES = ("result.nc", "summary.csv", "figure.png", "figure.pdf", PAGE)
EARLIER = "earlier"


def write_folder(result: xr.Dataset, folder: Path) -> str:
    """Write a study's files, moving aside any of another study. Return what was done, in words."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".partial") as scratch:
        message = _write_files(result, Path(scratch), folder.resolve().name)
        message += _clear(folder, result)
        for name in FILES:
            Path(scratch, name).replace(folder / name)
    return f"{message}Wrote {', '.join(FILES)} to {folder}"


def foreign_files(folder: Path) -> list[str]:
    """Return the files in a study's way that predib did not write, or that were changed since."""
    present = [name for name in FILES if (folder / name).exists()]
    if (held := _held(folder)) is None:
        return present
    # A result that lists no page came without one.
    hashes = {PAGE: None} | json.loads(held.attrs.get("files", "{}"))
    return [name for name in present if name in hashes and file_hash(folder / name) != hashes[name]]


def _write_files(result: xr.Dataset, folder: Path, title: str) -> str:
    """Write them all, and return any warning about the figure."""
    with replacing(folder / "summary.csv") as partial:
        partial.write_text(summary_csv(result), encoding="utf-8")
    figure = draw(result)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The figure shows boxes")  # it becomes a note
        figure.save(folder / "figure.png")
        figure.save(folder / "figure.pdf")
    if warning := figure.font_warning():
        result = result.assign_attrs(notes=f"{result.attrs['notes']}\n{warning}")
    page = study_page(result, title, folder / "figure.png")
    (folder / PAGE).write_text(page, encoding="utf-8", errors="replace")
    hashes = {name: file_hash(folder / name) for name in COMPANIONS}
    save(result.assign_attrs(files=json.dumps(hashes)), folder / RESULT)
    return warning and f"{warning}\n"


def _held(folder: Path) -> xr.Dataset | None:
    try:
        held = load(folder / RESULT)
    except FileNotFoundError, InputError:
        return None
    return held if "kind" in held.attrs else None


def _identity(result: xr.Dataset) -> list:
    return [result.attrs.get(key) for key in ("kind", "parameters", "inputs")]


def _clear(folder: Path, result: xr.Dataset) -> str:
    present, held = [name for name in FILES if (folder / name).exists()], _held(folder)
    is_repeat = held is not None and _identity(held) == _identity(result)
    if not present or (is_repeat and not foreign_files(folder)):
        for name in reversed(present):
            (folder / name).unlink()
        return ""
    aside = next(path for n in count(1) if not (path := folder / EARLIER / str(n)).exists())
    aside.mkdir(parents=True)
    for name in reversed(present):
        shutil.move(folder / name, aside / name)
    return f"Moved the earlier {', '.join(present)} to {aside}\n"
