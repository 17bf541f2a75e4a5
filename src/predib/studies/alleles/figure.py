"""The figure of an alleles study."""

from itertools import batched

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import code_colours, heat_map, log_axes
from predib.plotting.style import ACCENT, FUTURE, GREY, INK, SERIES, Sheet
from predib.studies.marks import bars, in_rows, short, with_interval
from predib.studies.record import rows

LISTED = 12


def draw(result: xr.Dataset) -> Sheet:
    top = [trajectories, by_locus] * ("trajectory" in result)
    if result.sizes.get("locus", 0) > LISTED:
        top[1] = along_the_genome
    rest = (
        [drift] * ("spread" in result)
        + [classes, decay] * ("prior" in result)
        + [place] * ("map" in result)
    )
    return in_rows(result, [line for line in (top, *batched(rest, 3, strict=False)) if line])


def trajectories(ax: Axes, result: xr.Dataset) -> None:
    names = [":".join(parts) for parts in result.locus_label.values[result.shown_locus]]
    for at, (name, frequency) in enumerate(zip(names, result.trajectory.values, strict=True)):
        for line in np.unique(result.sample_replicate)[:30]:
            own = (result.sample_replicate.values == line) & np.isfinite(frequency)
            ax.plot(
                result.sample_time[own],
                frequency[own],
                label=None if line else short(name),
                color=SERIES[at % len(SERIES)],
                linewidth=0.7,
                alpha=0.8,
            )
    ax.set(xlabel=result.sample_time.units, ylabel="frequency", ylim=(-0.02, 1.02))
    sizes = rows(result, "effective_size")
    ax.set_title(
        f"{sizes.unit.iloc[0]}: {with_interval(sizes.iloc[0])}" if len(sizes) else "as sampled"
    )
    if 1 < len(names) <= len(SERIES):
        ax.legend()


def by_locus(ax: Axes, result: xr.Dataset) -> None:
    own = rows(result, "selection")[:LISTED]
    ax.errorbar(own.value, range(len(own)), xerr=bars(own), fmt="s", color=INK, markersize=4)
    ax.axvline(0, color=GREY, linewidth=0.6)
    ax.set_yticks(range(len(own)), [*map(short, own.group)])
    title = with_interval(own.iloc[0]) if len(own) == 1 else "with 95% intervals"
    ax.set(xlabel=f"selection {result.selection.units}", ylim=(len(own) - 0.3, -0.7), title=title)


def along_the_genome(ax: Axes, result: xr.Dataset) -> None:
    is_called, places = result.false_discovery_rate.values <= 0.05, np.arange(result.sizes["locus"])
    is_drawn = is_called | (places % (1 + len(places) // 20_000) == 0)
    for own, colour, size in (is_drawn & ~is_called, GREY, 1.5), (is_called, ACCENT, 3):
        ax.plot(
            places[own], result.selection[own], ".", color=colour, markersize=size, rasterized=True
        )
    if result.sizes["label_part"] > 1:
        found = np.unique_all(result.locus_label.values[:, 0])
        is_wide = found.counts > len(places) / 25
        ax.set_xticks(found.indices[is_wide], [short(name, 6) for name in found.values[is_wide]])
    ax.set(xlabel="loci, in order", ylabel=f"selection {result.selection.units}")
    ax.set_title(f"{is_called.sum():,} selected, with 5% false")


def drift(ax: Axes, result: xr.Dataset) -> None:
    ax.plot(result.span, result.spread, "o", color=INK, markersize=3, label="measured")
    ax.plot(
        np.r_[0, result.span], np.r_[0, result.fitted_spread], color=ACCENT, label="Wright-Fisher"
    )
    ax.set(xlabel="span (generations)", ylabel="variance of change / p (1 − p)")
    size = rows(result, "effective_size").iloc[0]
    ax.set_title(
        "neutral loci" if "trajectory" in result else f"{size.unit}:\n{with_interval(size)}"
    )
    ax.legend(loc="upper left")


def classes(ax: Axes, result: xr.Dataset) -> None:
    labels = result.frequency_class.values
    colours = np.array(code_colours(labels.max() + 1))[labels]
    ax.bar(result.frequency, result.prior, 1 / (len(labels) - 1), color=colours, linewidth=0)
    ax.set(xlabel="allele frequency", ylabel="share at the start", title="best classes")


def decay(ax: Axes, result: xr.Dataset) -> None:
    ax.plot(result.lag, result.information, "--", color=GREY, label="exact frequency")
    ax.plot(result.lag, result.i_future, color=FUTURE, label="its class")
    ax.set(
        xlabel="lag (generations)", ylabel="predicted (bits)", ylim=(0, None), title="under the fit"
    )
    ax.legend()
    log_axes(ax)


def place(ax: Axes, result: xr.Dataset) -> None:
    """A fit beyond the map is drawn at its edge, as a triangle."""
    heat_map(ax, result["map"], "I(past; future) (bits)")
    point = np.array([abs(rows(result, name).value.item()) for name in ("n_mu", "n_s")])
    edges = np.array([result[name].values[[0, -1]] for name in ("n_mu", "n_s")]).T
    marker = "^" if point[1] > edges[1, 1] else "<" if point[0] < edges[0, 0] else "o"
    ax.plot(*point.clip(*edges), marker, color="white", mec=INK, clip_on=False, zorder=5)
    ax.set(xlabel="mutation Nμ", ylabel="selection |Ns|", title="the paper's map")
    log_axes(ax, "xy")
