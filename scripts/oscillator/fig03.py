"""Two optimal codes of the oscillator, and where they lie on its curve."""

import xarray as xr

from predib.plotting.marks import code_ellipses, information_plane, limit_line, shared_legend
from predib.plotting.style import ACCENT, INK, Sheet, letter, plain, sheet
from scripts.stamps import stamp


def run(oscillator_budgets: xr.Dataset, oscillator_curve: xr.Dataset) -> Sheet:
    figure, curve = sheet(2.7), oscillator_curve
    *planes, bound = figure.subplots(1, 3, width_ratios=[1, 1, 1.35])
    for ax, budget in zip(planes, oscillator_budgets.budget, strict=True):
        code_ellipses(ax, oscillator_budgets.sel(budget=budget))
        ax.set_title(f"{plain(budget)}-bit code")
    bound.plot(curve.i_past, curve.i_future, color=INK)
    limit_line(bound, curve.information)
    shown = oscillator_budgets
    bound.plot(shown.i_past, shown.i_future, "o", color=ACCENT, label="the codes in a")
    if curve.transition_i_past <= curve.i_past.max():
        transition = curve.transition_i_past, curve.transition_i_future
        bound.plot(*transition, "D", color=INK, mfc="white", label="code goes from 1D to 2D")
    information_plane(bound)
    bound.set_box_aspect(1 / 1.35)
    bound.legend(loc="lower right")
    letter(planes[0], bound)
    shared_legend(planes[0])
    return stamp(figure, curve, "zeta", "lag")
