"""What the companion systems' sections of the config may hold."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from predib.options import Options, Positive, Refusal
from workflow.paper_config import Distinct, Range

Seed = Annotated[int, Field(ge=0)]
Share = Annotated[float, Field(gt=0, lt=1)]
MAX_REPRESSOR, MAX_PRODUCTION = 200, 1_000


class GeneNoise(Options):
    repressor: float = Field(gt=0, le=50)
    production: float = Field(ge=10, le=1e6)
    memory: float = Field(ge=0.1)
    threshold: Positive
    hill: Positive
    cells: int = Field(ge=50, le=100_000)
    seed: Seed
    titration: Range
    productions: Range
    lag: Positive

    @model_validator(mode="after")
    def _within_reach(self) -> Self:
        for key, most in ("titration", MAX_REPRESSOR), ("productions", MAX_PRODUCTION):
            if (high := getattr(self, key).high) > most:
                raise Refusal(f"{key}.high", high, f"should be at most {most}")
        return self


class CellDecisions(Options):
    gain: Positive
    bias: Positive
    mean: float
    beta_prime: float
    betas: Annotated[list[Annotated[float, Field(ge=-50, le=50)]], Distinct]
    low: float
    high: float
    updates: int = Field(ge=2, le=500)
    cells: int = Field(ge=100, le=200_000)
    seed: Seed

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


class Language(Options):
    states: int = Field(ge=4, le=256)
    classes: int = Field(ge=2)
    seed: Seed
    stay: Share
    exponent: float = Field(ge=0.1, le=0.9)
    doublings: int = Field(ge=5, le=16)
