"""Every claim, judged."""

import pandas as pd
import xarray as xr

from scripts.claims import langevin, oscillator, transfer, wright_fisher

CLAIMS = [*oscillator.claim, *transfer.claim, *langevin.claim, *wright_fisher.claim]


def run(**results: xr.Dataset) -> pd.DataFrame:
    return pd.DataFrame([claim.judge(results) for claim in CLAIMS])
