"""The figure of an experiment: replicates as points, their means, differences, and transfer."""

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import log_axes
from predib.plotting.style import GREY, INK, Sheet, letter, sheet
from predib.studies.kinds import options_class
from predib.studies.marks import against_lag, bars, short, with_interval
from predib.studies.record import rows

# Okabe and Ito's colours, which readers with any colour vision can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#666666")
MOST_SHOWN = 12


def draw(result: xr.Dataset) -> Sheet:
    compared = options_class(result.attrs["kind"]).compared  # type: ignore[attr-defined]
    name = next((each for each in compared if len(rows(result, each))), compared[0])
    names = [*map(str, result.condition.values[:MOST_SHOWN])]
    means, points = (
        _first_signal(rows(result, name)),
        _first_signal(rows(result, f"replicate_{name}")),
    )
    differences = _first_signal(rows(result, f"{name.removesuffix('_noise')}_difference"))
    label = f"{name.replace('_', ' ')} ({means.unit.iloc[0]})" if len(means) else name
    has_lags, has_transfer = means.lag.nunique() > 1, "transferred" in result
    top, bottom = "a" + "b" * bool(len(differences)), "c" * has_lags + "d" * has_transfer
    figure = sheet(2.7 * (1 + bool(bottom)))
    lines = [(line * 2)[:2] if len(line) == 1 else line for line in (top, bottom) if line]
    axes = figure.subplot_mosaic(";".join(lines))
    replicates(axes["a"], _first_lag(means), _first_lag(points), names)
    axes["a"].set_ylabel(label.replace("coefficient of variation", "CV"))
    if len(differences):
        contrasts(axes["b"], _first_lag(differences)[:MOST_SHOWN])
    if has_lags:
        for at, each in enumerate(names):
            against_lag(
                axes["c"], means[means.group == each], COLOURS[at % len(COLOURS)], short(each)
            )
        axes["c"].set(xlabel="lag (samples)", ylabel=label, ylim=(0, None))
        axes["c"].legend()
        log_axes(axes["c"])
    if has_transfer:
        exchange(axes["d"], result.transferred)
    letter(*(axes[each] for each in sorted(axes)))
    return figure


def replicates(ax: Axes, means: pd.DataFrame, points: pd.DataFrame, names: list[str]) -> None:
    for at, name in enumerate(names):
        own = points.value[points.group.str.startswith(f"{name} / ")]
        places = at - 0.12 + np.linspace(-0.08, 0.08, len(own) + 2)[1:-1]
        ax.plot(places, own, "o", markersize=4, alpha=0.75, color=COLOURS[at % len(COLOURS)])
        mean = means[means.group == name]
        mean = mean.assign(high=mean.high.mask(np.isinf(mean.high), mean.value))
        ax.errorbar(
            [at + 0.12] * len(mean), mean.value, bars(mean), fmt="s", color=INK, markersize=4
        )
    ax.set_xticks(range(len(names)), [*map(short, names)], rotation=45 * (len(names) > 4))
    lag = f", lag {means.lag.iloc[0]:.0f}" if means.lag.notna().any() else ""
    ax.set(xlim=(-0.6, len(names) - 0.4), title=f"replicates, and means with 95% intervals{lag}")


def contrasts(ax: Axes, differences: pd.DataFrame) -> None:
    places = range(len(differences))
    ax.errorbar(differences.value, places, xerr=bars(differences), fmt="s", color=INK, markersize=4)
    ax.axvline(0, color=GREY, linewidth=0.6)
    ax.set_yticks(
        places, [short(each, 30).replace(" minus ", "\nminus ") for each in differences.group]
    )
    title = with_interval(differences.iloc[0]) if len(places) == 1 else "with 95% intervals"
    ax.set(xlabel="difference", ylim=(len(places) - 0.3, -0.7), title=title)


def exchange(ax: Axes, kept: xr.DataArray) -> None:
    names, most = [short(each, 12) for each in kept.condition.values], kept.max().item()
    ax.imshow(kept, cmap="Purples", vmin=0, vmax=most or 1, aspect="auto")
    for (row, column), bits in np.ndenumerate(kept.values):
        ax.text(
            column,
            row,
            f"{bits:.2f}",
            ha="center",
            va="center",
            color="white" if bits > 0.55 * most else INK,
        )
    ax.set_xticks(range(len(names)), names, rotation=45 * (len(names) > 4))
    ax.set_yticks(range(len(names)), names)
    ax.set(xlabel="applied to", ylabel="code learnt in", title="bits of the future kept, held out")


def _first_signal(table: pd.DataFrame) -> pd.DataFrame:
    return (
        table[table.signal == table.signal.iloc[0]] if "signal" in table and len(table) else table
    )


def _first_lag(table: pd.DataFrame) -> pd.DataFrame:
    return table[table.lag.isna() | (table.lag == table.lag.min())]
