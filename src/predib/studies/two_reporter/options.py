"""The options of a study of this kind, beyond its reader's."""

from predib.formats.options import ReporterOptions, option
from predib.studies.kinds import Study

READING = ReporterOptions


class Options(Study, ReporterOptions):
    draws: int | None = option("of the bootstrap [up to 100,000]", ge=200, le=1_000_000)
