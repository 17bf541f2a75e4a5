"""Result files: NetCDF with a format version."""

from numbers import Real
from pathlib import Path

import numpy as np
import xarray as xr

from predib.errors import InputError
from predib.files import replacing

FORMAT_VERSION = 1


def save(dataset: xr.Dataset, path: str | Path) -> None:
    """Write a result as NetCDF. Labels of mixed types become text, and checksums show damage.

    Parameters
    ----------
    dataset : any result.
    path : its file, which is replaced whole or not at all.

    Examples
    --------
    >>> predib.save(predib.bottleneck(predib.Oscillator(0.5).joint(1)), "curve.nc")
    """
    typed = {
        name: (variable.dims, _with_one_type(np.asarray(variable.values)), variable.attrs)
        for name, variable in dataset.variables.items()
        if variable.dtype.kind == "O" and variable.ndim
    }
    dataset = dataset.assign(typed)
    encoding = {
        name: {"fletcher32": True, "zlib": variable.size > 10_000, "complevel": 1}
        for name, variable in dataset.variables.items()
        if variable.dtype.kind in "fiu" and variable.ndim and variable.size
    }
    attrs = dataset.attrs | {"format_version": FORMAT_VERSION}
    # R has no 64-bit integers, and warns of each.
    small = {
        k: np.int32(v)
        for k, v in attrs.items()
        if isinstance(v, int | np.integer) and abs(int(v)) < 2**31
    }
    stamped = dataset.assign_attrs(attrs | small)
    with replacing(path) as partial:
        stamped.to_netcdf(partial, engine="netcdf4", encoding=encoding)


def _with_one_type(labels: np.ndarray) -> np.ndarray:
    kinds = {type(label) for label in labels.flat}
    if all(issubclass(kind, Real) and kind is not bool for kind in kinds):
        return np.array(labels.tolist())
    return np.asarray(np.frompyfunc(str, 1, 1)(labels))


def load(path: str | Path) -> xr.Dataset:
    """Read a whole result into memory.

    Parameters
    ----------
    path : a file written by `save`, by the command or by the workflow.

    Returns
    -------
    The dataset that was saved.

    Examples
    --------
    >>> predib.save(predib.bottleneck(predib.Oscillator(0.5).joint(1), i_past=1), "point.nc")
    >>> predib.load("point.nc").i_future.values.round(2)
    array([0.75])
    """
    try:
        dataset = xr.load_dataset(path, engine="netcdf4", decode_timedelta=False)
    except FileNotFoundError:
        raise
    except (OSError, RuntimeError) as error:
        raise InputError(f"{path} is damaged ({error}); delete it and build it again") from None
    version = dataset.attrs.get("format_version")
    if version != FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, but this predib reads {FORMAT_VERSION}; "
            "it is from a newer predib or from another program"
        )
    return dataset.drop_encoding()
