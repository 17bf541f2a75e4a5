"""The bottleneck of any model over a grid of its parameters."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import xarray as xr

from predib.checks import require_within
from predib.errors import InputError
from predib.joint.discrete import DiscreteJoint
from predib.joint.gaussian import GaussianJoint
from predib.labelled import known, quantity
from predib.options import Range
from predib.progress import progress
from predib.solvers.bottleneck import bottleneck
from predib.solvers.evaluation import evaluate

Grid = Mapping[str, Any]
Joint = GaussianJoint | DiscreteJoint
MAX_CELLS = 1_000_000


def sweep(
    model: Callable, grid: Grid, *, transfer_to: Grid | None = None, **solve: Any
) -> xr.Dataset:
    """Solve `model(...).joint(...)` at every combination in a grid.

    Parameters
    ----------
    model : a class with a method `joint`.
    grid : values for parameters of the model or of its `joint`.
    transfer_to : a second grid, to whose joints each encoder is also applied.
    **solve : for `bottleneck`.

    Returns
    -------
    A dataset with a dimension for each list in the grid. With `transfer_to` it has `q`: an
    encoder's mean `i_future` there, over that of those joints' own optimal encoders.

    Examples
    --------
    >>> found = predib.sweep(predib.Oscillator, {"zeta": [0.5, 2], "lag": 1}, i_past=1)
    >>> found.i_future.values.round(2).ravel()
    array([0.75, 0.98])
    """
    if not hasattr(model, "joint"):
        raise InputError(f"the model is {model!r}, but must be a class with a method `joint`")
    targets = solve_cells(model, transfer_to, slice(None), None, solve) if transfer_to else None
    return gather([solve_cells(model, grid, slice(None), transfer_to, solve)], grid, targets)


def solve_cells(
    model: Callable, grid: Grid, part: slice, transfer_to: Grid | None, solve: dict[str, Any]
) -> xr.Dataset:
    """Solve a slice of the grid's cells. Each is solved alone, so slicing changes no number."""
    if solve.get("beta") is None and solve.get("i_past") is None:
        raise InputError("a sweep needs `beta` or `i_past`, so that its cells share their points")
    grid, transfer_to = _expanded(grid), _expanded(transfer_to or {})
    if transfer_to and (missing := [name for name in grid if name not in transfer_to]):
        raise InputError(f"`transfer_to` must give every key of the grid, but lacks {missing}")
    targets = []
    for cell in _cells(transfer_to) if transfer_to else ():
        with _naming(model, chosen := _cell(transfer_to, cell)):
            targets.append(_joint(model, chosen))
    cells, columns = _cells(grid)[part], dict[str, list]()
    for cell in progress(cells, "sweeping"):
        with _naming(model, chosen := _cell(grid, cell)):
            curve = _solved(joint := _joint(model, chosen), **solve)
        row: dict[str, Any] = {
            name: curve[name].values for name in ("beta", "i_past", "i_future", "codes")
        }
        row["information"] = joint.information
        if targets:
            moved = (evaluate(_carried(curve.encoder, to), to).i_future.values for to in targets)
            row["transferred"] = sum(moved) / len(targets)
        for name, value in row.items():
            columns.setdefault(name, []).append(value)
    variables = known("cell", information=columns.pop("information"))
    if targets:
        name = "mean i_future of the encoder over the targets"
        variables["transferred"] = quantity(
            ("cell", "point"), columns.pop("transferred"), name, "bits"
        )
    key, value = ("beta", "given_beta") if solve.get("i_past") is None else ("i_past", "budget")
    asked = quantity(
        "point", np.atleast_1d(solve[key]), f"{key} asked for", "1" if key == "beta" else "bits"
    )
    coords = {"cell": quantity("cell", cells, "index into the grid"), value: asked}
    return xr.Dataset(variables | known(("cell", "point"), **columns), coords)


def gather(parts: Sequence[xr.Dataset], grid: Grid, targets: xr.Dataset | None) -> xr.Dataset:
    """Put slices of cells together as one dataset, with a dimension for each key of the grid."""
    grid = _expanded(grid)
    flat, shape = xr.concat(parts, "cell").sortby("cell"), [len(values) for values in grid.values()]
    # A model's own `beta` or `q` must not take the place of the result of that name.
    taken = {*flat.variables, *flat.dims, "q"}
    grid = {f"model_{name}" if name in taken else name: values for name, values in grid.items()}
    result = xr.Dataset(
        {
            name: (
                (*grid, *each.dims[1:]),
                each.values.reshape(*shape, *each.shape[1:]),
                each.attrs,
            )
            for name, each in flat.data_vars.items()
        },
        {name: quantity(name, values, name, "the model's own") for name, values in grid.items()}
        | dict(flat.drop_dims("cell").coords),
    )
    if targets is not None:
        if (is_empty := (best := targets.i_future.mean("cell")) < 1e-9).any():
            (asked,) = best.coords.values()
            raise InputError(
                f"Q is undefined at {asked.name} {asked[is_empty].values}: no joint in "
                "`transfer_to` has a code that predicts there; raise `beta`, or use `i_past`"
            )
        result["q"] = quantity(result.i_future.dims, result.transferred / best, "transferability Q")
    return result


def _solved(joint: Joint, i_past: Any = None, **solve: Any) -> xr.Dataset:
    """Solve one cell, spending less than a budget if its past holds less."""
    if i_past is not None and isinstance(joint, DiscreteJoint):
        i_past = np.minimum(i_past, joint.past_entropy)
    return bottleneck(joint, i_past=i_past, **solve)


def _expanded(grid: Grid) -> dict[str, list]:
    """Return the values of each key, which may be given as one, a list, or a geometric range."""

    def values(given: Any) -> list:
        if not isinstance(given, Mapping):
            return np.atleast_1d(given).tolist()
        return Range.checked(dict(given), "the range").values

    return {name: values(given) for name, given in grid.items()}


def _cells(grid: Grid) -> range:
    count = math.prod(map(len, grid.values()))
    require_within("the number of cells in the grid", count, MAX_CELLS, "use a coarser grid")
    return range(count)


def _cell(grid: Grid, cell: int) -> dict[str, Any]:
    indices = np.unravel_index(cell, [len(values) for values in grid.values()])
    return {name: grid[name][index] for name, index in zip(grid, indices, strict=True)}


@contextmanager
def _naming(model: Callable, chosen: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{model.__name__} at {chosen}: {error}") from error
    except Exception as error:
        error.add_note(f"in {model.__name__} at {chosen}")
        raise


def _joint(model: Any, chosen: dict[str, Any]) -> Joint:
    own = inspect.signature(model).parameters
    parameters = [*own.values(), *[*inspect.signature(model.joint).parameters.values()][1:]]
    names = [each.name for each in parameters]
    if unknown := chosen.keys() - names:
        raise InputError(f"{unknown} is not among its parameters {names}")
    named = [
        each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    if missing := [p.name for p in named if p.default is p.empty and p.name not in chosen]:
        raise InputError(f"the grid is missing {missing}")
    instance = model(**{name: chosen[name] for name in chosen if name in own})
    return instance.joint(**{name: chosen[name] for name in chosen if name not in own})


def _carried(encoder: xr.DataArray, target: Joint) -> xr.DataArray:
    """Interpolate a discrete encoder onto another grid of numeric states, such as frequencies."""
    own, wanted = encoder.past.values, target.past_labels
    if isinstance(target, GaussianJoint) or own.dtype.kind != "f" or np.array_equal(own, wanted):
        return encoder
    values = np.apply_along_axis(lambda column: np.interp(wanted, own, column), 1, encoder.values)
    return xr.DataArray(values, dims=encoder.dims)
