"""The Kalman filter under the bottleneck bound."""

import xarray as xr

from predib.plotting.marks import information_plane, limit_line
from predib.plotting.style import ACCENT, INK, Sheet, panels
from scripts.stamps import stamp


def run(oscillator_curve: xr.Dataset, oscillator_kalman: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 2.8)
    limit_line(ax, oscillator_curve.information)
    ax.plot(oscillator_curve.i_past, oscillator_curve.i_future, color=INK, label="bottleneck bound")
    label = "Kalman filter, as its sensor improves"
    ax.plot(oscillator_kalman.i_past, oscillator_kalman.i_future, color=ACCENT, label=label)
    information_plane(ax)
    ax.legend(loc="lower right")
    return stamp(figure, oscillator_curve, "zeta", "lag")
