"""The options of a study of this kind, beyond its reader's."""

from typing import Annotated, Literal

from pydantic import Field

from predib.formats.options import AlleleOptions, option
from predib.options import Positive
from predib.studies.design.options import Design
from predib.studies.kinds import Clusters

READING = AlleleOptions


class Options(Design, AlleleOptions):
    compared = ("effective_size", "selection")

    ploidy: int = option("1 reports haploid individuals, 2 diploid", 1, ge=1, le=2)
    pool: Annotated[int, Field(ge=2)] | Literal["none"] | None = option(
        "individuals in each sequenced pool, or none if reads are from all [fitted]"
    )
    dominance: float = option(
        "a heterozygote's share of the homozygote's advantage", 0.5, ge=0, le=1
    )
    mutation: float | None = option(
        "rate in each direction [fitted for one locus, if it shows]", ge=0, le=0.1
    )
    reference: str | None = option("the lineage that others are compared with [the commonest]")
    generation_time: Positive | None = option("in days, to get a size from dates")
    per: Literal["day", "week", "year"] = option(
        "the time that an advantage is for, with dates", "day"
    )
    clusters: Clusters = option("frequency classes to remember", 3)
