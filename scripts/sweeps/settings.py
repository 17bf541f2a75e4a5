"""What a sweep in the config may hold."""

import math
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, TypeAdapter, ValidationError, field_validator, model_validator

from predib.options import Count, NonNegative, Options, Positive, Range, Refusal, as_number
from scripts.langevin.settings import Alpha, Observed
from scripts.oscillator.settings import UnitVariance, Zeta
from scripts.wright_fisher.settings import Kernel

MAX_CELLS, MAX_TARGETS, MAX_SHARDS = 1_000_000, 1_000, 2_000
CELLS_PER_SHARD = 100
# The parameters of the built-in models, required ones first, so that they are checked before any
# job starts. Other models check their own when the first shard runs.
PARAMETERS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "oscillator": ({"zeta": Zeta, "lag": NonNegative}, {"unit_variance": UnitVariance}),
    "generalized_langevin": (
        {"alpha": Alpha, "lag": NonNegative},
        {
            "gamma": Positive,
            "omega": Positive,
            "window": NonNegative,
            "step": Positive,
            "observe": Observed,
        },
    ),
    "wright_fisher": (
        {"size": Annotated[float, Field(ge=1, le=20_000)], "n_mu": Positive, "lag": NonNegative},
        {"n_s": float, "kernel": Kernel, "grid": Count},
    ),
}
GAUSSIAN = ("oscillator", "generalized_langevin")
Grid = dict[str, Any]


def cells(grid: Grid) -> int:
    return math.prod(
        axis["points"] if isinstance(axis, dict) else len(axis) for axis in grid.values()
    )


def extremes(axis: list | dict) -> list:
    return [axis["low"], axis["high"]] if isinstance(axis, dict) else axis


def _axis(name: str, given: Any) -> list | dict:
    if isinstance(given, dict):
        return Range.checked(given, name).model_dump()
    values = [as_number(value) for value in (given if isinstance(given, list) else [given])]
    if not all(isinstance(v, int | float | str) for v in values) or not 0 < len(set(values)) == len(
        values
    ):
        raise Refusal(name, given, "should be a value, a list of different values, or a range")
    return values


def _whole(key: str, axis: list | dict, unit: float = 1) -> list:
    """Return an axis that counts individuals, generations or steps. A range is rounded."""
    if isinstance(axis, dict):
        counts = {round(value / unit) or 1 for value in Range(**axis).values}
        return [count * unit for count in sorted(counts)]
    if any(abs(value / unit - round(value / unit)) > 1e-9 for value in axis):
        raise Refusal(key, axis, f"should hold whole multiples of {unit:g}")
    return [round(value) if unit == 1 else value for value in axis]


class Solve(Options):
    beta: list[NonNegative] | None = Field(None, min_length=1, max_length=1_000)
    i_past: list[NonNegative] | None = Field(None, min_length=1, max_length=1_000)
    clusters: Count | None = None

    @field_validator("beta", "i_past", mode="before")
    @classmethod
    def _listed(cls, given: Any) -> Any:
        return given if given is None or isinstance(given, list) else [given]

    @model_validator(mode="after")
    def _one_kind_of_point(self) -> Self:
        if (self.beta is None) == (self.i_past is None):
            raise Refusal("beta", self.beta, "exactly one of beta and i_past should be given")
        if self.i_past and self.clusters and max(self.i_past) > (most := math.log2(self.clusters)):
            raise Refusal("i_past", self.i_past, f"{self.clusters} clusters hold {most:g} at most")
        return self

    @property
    def points(self) -> int:
        return len(self.beta or self.i_past or ())


class Sweep(Options):
    model: str
    grid: Grid = Field(min_length=1)
    solve: Solve
    transfer_to: Grid | None = None
    shards: int | None = Field(None, ge=1, le=MAX_SHARDS)
    files: list[str] = Field([])
    caption: str = Field("", exclude=True)  # it changes no result

    @field_validator("grid", "transfer_to")
    @classmethod
    def _axes(cls, grid: Grid | None) -> Grid | None:
        return grid and {name: _axis(name, given) for name, given in grid.items()}

    @model_validator(mode="after")
    def _feasible(self) -> Self:
        is_file = self.model.endswith(".py")
        if not (
            Path(self.model).is_file()
            if is_file
            else self.model.isidentifier() and find_spec(f"predib.models.{self.model}")
        ):
            raise Refusal("model", self.model, f"should be a .py file or one of {[*PARAMETERS]}")
        if absent := [name for name in self.files if not Path(name).exists()]:
            raise Refusal("files", absent, "should be files or folders, from the working folder")
        for key, limit in ("grid", MAX_CELLS), ("transfer_to", MAX_TARGETS):
            if grid := getattr(self, key):
                if cells(grid) > limit:
                    raise Refusal(key, f"{cells(grid):,} cells", f"should have at most {limit:,}")
                self._check_parameters(key, grid)
        if self.transfer_to and (missing := [k for k in self.grid if k not in self.transfer_to]):
            raise Refusal(
                "transfer_to", self.transfer_to, f"should also give {missing}, as grid does"
            )
        if self.model in GAUSSIAN:
            self._check_gaussian()
        wanted = self.shards or min(math.ceil(cells(self.grid) / CELLS_PER_SHARD), 100)
        self.shards = min(wanted, cells(self.grid))
        return self

    @property
    def targets(self) -> Self:
        """The sweep of the joints that encoders are transferred to."""
        return self.but(grid=self.transfer_to, transfer_to=None, shards=1)

    @property
    def minutes(self) -> int:
        """A generous run time for a shard."""
        each = 0.05 + 0.002 * cells(self.transfer_to or {}) + self._hundreds_of_states**2
        return 5 + int(cells(self.grid) / (self.shards or 1) * self.solve.points * each / 60)

    @property
    def megabytes(self) -> int:
        held = self.solve.points + cells(self.transfer_to or {})
        return 1000 + int(self._hundreds_of_states**2 * (2 + 0.2 * held))

    @property
    def _hundreds_of_states(self) -> float:
        def largest(name: str) -> float:
            values = extremes(self.grid.get(name, [0]))
            return max(value if isinstance(value, int | float) else 0 for value in values)

        samples = (
            largest("window") / min(extremes(self.grid.get("step", [1])))
            if self.model in GAUSSIAN
            else 0
        )
        return max(largest("grid") or largest("size"), 2 * samples, 10) / 100

    def _check_gaussian(self) -> None:
        if self.solve.clusters:
            raise Refusal("solve.clusters", self.solve.clusters, "applies to discrete models only")
        samples = set()
        for key in "grid", "transfer_to":
            grid = getattr(self, key) or {}
            steps = grid.get("step", [1])
            for step in extremes(steps) if "window" in grid else ():
                grid["window"] = _whole(f"{key}.window", grid["window"], step)
                samples |= {round(window / step) for window in grid["window"]}
        if self.transfer_to and len(samples) > 1:
            complaint = "an encoder needs as many steps in every window of grid and transfer_to"
            raise Refusal("transfer_to.window", self.transfer_to["window"], complaint)

    def _check_parameters(self, key: str, grid: Grid) -> None:
        if self.model not in PARAMETERS:
            return
        required, optional = PARAMETERS[self.model]
        kinds = required | optional
        if not required.keys() <= grid.keys() <= kinds.keys():
            raise Refusal(key, [*grid], f"should have {[*required]}, and may have {[*optional]}")
        for name, axis in grid.items():
            try:
                TypeAdapter(list[kinds[name]]).validate_python(extremes(axis))  # type: ignore[valid-type]
            except ValidationError as error:
                problem = error.errors()[0]
                complaint = problem["msg"].removeprefix("Input ")
                raise Refusal(f"{key}.{name}", problem["input"], complaint) from None
        for name in ("size", "lag", "grid") if self.model == "wright_fisher" else ():
            if name in grid and (name != "lag" or grid.get("kernel") != ["diffusion"]):
                grid[name] = _whole(f"{key}.{name}", grid[name])
        for name in sorted({"n_mu", "n_s"} & grid.keys()):
            if abs(most := max(extremes(grid[name]), key=abs)) >= min(grid["size"]):
                raise Refusal(f"{key}.{name}", most, "should be below every size, in magnitude")
