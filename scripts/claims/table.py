"""Every claim, judged."""

import pandas as pd
import xarray as xr

from scripts.claims import companions, langevin, oscillator, transfer, wright_fisher

CLAIMS = [*oscillator.claim, *transfer.claim, *langevin.claim, *wright_fisher.claim]
CLAIMS += [*companions.noise, *companions.cells, *companions.language]


def run(**results: xr.Dataset) -> str:
    return pd.DataFrame([claim.judge(results) for claim in CLAIMS]).to_csv(index=False)
