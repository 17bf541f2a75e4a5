"""The figure of a spikes study."""

import xarray as xr

from predib.plotting.marks import information_plane
from predib.plotting.style import GREY, INK, SERIES, Look, Sheet, panels, plain
from predib.studies.marks import against_lag, bars, rows, short

SHOWN = 4


def draw(result: xr.Dataset) -> Sheet:
    figure, (by_lag, plane) = panels(2, 3)
    past, future = (
        rows(result, f"{side}_information").set_index("group") for side in ("past", "future")
    )
    look: Look = {"fmt": "o", "markersize": 3, "elinewidth": 0.6}
    plane.errorbar(past.value, future.value, bars(future), bars(past), color=GREY, **look)
    for name, colour in zip(past.value.nlargest(SHOWN).index, SERIES, strict=False):
        label = "corrected, with 95% interval" if name == "all" else short(name)
        against_lag(by_lag, rows(result, "word_information", name), colour, label)
        by_lag.axhline(
            rows(result, "time_shifted_information", name).value.item(), c=colour, ls=":", lw=0.8
        )
        one, other = past.loc[[name]], future.loc[[name]]
        plane.errorbar(one.value, other.value, bars(other), bars(one), color=colour, **look)
    by_lag.plot([], [], ":", color=GREY, linewidth=0.8, label="uncorrected, time-shifted")
    by_lag.axvline(0, ymax=0.78, color=GREY, linewidth=0.6)
    by_lag.set(
        xlabel=f"stimulus time after the word (bins of {plain(result.bin)})",
        ylabel="I(word; stimulus) (bits)",
    )
    by_lag.set(title="past ← → future", ylim=(0, 1.3 * by_lag.get_ylim()[1]))
    by_lag.legend(ncols=2 if len(past) > 1 else 1, loc="upper center")
    plane.plot(result.i_past, result.i_future, color=INK, label="bound set by the stimulus")
    information_plane(plane)
    reach = 1.2 * past.high.max() + 1e-3
    plane.set(
        xlim=(0, reach),
        ylim=(-0.02 * reach, reach),
        title=f"each cell or group, at lag {result.horizon}",
    )
    plane.set(xlabel="I(word; past stimulus) (bits)", ylabel="I(word; future stimulus) (bits)")
    plane.legend(loc="upper left")
    return figure
