"""What the config's section `langevin` may hold. Its values are in config/config.yaml."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from predib.options import NonNegative, Options, Positive, Refusal
from scripts.lists import Distinct

MAX_WINDOW_STEPS = 1_000
Alpha = Annotated[float, Field(gt=0, lt=1)]
Observed = Literal["velocity", "position", "both"]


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


class Settings(Options):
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
