"""The config's section on the best compromise."""

from typing import Annotated

from pydantic import Field

from predib.options import Options, Positive
from scripts.oscillator.settings import Transfer

Values = Annotated[list[Positive], Field(min_length=1, max_length=50)]


class Settings(Options):
    budgets: Values
    nodes: int = Field(ge=2, le=48)
    size: int = Field(ge=2, le=500)
    n_mu: Values
    n_s: Annotated[list[float], Field(min_length=1, max_length=50)]
    population_budgets: Values


class Families(Options):
    own: Settings
    transfer: Transfer
