"""The three classes of growth of predictive information, from exact processes."""

import xarray as xr

from predib.plotting.marks import log_axes
from predib.plotting.style import FUTURE, Sheet, panels
from scripts.stamps import stamp


def run(language_growth: xr.Dataset) -> Sheet:
    figure, axes = panels(3, 2.5)
    for ax, case in zip(axes, language_growth.case.values, strict=True):
        process = language_growth.sel(case=case)
        ax.plot(process.length, process.information, ".-", color=FUTURE)
        ax.set(xlabel="block length (symbols)", title=f"{case}:\n{process.growth_class.item()}")
        ax.set_ylim(0, 1.1 * process.information.max().item() + 0.01)
        log_axes(ax)
    axes[0].set_ylabel("I(block; next block) (bits)")
    return stamp(figure, language_growth, "stay", "exponent")
