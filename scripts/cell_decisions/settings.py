"""What the config's section `cell_decisions` may hold. Its values are in config/config.yaml."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from predib.options import Options, Positive, Refusal
from scripts.lists import Distinct


class Settings(Options):
    gain: Positive
    bias: Positive
    mean: float
    beta_prime: float
    betas: Annotated[list[Annotated[float, Field(ge=-50, le=50)]], Distinct]
    low: float
    high: float
    updates: int = Field(ge=2, le=500)
    cells: int = Field(ge=100, le=200_000)
    seed: int = Field(ge=0)

    @model_validator(mode="after")
    def _density_exists(self) -> Self:
        if not self.low < self.mean < self.high:
            raise Refusal("mean", self.mean, "should lie between low and high")
        if self.low <= (zero := self.mean - self.bias / self.gain):
            reason = "the sensor's spread reaches 0 there, and the densities do not exist"
            raise Refusal("low", self.low, f"should be above {zero:g}: {reason}")
        if not any(self.betas):
            raise Refusal("betas", self.betas, "should hold a value other than 0")
        return self
