"""The figure of a table study."""

import numpy as np
import xarray as xr

from predib.plotting.marks import information_plane
from predib.plotting.style import FUTURE, GREY, HEAT, PRIOR, Sheet, panels
from predib.studies.marks import short, with_interval
from predib.studies.record import rows


def draw(result: xr.Dataset) -> Sheet:
    figure, (plane, cells) = panels(
        2, max(3.2, 1 + len(result.common_past) / 11), width_ratios=[1, 1.3]
    )
    whole = rows(result, "mutual_information").iloc[0]
    plane.axhspan(
        whole.low, whole.high, color=PRIOR, alpha=0.2, linewidth=0, label="I(past; future), 95%"
    )
    plane.plot(
        result.i_past, result.i_future_in_sample, "--", color=GREY, label="codes, on their own half"
    )
    plane.plot(result.i_past, result.i_future, ".-", color=FUTURE, label="codes, on the other half")
    information_plane(plane)
    plane.set(title=f"{with_interval(whole)} bits", ylim=(0, 1.3 * plane.get_ylim()[1]))
    plane.legend(loc="upper left")
    image = cells.imshow(result.conditional, aspect="auto", cmap=HEAT, vmin=0, interpolation="none")
    figure.colorbar(image, ax=cells, label="p(future | past)")
    for axis, labels, turn in (
        (cells.yaxis, result.common_past, 0),
        (cells.xaxis, result.common_future, 90),
    ):
        axis.set_ticks(
            range(len(labels)), [short(label, 14) for label in labels.values], size=6, rotation=turn
        )
    for edge in np.flatnonzero(np.diff(result.cluster.sel(past=result.common_past))):
        cells.axhline(edge + 0.5, color="white", linewidth=1.5)
    cells.set(xlabel="future", ylabel="past", title="white lines part the clusters")
    return figure
