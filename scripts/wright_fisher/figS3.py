"""At low beta, a code allowed many states uses as few as one allowed two."""

import xarray as xr

from predib.plotting.style import Sheet
from scripts.common import chosen_reading
from scripts.wright_fisher.tilings import columns


def run(wright_fisher_tilings: xr.Dataset, wright_fisher_copies: xr.Dataset) -> Sheet:
    few = chosen_reading(wright_fisher_tilings).sel(case="few_low")
    return columns([few, chosen_reading(wright_fisher_copies)], width=5.2)
