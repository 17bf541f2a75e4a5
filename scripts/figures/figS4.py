"""The mean and spread of the past frequency, given each of many codes."""

import xarray as xr

from predib.plotting.marks import shared_legend
from predib.plotting.style import GREY, PAST, PRIOR, Look, Sheet, panels, plain
from scripts.common import shown_kernel


def run(wright_fisher_tilings: xr.Dataset) -> Sheet:
    figure, (means, spreads) = panels(2, 2.9)
    tilings = shown_kernel(wright_fisher_tilings)
    for case, colour, size in ("many_exact", GREY, 1.2), ("many_high", PAST, 3):
        code = tilings.sel(case=case)
        code = code.isel(code=code.weight > 0)
        look: Look = {"color": colour, "markersize": size, "linestyle": "", "marker": "o"}
        label = "β = ∞" if case == "many_exact" else f"β = {plain(code.beta)}"
        means.plot(code.code + 1, code.past_mean, **look)
        spreads.plot(code.past_mean, code.past_spread, label=label, **look)
    prior = spreads.twinx()
    prior.plot(code.past, code.prior, ":", color=PRIOR)
    prior.set(ylabel="steady-state probability", ylim=(0, None))
    prior.spines.right.set_visible(True)
    spreads.plot([], [], ":", color=PRIOR, label="steady state (right axis)")
    means.set(xlabel="code, in order of its mean", ylabel="mean past frequency")
    spreads.set(xlabel="mean past frequency", ylabel="s.d. of past frequency")
    shared_legend(spreads)
    return figure
