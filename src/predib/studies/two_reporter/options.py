"""The options of a study of this kind, beyond its reader's."""

from typing import Self

from predib.formats.options import ReporterOptions, option
from predib.studies.design.options import Design

READING = ReporterOptions


class Options(Design, ReporterOptions):
    compared = ("extrinsic_noise", "intrinsic_noise", "total_noise")

    draws: int | None = option("of the bootstrap [up to 100,000]", ge=200, le=1_000_000)

    def for_one_replicate(self) -> Self:
        return self.but(draws=self.draws or 2_000)
