"""Receipts, which say what made each result, and orders, which tell Snakemake when it is stale.

Snakemake knows neither the code that a job imports nor the files that it opens, and forgets its
settings once `.snakemake/` is gone. So a job ends by writing a receipt of all that it used. It
takes its script and settings from an order among its inputs, which is dated 1970 while the receipt
still matches, and is written anew as soon as it does not.
"""

import glob
import hashlib
import json
import os
import time
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import predib
from predib.files import file_hash, replacing

ROOT = Path(__file__).resolve().parent.parent
# Our code is named from these folders, so that installing it elsewhere changes no receipt.
CODE = {
    "scripts": ROOT / "scripts",
    "workflow": ROOT / "workflow",
    "predib": Path(predib.__file__).resolve().parent,
}
NUMERICAL = ("netCDF4", "numba", "numpy", "pandas", "scipy", "xarray")
installed = cache(version)


def short_hash(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def name_of(path: str | Path) -> str:
    path = Path(os.path.abspath(path))  # noqa: PTH100 (a link is followed anew at each check)
    for package, folder in CODE.items():
        if path.resolve().is_relative_to(folder):
            return f"{package}:{path.resolve().relative_to(folder)}"
    return f"file:{path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path}"


def path_of(name: str) -> Path:
    place, _, path = name.partition(":")
    return CODE.get(place, Path()) / path


@cache
def digest(name: str) -> str:
    """Return a hash of a file's or a folder's contents, or of the names that a pattern matches."""
    if name.startswith("glob:"):
        return short_hash(sorted(glob.glob(str(path_of(name)), recursive=True)))  # noqa: PTH207
    return file_hash(path)[:16] if (path := path_of(name)).exists() else ""


def write_receipt(order: Path, used: Iterable[str], libraries: Iterable[str]) -> None:
    receipt = {
        "order": order.name,
        "libraries": {name: installed(name) for name in libraries},
        "used": {name: digest(name) for name in sorted(used)},
    }
    with replacing(receipt_of(order)) as partial:
        partial.write_text(json.dumps(receipt, indent=1))


def receipt_of(order: Path) -> Path:
    return order.with_name("receipt.json")


def place_order(order: Path, recipe: dict[str, Any], accept: bool) -> None:
    """Date the order by whether its job must run. With `accept`, as under --touch, none must."""
    try:
        receipt = json.loads(receipt_of(order).read_bytes())
    except FileNotFoundError, json.JSONDecodeError:
        receipt = {}
    if accept:
        # With no record of what made the result, any of our code may have.
        code = (name_of(path) for folder in CODE.values() for path in folder.rglob("*.py"))
        used = {*receipt.get("used", code), *recipe["files"]}
        write_receipt(order, used, receipt.get("libraries", [*NUMERICAL, "matplotlib"]))
    is_fresh = accept or (
        receipt.get("order") == order.name
        and all(installed(name) == known for name, known in receipt["libraries"].items())
        and all(digest(name) == known for name, known in receipt["used"].items())
    )
    if not (is_fresh and order.exists()):
        with replacing(order, durable=False) as partial:
            # Snakemake ignores a new date on the same content.
            partial.write_text(json.dumps(recipe | {"placed": time.time_ns()}))
    if is_fresh:
        os.utime(order, (1, 1))
