"""The information available in Wright-Fisher evolution, against mutation, lag and selection."""

import xarray as xr

from predib.plotting.marks import log_axes
from predib.plotting.style import AVAILABLE_BITS, INK, Sheet, panels, plain
from scripts.common import chosen_reading, parameters
from scripts.stamps import stamp

AXES = {
    "n_mu": ("Nμ", "mutation Nμ"),
    "lag": ("Δt", "lag Δt (generations)"),
    "n_s": ("Ns", "selection Ns"),
}


def run(wright_fisher_scans: xr.Dataset) -> Sheet:
    figure, axes = panels(3, 2.4, sharey=True)
    scans, given = chosen_reading(wright_fisher_scans), parameters(wright_fisher_scans)
    for ax, (name, (_, label)) in zip(axes, AXES.items(), strict=True):
        ax.plot(scans[name], scans[f"by_{name}"], color=INK)
        held = [
            f"{symbol} = {plain(given[key])}" for key, (symbol, _) in AXES.items() if key != name
        ]
        ax.set(xlabel=label, title=", ".join(held))
        log_axes(ax)
    axes[0].set(ylabel=AVAILABLE_BITS, ylim=(0, None))
    return stamp(figure, scans, "size", "kernel")
