"""The figure of a sequence study."""

import xarray as xr

from predib.plotting.style import FUTURE, PAST, Sheet, panels
from predib.studies.marks import against_lag
from predib.studies.record import rows


def draw(result: xr.Dataset) -> Sheet:
    figure, (ax,) = panels(1, 3)
    for group, colour, name in ("all", FUTURE, "sequence"), ("shuffled", PAST, "shuffled"):
        against_lag(
            ax, rows(result, "block_information", group), colour, f"{name}, with 95% interval"
        )
        raw = rows(result, "raw_information", group)
        ax.plot(raw.lag, raw.value, ":", color=colour, linewidth=1, label=f"{name}, uncorrected")
    ax.set(xlabel="block length (symbols)", ylabel="I(block; next block) (bits)")
    ax.set(title=f"class of growth: {result.growth_class}", ylim=(None, 1.35 * ax.get_ylim()[1]))
    ax.locator_params(axis="x", integer=True)
    ax.legend(loc="upper left")
    return figure
