"""The options of a study of this kind, beyond its reader's."""

from predib.formats.options import CountOptions, option
from predib.studies.design.options import Transferring
from predib.studies.kinds import Clusters

READING = CountOptions


class Options(Transferring, CountOptions):
    compared = ("mutual_information",)

    clusters: Clusters = option("groups to sort the past's labels into", 4)
