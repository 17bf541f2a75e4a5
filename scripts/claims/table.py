"""Every claim, judged."""

import pandas as pd
import xarray as xr

from scripts.claims import (
    cell_decisions,
    gene_noise,
    langevin,
    language,
    oscillator,
    transfer,
    wright_fisher,
)

CLAIMS = [*oscillator.claim, *transfer.claim, *langevin.claim, *wright_fisher.claim]
CLAIMS += [*gene_noise.claim, *cell_decisions.claim, *language.claim]


def run(**results: xr.Dataset) -> str:
    return pd.DataFrame([claim.judge(results) for claim in CLAIMS]).to_csv(index=False)
