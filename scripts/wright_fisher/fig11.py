"""How codes with more states tile the allele frequencies."""

import xarray as xr

from predib.plotting.style import FULL_WIDTH, Sheet
from scripts.common import chosen_reading
from scripts.wright_fisher.tilings import columns


def run(wright_fisher_tilings: xr.Dataset, wright_fisher_copies: xr.Dataset) -> Sheet:
    tilings = chosen_reading(wright_fisher_tilings)
    few, more, many = (tilings.sel(case=case) for case in ("few", "more", "many_high"))
    return columns([few, more, chosen_reading(wright_fisher_copies), many], FULL_WIDTH)
