"""SLEAP's analysis files. Its CSV is an ordinary table, and these are read into the same one."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from predib.formats.extras import library, opening

# How SLEAP orders each array's axes, unless the file says otherwise.
AXES = {"tracks": ["track", "xy", "node", "frame"], "point_scores": ["track", "node", "frame"]}


def read_analysis(path: Path) -> pd.DataFrame | None:
    """Return a row for each frame of each track, or None if this is another kind of HDF5 file."""
    with opening(path, "HDF5 file"), library("h5py", "poses", path).File(path) as file:
        if not {"tracks", "node_names"} <= file.keys():
            return None

        def array(name: str, *order: str) -> np.ndarray:
            axes = file[name].attrs.get("dims", AXES[name])
            axes = json.loads(axes) if isinstance(axes, str | bytes) else [*axes]
            return file[name][:].transpose([*map(axes.index, order)])

        points = array("tracks", "node", "xy", "track", "frame")
        scores = array("point_scores", "node", "track", "frame") if "point_scores" in file else None
        nodes, tracks = (
            [name.decode() for name in file[key][:]] for key in ("node_names", "track_names")
        )
    count, frames = points.shape[2:]
    names = tracks if len(tracks) == count else range(count)
    columns = {"track": np.repeat(names, frames), "frame_idx": np.tile(np.arange(frames), count)}
    for at, node in enumerate(nodes):
        columns |= {
            f"{node}.{axis}": own.ravel() for axis, own in zip("xy", points[at], strict=True)
        }
        columns |= {} if scores is None else {f"{node}.score": scores[at].ravel()}
    return pd.DataFrame(columns)[np.isfinite(points).any(axis=(0, 1)).ravel()]
