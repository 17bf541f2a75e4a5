"""The best compromise, beside the most transferable single code at the same mean budget."""

import xarray as xr
from matplotlib.axes import Axes

from predib.plotting.style import ACCENT, GREY, INK, Sheet, letter, panels


def run(compromise_oscillators: xr.Dataset, compromise_populations: xr.Dataset) -> Sheet:
    figure, (motion, angle, evolution) = panels(3, 2.7)
    for at, (name, style) in enumerate({"position alone": "--", "velocity alone": ":"}.items()):
        alone = compromise_oscillators.alone[:, at]
        motion.plot(alone.budget, alone, style, color=GREY, label=name)
    curves(motion, compromise_oscillators, "Fig 6's oscillators")
    angle.plot(compromise_oscillators.budget, compromise_oscillators.angle, ".-", color=ACCENT)
    angle.set(xlabel="mean budget (bits)", ylabel="angle from position (degrees)", ylim=(0, 90))
    angle.set_title("their compromise")
    curves(evolution, compromise_populations, "populations, two states")
    motion.legend(loc="upper left")
    letter(motion, angle, evolution)
    return figure


def curves(ax: Axes, result: xr.Dataset, title: str) -> None:
    ax.plot(result.budget, result.best, color=ACCENT, label="best compromise")
    ax.plot(result.budget, result.single, "o", color=INK, markersize=3, label="best single code")
    ax.set(xlabel="mean budget (bits)", ylabel="mean I(code; future) (bits)", title=title)
    ax.set(xlim=(0, None), ylim=(0, 1.6 * result.best.max().item()))
