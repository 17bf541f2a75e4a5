"""Validated options, with errors that name the key, its value and what is allowed."""

import re
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from predib.errors import InputError

Positive = Annotated[float, Field(gt=0)]
NonNegative = Annotated[float, Field(ge=0)]
Count = Annotated[int, Field(ge=1)]


def as_number(value: Any) -> Any:
    """Read `1e-3` and `50`, which YAML and the command line can hand over as text."""
    for kind in (int, float) if isinstance(value, str) else ():
        with suppress(ValueError):
            return kind(value)
    return value


class Options(BaseModel):
    """A group of options in which unknown keys are errors, and `1e-3` is a number."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, given: Any) -> Any:
        if isinstance(given, cls):
            return given
        if not isinstance(given, dict):
            raise InputError(f"should be a group with the keys {', '.join(cls.model_fields)}")
        for key, value in given.items():
            if key not in cls.model_fields:
                raise Refusal(
                    key, value, f"there is no such key; the keys are {', '.join(cls.model_fields)}"
                )
            if isinstance(value, bool) and cls.model_fields[key].annotation in (int, float):
                raise Refusal(key, value, "should be a number")
            if cls.model_fields[key].annotation in (int, int | None):
                given = given | {key: as_number(value)}
        return given

    def but(self, **changes: Any) -> Self:
        """Return a copy with some values changed."""
        return self.model_copy(update=changes)

    @classmethod
    def checked(cls, given: Any, prefix: str = "") -> Self:
        """Return the options, or raise one InputError that lists every problem."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            problems = [_describe(problem, prefix) for problem in error.errors()]
            raise InputError("\n".join(problems)) from None


class Range(Options):
    """Values spaced evenly in the logarithm."""

    low: Positive
    high: Positive
    points: int = Field(ge=2, le=100_000)

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.high <= self.low:
            raise Refusal("high", self.high, f"should be above low, which is {self.low:g}")
        return self

    @property
    def values(self) -> list[float]:
        shares = (point / (self.points - 1) for point in range(self.points))
        # Twelve digits, so that a range from 1 to 100 passes through exactly 10.
        return [float(f"{self.low * (self.high / self.low) ** share:.12g}") for share in shares]


class Refusal(InputError):
    """A problem with one key of a group, found by looking at the group as a whole."""

    def __init__(self, key: str, value: object, complaint: str) -> None:
        super().__init__(key, value, complaint)


def _describe(problem: Any, prefix: str) -> str:
    path = [prefix, *problem["loc"]] if prefix else [*problem["loc"]]
    value, complaint = problem["input"], problem["msg"].partition(" ")[2]
    complaint = re.sub(r", unable to parse.*| or instance of.*| after validation.*", "", complaint)
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, Refusal):
        key, value, complaint = cause.args
        path.append(key)
    elif cause is not None:
        complaint = str(cause)
    elif problem["type"] == "missing" and isinstance(path[-1], int):
        return f"{'.'.join(map(str, path[:-1]))} is {value!r}, but should hold two values"
    name = ".".join(str(part) for part in path if part != "[key]") or "the whole"
    if problem["type"] == "missing":
        return f"{name} is missing, and is required"
    return f"{name} is {value!r}, but {complaint}"
