"""How codes with more states tile the allele frequencies."""

import xarray as xr

from predib.plotting.style import FULL_WIDTH, Sheet
from scripts.figures.tilings import columns


def run(wright_fisher_tilings: xr.Dataset) -> Sheet:
    cases = ["few", "more", "many_low", "many_high"]
    return columns(wright_fisher_tilings, cases, legend_from=1, width=FULL_WIDTH)
