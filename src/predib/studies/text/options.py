"""The options of a study of this kind, beyond its reader's."""

from predib.formats.options import TableOptions, option
from predib.studies.kinds import Clusters, Study

READING = TableOptions


class Options(Study, TableOptions):
    clusters: Clusters = option("groups of words", 16)
    vocabulary: int = option("the commonest words to cluster", 1000, ge=2, le=20_000)
