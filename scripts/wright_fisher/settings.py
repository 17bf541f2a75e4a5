"""What the config's section `wright_fisher` may hold. Its values are in config/config.yaml."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from predib.options import Options, Positive, Range, Refusal
from scripts.lists import Distinct, Rising

Clusters = Annotated[int, Field(ge=2)]
Kernel = Literal["binomial", "diffusion"]


class Settings(Options):
    size: int = Field(ge=2, le=2_000)
    n_mu: Positive
    n_s: float
    lag: int = Field(ge=1)
    kernel: Kernel
    tolerance: float = Field(ge=1e-10, le=0.1)
    curve_clusters: Annotated[list[Clusters], Distinct]
    two_code_n_mu: Annotated[list[Positive], Distinct]
    two_code_beta: Positive
    two_code_budget: float = Field(gt=0, lt=1)
    transfer_budget: float = Field(gt=0, lt=1)
    transfer_n_mu: Annotated[tuple[Positive, Positive], Rising]
    scan_n_mu: Range
    scan_lag: Range
    scan_n_s: Range
    few_clusters: Annotated[tuple[Clusters, Clusters], Rising]
    many_clusters: Clusters
    low_beta: float = Field(gt=1)
    high_beta: float = Field(gt=1)
    fine_grid: int = Field(ge=2, le=2_000)

    @model_validator(mode="after")
    def _rates_fit_the_population(self) -> Self:
        rates = {
            "n_mu": self.n_mu,
            "two_code_n_mu": max(self.two_code_n_mu),
            "transfer_n_mu": self.transfer_n_mu[1],
            "scan_n_mu.high": self.scan_n_mu.high,
            "n_s": self.n_s,
            "scan_n_s.high": self.scan_n_s.high,
        }
        if wrong := [key for key, rate in rates.items() if abs(rate) >= self.size]:
            others = "".join(
                f"; so should {key}, which reaches {rates[key]:g}" for key in wrong[1:]
            )
            reason = "the mutation probability n_mu / size and |n_s| / size stay under 1"
            complaint = f"should be below size, which is {self.size} ({reason}){others}"
            raise Refusal(wrong[0], getattr(self, wrong[0], rates[wrong[0]]), complaint)
        return self

    # What a scheduler should reserve: work grows as the cube of the size, and memory as its square.
    @property
    def minutes(self) -> int:
        return round(5 + (self.size / 100) ** 3 / 4)

    @property
    def megabytes(self) -> int:
        return round(1000 + 20 * (self.size / 100) ** 2)

    @property
    def threads(self) -> int:
        return 1 if self.size < 500 else 4
