"""The options of each kind of study. The config, the command and the library all use these."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from predib.errors import InputError
from predib.options import Count, Options, Positive

# One value stands for a list of one.
Listed = BeforeValidator(
    lambda given: given if hasattr(given, "__len__") and not isinstance(given, str) else [given]
)


def _label(given: Any) -> Any:
    if isinstance(given, float) and not given.is_integer():
        raise InputError("should be in quotes: as numbers, 1.10 and 1.1 are one label")
    return given


Names = Annotated[list[Annotated[str, BeforeValidator(_label)]], Listed, Field(min_length=1)]
Pair = Annotated[list[str], Field(min_length=2, max_length=2)]
Clusters = Annotated[int, Field(ge=1, le=200)]


class Study(Options):
    sheet: str | None = Field(None, description="the sheet of a workbook that has several")
    seed: int = Field(0, ge=0, description="for resampling")


class Trajectory(Study):
    columns: Names | None = Field(
        None, description="the signal, or DeepLabCut body parts [x, y, z]"
    )
    time: str | None = Field(None, description="column of frames or times [frame, time or t]")
    track: str | None = Field(
        None, description="column that tells tracks apart [track or particle]"
    )
    lags: Annotated[list[Count], Listed, Field(min_length=1, max_length=200)] | None = Field(
        None, description="samples from the last past sample to the first future one [1 to 100]"
    )
    window: int = Field(1, ge=1, le=256, description="samples in the past, and in the future")
    confidence: float = Field(0.9, ge=0, le=1, description="least likelihood of a DeepLabCut frame")
    signal: Literal["auto", "position", "displacement"] = Field(
        "auto", description="auto takes displacements of a signal that does not return to a mean"
    )
    bins: int | None = Field(
        None, ge=2, le=1000, description="force a binned estimate with these levels"
    )


class Spikes(Study):
    stimulus: Any = Field(description="the stimulus: a table with a time column")
    time: str | None = Field(None, description="column of spike times [time, or the only one]")
    unit: str | None = Field(None, description="column that names the cell [unit, cell or neuron]")
    stimulus_time: str | None = Field(None, description="the stimulus's times [time, or the first]")
    columns: Names | None = Field(None, description="the stimulus's values [all the others]")
    stimulus_scale: Positive = Field(1, description="multiplies stimulus times into spike times")
    stimulus_offset: float = Field(0, description="is then added to them")
    bin: Positive | None = Field(
        None, description="width of a bin, in spike time [from the stimulus]"
    )
    window: int = Field(1, ge=1, le=1000, description="bins in a word")
    lags: Annotated[list[int], Listed, Field(min_length=1, max_length=200)] | None = Field(
        None,
        description="bins from a word's end to the stimulus; above 0 is the future [-15 to 15]",
    )
    horizon: Count = Field(3, description="the lag at which cells are set against the bound")
    levels: int | None = Field(
        None, ge=2, le=64, description="of each stimulus column [8 for one, or 4]"
    )
    groups: dict[str, Names] = Field({}, description="named sets of cells whose words are joined")
    start: float | None = Field(None, description="first spike time to use")
    stop: float | None = Field(None, description="last spike time to use")


class Alleles(Study):
    locus: Names | None = Field(
        None, description="columns that name a locus [locus, chromosome, position]"
    )
    replicate: str | None = Field(None, description="column of populations [replicate]")
    generation: str | None = Field(None, description="column of generations [generation]")
    count: str | None = Field(None, description="column of reads with the allele [count]")
    depth: str | None = Field(None, description="column of all reads [depth]")
    ploidy: int = Field(1, ge=1, le=2, description="1 reports haploid individuals, 2 diploid")
    pool: int | None = Field(None, ge=2, description="individuals in each sequenced pool, if few")
    clusters: Clusters = Field(3, description="frequency classes to remember")


class Counts(Study):
    row_names: bool | None = Field(
        None, description="whether a count matrix's first column is labels"
    )


class Table(Counts):
    columns: Pair | None = Field(None, description="past and future labels [a count matrix]")
    count: str | None = Field(None, description="how often each row's pair occurred [count]")
    clusters: Clusters = Field(4, description="groups to sort the past's labels into")


class TwoReporter(Study):
    columns: Pair | None = Field(
        None, description="the two reporters of a wide table [a long table]"
    )
    group: str | None = Field(None, description="column of strains or conditions [strain or group]")
    reporter: str | None = Field(
        None, description="a long table's reporter names [reporter, fluorophore]"
    )
    intensity: str | None = Field(None, description="a long table's values [intensity]")
    cell: str | None = Field(None, description="a long table's cell ids [cell, or else row order]")
    draws: int | None = Field(
        None, ge=200, le=1_000_000, description="of the bootstrap [up to 100,000]"
    )


class Text(Study):
    clusters: Clusters = Field(16, description="groups of words")
    vocabulary: int = Field(1000, ge=2, le=20_000, description="the commonest words to cluster")


class Documents(Counts):
    text: str | None = Field(None, description="a table's column of text [text, or a count matrix]")
    group: str | None = Field(None, description="a table's column of known groups, to compare with")
    labels: Any = Field(None, description="or a file of known groups, one line to a document")
    clusters: Clusters | None = Field(
        None, description="groups of documents [as many as known, or 10]"
    )
    vocabulary: int = Field(
        10_000, ge=2, le=100_000, description="the most widespread words to keep"
    )
    weights: Literal["equal", "length"] = Field(
        "equal", description="how much each document counts"
    )


class Sequence(Study):
    symbols: Literal["letters", "characters", "words", "items"] | None = Field(
        None, description="of a text [letters, or the items of a list of states]"
    )
    column: str | None = Field(None, description="a table's column of labels [the only one]")
    longest: int = Field(64, ge=1, le=4096, description="the longest block to try")


KINDS: dict[str, type[Study]] = {
    "trajectory": Trajectory,
    "spikes": Spikes,
    "alleles": Alleles,
    "table": Table,
    "two_reporter": TwoReporter,
    "text": Text,
    "documents": Documents,
    "sequence": Sequence,
}
FILE_OPTIONS = ("stimulus", "labels")


def options_of(kind: Any, given: dict[str, Any], prefix: str = "") -> Study:
    if not isinstance(kind, str) or kind not in KINDS:
        name = f"{prefix}.kind".lstrip(".")
        raise InputError(f"{name} is {kind!r}, but should be one of {', '.join(KINDS)}")
    return KINDS[kind].checked(given, prefix)
