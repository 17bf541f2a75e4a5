"""The normalised information plane, for a signal that compresses and one that does not."""

import xarray as xr

from predib.plotting.marks import normalised_plane
from predib.plotting.style import Sheet, panels
from scripts.stamps import stamp


def run(language_plane: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 3.2)
    for case in language_plane.case.values:
        curve = language_plane.sel(case=case)
        ax.plot(curve.memory, curve.prediction, label=case)
    normalised_plane(ax)
    ax.legend(loc="lower right")
    return stamp(figure, language_plane, "states", "classes")
