"""The options of a study of this kind, beyond its reader's."""

from predib.formats.options import AlleleOptions, option
from predib.studies.design.options import Design
from predib.studies.kinds import Clusters

READING = AlleleOptions


class Options(Design, AlleleOptions):
    compared = ("effective_size",)

    ploidy: int = option("1 reports haploid individuals, 2 diploid", 1, ge=1, le=2)
    pool: int | None = option("individuals in each sequenced pool, if few", ge=2)
    clusters: Clusters = option("frequency classes to remember", 3)
