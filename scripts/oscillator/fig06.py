"""How well an encoder made for one oscillator serves the others."""

import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.marks import heat_map, information_plane, log_axes
from predib.plotting.schematic import arrow
from predib.plotting.style import ACCENT, FUTURE, GREY, INK, Sheet, letter, plain, sheet
from scripts.common import Parameters, chosen_reading, parameters
from scripts.stamps import stamp


def run(
    oscillator_example: xr.Dataset, oscillator_map: xr.Dataset, oscillator_q: xr.Dataset
) -> Sheet:
    figure, given = sheet(6), parameters(oscillator_map)
    oscillator_map = chosen_reading(oscillator_map)
    axes = figure.subplot_mosaic("ab;aB;cd;cd")
    example(axes["a"], oscillator_example, given)
    for ax, held, symbol, varied in (
        (axes["b"], "lag", "Δt′", "zeta"),
        (axes["B"], "zeta", "ζ′", "lag"),
    ):
        cut = oscillator_map.sel({held: given[held]})
        ax.plot(cut[varied], cut.i_future, color=ACCENT, label="transferred")
        ax.plot(cut[varied], cut.optimum, "--", color=GREY, label="best at the home budget")
        ax.set(ylabel="predicted (bits)", ylim=(0, None))
        ax.set_title(f"{symbol} = {plain(given[held])}")
        log_axes(ax)
    axes["b"].set_xlabel("damping ζ′")
    axes["B"].set_xlabel("lag Δt′ (relaxation times)")
    axes["B"].legend(loc="lower left")
    heat_map(axes["c"], oscillator_map.i_future, "transferred I(code; future) (bits)")
    axes["c"].plot(given["zeta"], given["lag"], "o", color="white", mec=INK)
    home = given["zeta"], given["lag"]
    axes["c"].annotate("home", home, (0, 6), textcoords="offset points", ha="center", c="white")
    heat_map(axes["d"], oscillator_q.q, "transferability Q")
    for ax, prime in (axes["c"], "′"), (axes["d"], ""):
        ax.set(xlabel=f"damping ζ{prime}", ylabel=f"lag Δt{prime} (relaxation times)")
        log_axes(ax, "xy")
    letter(*(axes[name] for name in "abcd"))
    return stamp(figure, oscillator_map, "zeta", "lag", "budget", "unit_variance")


def example(ax: Axes, curves: xr.Dataset, given: Parameters) -> None:
    home, away = curves.sel(case="home"), curves.sel(case="away")
    for curve, colour, name, zeta, lag in (
        (home, INK, "home", given["zeta"], given["lag"]),
        (away, FUTURE, "away", given["example_zeta"], given["example_lag"]),
    ):
        label = f"{name}: ζ = {plain(zeta)}, Δt = {plain(lag)}"
        ax.plot(curve.i_past, curve.i_future, color=colour, label=label)
    ax.plot(home.spent, home.predicted, "o", color=INK, label="encoder at home")
    ax.plot(away.spent, away.predicted, "s", color=ACCENT, label="same encoder, away")
    start, end = ((curve.spent.item(), curve.predicted.item()) for curve in (home, away))
    arrow(ax, start, end, color=ACCENT, connectionstyle="arc3,rad=-0.5", shrinkA=4, shrinkB=4)
    information_plane(ax)
    ax.set_ylim(top=1.25 * ax.get_ylim()[1])
    ax.legend(loc="upper left")
