"""The options of a study of this kind, beyond its reader's."""

from predib.formats.options import CountOptions, option
from predib.studies.kinds import Clusters, Study

READING = CountOptions


class Options(Study, CountOptions):
    clusters: Clusters = option("groups to sort the past's labels into", 4)
