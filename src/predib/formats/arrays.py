"""Arrays from NumPy's and MATLAB's files."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from predib.checks import require_within
from predib.formats.extras import library, only_one, opening

ENDINGS = (".npy", ".npz", ".mat")
MAX_BYTES = 4_000_000_000


def read_arrays(path: Path) -> dict[str, Any]:
    """Return each variable that holds more than one value. A field of a struct is `name.field`."""
    ending, remedy = path.suffix.lower(), "analyse a part of it"
    require_within(f"the size of {path.name} in bytes", path.stat().st_size, MAX_BYTES, remedy)
    with opening(path, "file of numbers"):
        if ending == ".npy":
            return {path.stem: np.load(path)}
        if ending == ".npz":
            with zipfile.ZipFile(path) as packed:
                unpacked = sum(part.file_size for part in packed.infolist())
            require_within(f"the unpacked size of {path.name}", unpacked, MAX_BYTES, remedy)
            with np.load(path) as arrays:
                is_sparse = {"format", "shape", "data"} <= arrays.keys()
                return (
                    {path.stem: sparse.load_npz(path)}
                    if is_sparse
                    else dict(_flattened(dict(arrays)))
                )
        return dict(_flattened(library("pymatreader", "matlab", path).read_mat(path)))


def chosen_array(
    path: Path, arrays: dict[str, Any], variable: str | None
) -> tuple[Any, str | None]:
    """Return the named or only array and its name; or all, as columns, if they are as long."""
    shapes = {np.shape(array) if not isinstance(array, list) else () for array in arrays.values()}
    if variable is None and len(arrays) > 1 and len(shapes) == 1 and len(shapes.pop()) == 1:
        return arrays, None
    variable = only_one(path, "variable", sorted(arrays), variable)
    return arrays[variable], variable


def _flattened(variables: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in variables.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif not name.startswith("__") and (
            isinstance(value, list) or getattr(value, "size", 0) > 1
        ):
            yield prefix + name, value
