"""The options of a study of this kind, beyond its reader's."""

from typing import Literal

from predib.formats.options import DocumentOptions, option
from predib.studies.kinds import Clusters, Study

READING = DocumentOptions


class Options(Study, DocumentOptions):
    clusters: Clusters | None = option("groups of documents [as many as known, or 10]")
    vocabulary: int = option("the most widespread words to keep", 10_000, ge=2, le=100_000)
    weights: Literal["equal", "length"] = option("how much each document counts", "equal")
