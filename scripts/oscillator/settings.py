"""What the config's section `oscillator` may hold. Its values are in config/config.yaml."""

from typing import Annotated, Literal

from pydantic import Field

from predib.options import Options, Positive, Range
from scripts.lists import Distinct, Rising

Zeta = Annotated[float, Field(ge=1e-3, le=1e6)]
Budget = Annotated[float, Field(gt=0, le=50)]
UnitVariance = Literal["velocity", "position"]


class Transfer(Options):
    zeta: Zeta
    lag: Positive
    budget: Budget
    example_zeta: Zeta
    example_lag: Positive
    zeta_range: Annotated[tuple[Zeta, Zeta], Rising]
    lag_range: Annotated[tuple[Positive, Positive], Rising]
    unit_variance: UnitVariance
    points: int = Field(ge=4, le=512)
    nodes: int = Field(ge=4, le=128)


class Settings(Options):
    zeta: Zeta
    lag: Positive
    samples: int = Field(ge=10, le=1_000_000)
    seed: int = Field(ge=0)
    budgets: Annotated[tuple[Budget, Budget], Rising]
    rotated_budget: Budget
    rotation: float
    regime_zetas: Annotated[list[Zeta], Distinct]
    regime_lags: Annotated[list[Positive], Distinct]
    regime_budget: Budget
    kalman_noise: Range
    transfer: Transfer
