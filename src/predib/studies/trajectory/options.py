"""The options of a study of this kind, beyond its reader's."""

from typing import Annotated, Literal, Self

from pydantic import Field

from predib.formats.options import Listed, TrackOptions, option
from predib.options import Count
from predib.studies.design.options import Transferring

READING = TrackOptions


class Options(Transferring, TrackOptions):
    compared = ("predictive_information", "gaussian_information", "zeta")

    lags: Annotated[list[Count], Listed, Field(min_length=1, max_length=200)] | None = option(
        "samples from the last past sample to the first future one [1 to 100]"
    )
    window: int = option("samples in the past, and in the future", 1, ge=1, le=256)
    signal: Literal["auto", "position", "displacement"] = option(
        "auto takes displacements of a column that does not return to a mean", "auto"
    )
    windows: Annotated[list[Count], Listed, Field(min_length=1, max_length=50)] | None = option(
        "windows to compare at the first lag [1, 2, 4, 8, 16]"
    )
    bins: int | None = option("also count information with these levels of a column", ge=2, le=1000)

    def for_one_replicate(self) -> Self:
        return self.but(windows=[self.window])
