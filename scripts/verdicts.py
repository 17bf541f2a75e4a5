"""Every claim, judged."""

import pandas as pd
import xarray as xr

from scripts.cell_decisions.claims import claim as cell_decisions
from scripts.gene_noise.claims import claim as gene_noise
from scripts.langevin.claims import claim as langevin
from scripts.language.claims import claim as language
from scripts.oscillator.claims import claim as oscillator
from scripts.oscillator.comparison_claims import claim as comparisons
from scripts.oscillator.limit_claims import claim as limits
from scripts.oscillator.transfer_claims import claim as transfer
from scripts.wright_fisher.claims import claim as wright_fisher

CLAIMS = [
    *oscillator,
    *limits,
    *comparisons,
    *transfer,
    *langevin,
    *wright_fisher,
    *gene_noise,
    *cell_decisions,
    *language,
]


def run(**results: xr.Dataset) -> str:
    return pd.DataFrame([claim.judge(results) for claim in CLAIMS]).to_csv(index=False)
