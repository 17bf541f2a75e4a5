"""Joints as datasets, so that they can be saved and stacked over parameters."""

import numpy as np
import xarray as xr

from predib.joint.discrete import DiscreteJoint
from predib.joint.gaussian import GaussianJoint, Modes
from predib.labelled import known, quantity

MIXED = "product of the coordinates' units"


def store_gaussian(joint: GaussianJoint) -> xr.Dataset:
    modes = joint.modes
    dataset = xr.Dataset(
        {
            "past": quantity(("row", "column"), joint.past, "covariance of the past", MIXED),
            "cross": quantity(("row", "column"), joint.cross, "past by future covariance", MIXED),
            "future": quantity(("row", "column"), joint.future, "covariance of the future", MIXED),
            "directions": quantity(("row", "mode"), modes.directions, "canonical direction", MIXED),
            "predictable": quantity("mode", modes.predictable, "squared canonical correlation r"),
            "log_residual": quantity("mode", modes.log_residual, "ln(1 - r)"),
            **known((), information=joint.information),
        }
    )
    sizes = dataset.sizes.items()
    return dataset.assign_coords(
        {d: quantity(str(d), np.arange(n), f"{d} index") for d, n in sizes}
    )


def restore_gaussian(stored: xr.Dataset) -> GaussianJoint:
    """Rebuild a joint, less any padding that stacking with larger ones added."""
    size, rank = int(stored.past[:, 0].count()), int(stored.predictable.count())
    stored = stored.isel(row=slice(size), column=slice(size), mode=slice(rank))
    past, directions = stored.past.values, stored.directions.values
    modes = Modes(
        directions, past @ directions, stored.predictable.values, stored.log_residual.values
    )
    return GaussianJoint(past, stored.cross.values, stored.future.values, modes=modes)


def store_discrete(joint: DiscreteJoint) -> xr.Dataset:
    table = joint.table if isinstance(joint.table, np.ndarray) else joint.table.toarray()
    return xr.Dataset(
        {
            "table": quantity(("past", "future"), table, "p(past, future)"),
            **known((), information=joint.information),
        },
        coords={
            "past": quantity("past", joint.past_labels, "state of the past"),
            "future": quantity("future", joint.future_labels, "state of the future"),
        },
    )


def restore_discrete(stored: xr.Dataset) -> DiscreteJoint:
    return DiscreteJoint(stored.table.values, past=stored.past.values, future=stored.future.values)
