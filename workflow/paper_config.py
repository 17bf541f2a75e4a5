"""What the paper's three sections of the config may hold. The values are in config/config.yaml."""

import math
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from predib.options import NonNegative, Options, Positive, Range, Refusal

MAX_WINDOW_STEPS = 1_000


def _distinct(values: list) -> list:
    if not 1 <= len(values) <= 12 or len(set(values)) < len(values):
        raise ValueError("should hold 1 to 12 values, all different")
    return values


def _rising(pair: tuple[float, float]) -> tuple[float, float]:
    if pair[0] >= pair[1]:
        raise ValueError("should be a lower value and then a higher one")
    return pair


Distinct = AfterValidator(_distinct)
Zeta = Annotated[float, Field(ge=1e-3, le=1e6)]
Alpha = Annotated[float, Field(gt=0, lt=1)]
Budget = Annotated[float, Field(gt=0, le=50)]
Clusters = Annotated[int, Field(ge=2)]
Kernel = Literal["binomial", "diffusion"]
Observed = Literal["velocity", "position", "both"]
UnitVariance = Literal["velocity", "position"]


class Transfer(Options):
    zeta: Zeta
    lag: Positive
    budget: Budget
    example_zeta: Zeta
    example_lag: Positive
    zeta_range: Annotated[tuple[Zeta, Zeta], AfterValidator(_rising)]
    lag_range: Annotated[tuple[Positive, Positive], AfterValidator(_rising)]
    unit_variance: UnitVariance
    points: int = Field(ge=4, le=512)
    nodes: int = Field(ge=4, le=128)


class Oscillator(Options):
    zeta: Zeta
    lag: Positive
    samples: int = Field(ge=10, le=1_000_000)
    seed: int = Field(ge=0)
    budgets: Annotated[tuple[Budget, Budget], AfterValidator(_rising)]
    rotated_budget: Budget
    rotation: float
    regime_zetas: Annotated[list[Zeta], Distinct]
    regime_lags: Annotated[list[Positive], Distinct]
    regime_budget: Budget
    kalman_noise: Range
    transfer: Transfer


def _require_steps(key: str, value: object, window: float, step: float) -> None:
    steps = window / step
    if steps > MAX_WINDOW_STEPS or not math.isclose(steps, round(steps), abs_tol=1e-9):
        complaint = f"a window of {window:g} should be a whole number of steps of {step:g}"
        raise Refusal(key, value, f"{complaint}, and at most {MAX_WINDOW_STEPS} of them")


class Sampling(Options):
    lag: Positive
    window: Positive
    steps: Annotated[list[Positive], Distinct]

    @model_validator(mode="after")
    def _whole_steps(self) -> Self:
        for step in self.steps:
            _require_steps("steps", self.steps, self.window, step)
        return self


class Langevin(Options):
    observe: Observed
    alpha: Alpha
    gamma: Positive
    omega: Positive
    lag: Positive
    step: Positive
    windows: Annotated[list[NonNegative], Distinct]
    longest_window: Positive
    sampling: Sampling

    @model_validator(mode="after")
    def _whole_steps(self) -> Self:
        for window in self.windows:
            _require_steps("windows", self.windows, window, self.step)
        _require_steps("longest_window", self.longest_window, self.longest_window, self.step)
        if self.longest_window < 2 * self.step:
            raise Refusal("longest_window", self.longest_window, "should be two steps or more")
        return self


class WrightFisher(Options):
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
    transfer_n_mu: Annotated[tuple[Positive, Positive], AfterValidator(_rising)]
    scan_n_mu: Range
    scan_lag: Range
    scan_n_s: Range
    few_clusters: Annotated[tuple[Clusters, Clusters], AfterValidator(_rising)]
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
