"""At low beta, a code allowed many states uses as few as one allowed two."""

import xarray as xr

from predib.plotting.style import Sheet
from scripts.figures.tilings import columns


def run(wright_fisher_tilings: xr.Dataset) -> Sheet:
    return columns(wright_fisher_tilings, ["few_low", "many_low"], legend_from=0, width=5.2)
