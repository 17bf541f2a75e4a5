"""A claim, and how its verdict follows from its criterion.

A criterion is one or more conditions. All met is `holds`, none is `differs`, and some is `partly`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from inspect import signature
from typing import Any, NamedTuple

import numpy as np
import xarray as xr

from scripts.common import Results, parameters

ROUNDING = 1e-9


class Outcome(NamedTuple):
    met: Any  # a boolean, or any array of them
    measured: str


class NotCovered(Exception):
    """The config has moved away from the case that the claim is about."""


@dataclass(frozen=True)
class Claim:
    """`check` takes the results that it needs, by name. Its name is the claim's id."""

    source: str
    figure: str
    claim: str
    criterion: str
    check: Callable[..., Outcome]
    given: dict[str, Any] = field(default_factory=dict)  # parameters that the statement is tied to

    @property
    def id(self) -> str:
        return self.check.__name__

    def judge(self, results: Results) -> dict[str, str]:
        inputs = [results[name] for name in signature(self.check).parameters]
        try:
            self._require_given(inputs[0])
            met, measured = self._outcome(inputs)
            verdict = "holds" if np.all(met) else "partly" if np.any(met) else "differs"
        except NotCovered as reason:
            measured, verdict = str(reason), "not_applicable"
        texts = {
            name: getattr(self, name) for name in ("id", "source", "figure", "claim", "criterion")
        }
        return texts | {"measured": measured, "verdict": verdict}

    def _require_given(self, result: xr.Dataset) -> None:
        for key, value in self.given.items():
            if not np.array_equal(used := parameters(result)[key], value):
                raise NotCovered(f"the statement is for {key} = {value}, and the config has {used}")

    def _outcome(self, inputs: list[xr.Dataset]) -> Outcome:
        if "kernel" not in inputs[0].dims:
            return self.check(*inputs)
        # A Wright-Fisher claim must meet its criterion under both kernels to hold.
        kernels = inputs[0].kernel.values
        outcomes = [self.check(*(each.sel(kernel=kernel) for each in inputs)) for kernel in kernels]
        texts = (f"{k}: {outcome.measured}" for k, outcome in zip(kernels, outcomes, strict=True))
        return Outcome([outcome.met for outcome in outcomes], "; ".join(texts))


class Claims(list[Claim]):
    """The claims of one source, gathered by using the list as a decorator."""

    def __init__(self, source: str) -> None:
        self.source = source

    def __call__(self, figure: str, claim: str, criterion: str, **given: Any) -> Callable:
        def register(check: Callable[..., Outcome]) -> Callable[..., Outcome]:
            self.append(Claim(self.source, figure, claim, criterion, check, given))
            return check

        return register


def require(covered: Any, what: str) -> None:
    if not covered:
        raise NotCovered(f"the statement needs {what}, which the config leaves out")


def listed(values: Iterable, spec: str = ".3g") -> str:
    return ", ".join(format(value, spec) for value in np.ravel(np.asarray(values)))


def log_slope(values: xr.DataArray) -> float:
    """Return the exponent of the power law between the ends of a one-dimensional array."""
    along = values[values.dims[0]].values
    return float(np.log(abs(values[-1] / values[0])) / np.log(along[-1] / along[0]))
