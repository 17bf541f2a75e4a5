"""The options of a study of this kind, beyond its reader's."""

from predib.formats.options import SymbolOptions, option
from predib.studies.kinds import Study

READING = SymbolOptions


class Options(Study, SymbolOptions):
    longest: int = option("the longest block to try", 64, ge=1, le=4096)
