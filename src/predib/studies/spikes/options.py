"""The options of a study of this kind, beyond its reader's."""

from typing import Annotated, Any, Self

from pydantic import Field

from predib.formats.options import Decimal, Header, Listed, Names, Separator, SpikeOptions, option
from predib.options import Count, Positive
from predib.studies.design.options import Design

READING = SpikeOptions


class Options(Design, SpikeOptions):
    compared = ("past_information", "future_information", "share_of_bound", "internal_information")

    stimulus: Any = option("a table with a time column, or a series of the NWB file [its own]")
    columns: Names | None = option("the stimulus's values [all the others]")
    stimulus_time: str | None = option("the stimulus's times [time, or the first]")
    stimulus_trial: Names | None = option("the stimulus's columns of trials [as `trial`]")
    stimulus_scale: Positive = option("multiplies stimulus times into spike times", 1)
    stimulus_offset: float = option("is then added to them", 0)
    stimulus_sheet: str | None = option("as `sheet`, for the stimulus")
    stimulus_variable: str | None = option("as `variable`")
    stimulus_separator: Separator | None = option("as `separator`")
    stimulus_decimal: Decimal | None = option("as `decimal`")
    stimulus_header: Header | None = option("as `header`")
    bin: Positive | None = option("width of a bin, in spike time [from the stimulus]")
    window: int = option("bins in a word", 1, ge=1, le=1000)
    lags: Annotated[list[int], Listed, Field(min_length=1, max_length=200)] | None = option(
        "bins from a word's end to the stimulus, ahead if above 0 [-15 to 15, and each latency]"
    )
    horizon: Count = option("the lag at which cells are set against the bound", 3)
    lag_times: Annotated[list[float], Listed, Field(min_length=1, max_length=200)] | None = option(
        "in place of `lags`, in spike time"
    )
    horizon_time: Positive | None = option("in place of `horizon`, in spike time")
    zeta: Positive | None = option("take the bound from the paper's oscillator, with this damping")
    relaxation_time: Positive | None = option("and this mass over friction, in spike time")
    sizes: Annotated[list[Annotated[int, Field(ge=1, le=12)]], Listed] = option(
        "of random groups of cells", [1, 2, 3, 5, 7, 10]
    )
    draws: int = option("random groups of each size", 10, ge=0, le=1000)
    trials: Any = option("a table of each trial's start and stop, or none if all time was observed")
    levels: int | None = option("of each stimulus column [8 for one, or 4]", ge=2, le=64)
    groups: dict[str, Names] = option("named sets of cells whose words are joined", {})
    start: float | None = option("first spike time to use")
    stop: float | None = option("last spike time to use")

    def for_one_replicate(self) -> Self:
        return self.but(draws=0)
