"""The options that every kind of study with conditions shares."""

from itertools import combinations
from typing import ClassVar, Self

from predib.errors import InputError
from predib.formats.options import Names, option
from predib.options import Positive
from predib.studies.kinds import Study

# With more conditions than this and no control, each is compared with the first alone.
ALL_PAIRS_UP_TO = 5


class Design(Study):
    compared: ClassVar[tuple[str, ...]]  # the quantities that are averaged, the main one first

    group: Names | None = option("columns of conditions [condition, genotype, strain, ...]")
    replicate: Names | None = option("columns of independent units [replicate, animal, ...]")
    control: str | None = option("the condition that the others are compared with [all pairs]")
    ignore: Names | None = option("columns to pass over, pooling their rows")

    def for_one_replicate(self) -> Self:
        """Return the options without any work that is not compared."""
        return self

    def pairs(self, conditions: list[str]) -> list[tuple[str, str]]:
        if self.control is None and len(conditions) <= ALL_PAIRS_UP_TO:
            return [*combinations(conditions, 2)]
        if (control := self.control or conditions[0]) not in conditions:
            raise InputError(f"`control` is {control!r}, but should be one of {conditions[:20]}")
        return [(control, other) for other in conditions if other != control]


class Transferring(Design):
    budget: Positive = option("bits of past in the codes that conditions exchange", 1)
