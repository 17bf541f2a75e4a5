"""What the config's section `gene_noise` may hold. Its values are in config/config.yaml."""

from typing import Self

from pydantic import Field, model_validator

from predib.options import Options, Positive, Range, Refusal

MAX_REPRESSOR, MAX_PRODUCTION = 200, 1_000


class Settings(Options):
    repressor: float = Field(gt=0, le=50)
    production: float = Field(ge=10, le=1e6)
    memory: float = Field(ge=0.1)
    threshold: Positive
    hill: Positive
    cells: int = Field(ge=50, le=100_000)
    seed: int = Field(ge=0)
    titration: Range
    productions: Range
    lag: Positive

    @model_validator(mode="after")
    def _within_reach(self) -> Self:
        for key, most in ("titration", MAX_REPRESSOR), ("productions", MAX_PRODUCTION):
            if (high := getattr(self, key).high) > most:
                raise Refusal(f"{key}.high", high, f"should be at most {most}")
        return self
