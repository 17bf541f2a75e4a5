"""The options of each reader. One that is left out is guessed; "none" says that there is none."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from predib.errors import InputError
from predib.options import Options, Positive

# One value stands for a list of one.
Listed = BeforeValidator(
    lambda given: given if hasattr(given, "__len__") and not isinstance(given, str) else [given]
)
# Options that may name a file, whose contents then count as an input.
FILE_OPTIONS = ("stimulus", "labels", "samples", "trials")
PHY_FILES = (
    *("params.py", "spike_times.npy", "spike_clusters.npy", "spike_templates.npy"),
    *("cluster_group.tsv", "cluster_groups.csv", "cluster_info.tsv", "cluster_KSLabel.tsv"),
)


def files_read(path: Path) -> list[Path]:
    """Return what a reader takes from a path: of a Phy folder, not its hours of raw signal."""
    return [path / name for name in PHY_FILES] if (path / "params.py").is_file() else [path]


def _label(given: Any) -> Any:
    if isinstance(given, float) and not given.is_integer():
        raise InputError("should be in quotes: as numbers, 1.10 and 1.1 are one label")
    return given


Names = Annotated[list[Annotated[str, BeforeValidator(_label)]], Listed, Field(min_length=1)]
Pair = Annotated[list[str], Field(min_length=2, max_length=2)]
Separator = Literal[",", ";", "\t", "|", " ", "tab", "space"]
Decimal = Literal[".", ","]
Header = Annotated[int, Field(ge=0)]


def option(description: str, default: Any = None, **limits: Any) -> Any:
    return Field(default, description=description, **limits)


class TableOptions(Options):
    sheet: str | None = option("the sheet of a workbook that has several")
    variable: str | None = option("the array of a .mat, .npz or .h5 file that has several")
    separator: Separator | None = option("between the fields of a text table")
    decimal: Decimal | None = option("the decimal mark")
    header: Header | None = option("the line that names the columns, or 0 if none does")
    transpose: bool | None = option("whether an array's rows are what should be its columns")


class TrackOptions(TableOptions):
    columns: Names | None = option("the signal, or body parts [x, y, z]")
    time: str | None = option("column of frames or times [frame, time or t]")
    track: Names | None = option("columns that tell tracks apart [track, particle, movie, ...]")
    score: Names | None = option("columns of the tracker's confidence [likelihood, score, ...]")
    confidence: float | None = option(
        "least score [0.9 for a likelihood, else from the scores]", ge=0
    )
    missing: Annotated[list[float | Literal["none"]], Listed] | None = option(
        "values written for lost points [any that stand apart]"
    )


class StimulusOptions(TableOptions):
    time: str | None = option("the stimulus's times [time, or the first]")
    columns: Names | None = option("the stimulus's values [all the others]")
    trial: Names | None = option("columns of trials or recordings [trial, session, ...]")
    series: str | None = option("the series of an NWB file [its only stimulus or position]")
    scale: Positive = option("multiplies stimulus times into spike times", 1)
    offset: float = option("is then added to them", 0)


class SpikeOptions(TableOptions):
    time: str | None = option("column of spike times [time, or the only one]")
    unit: Names | None = option("columns that name the cell [unit, cell, neuron, channel, ...]")
    trial: Names | None = option("columns of trials or recordings [trial, session, ...]")
    series: str | None = option(
        "the stimulus series of an NWB file [its only stimulus or position]"
    )


class AlleleOptions(TableOptions):
    locus: Names | None = option("columns that name a locus [locus, chromosome, position]")
    replicate: Names | None = option("columns that name a population [replicate]")
    generation: str | None = option(
        "column of generations, dates, or labels such as F15 [generation]"
    )
    count: str | None = option("column of reads with the allele [count]")
    frequency: str | None = option("or column of its frequency [frequency]")
    depth: str | None = option("column of all reads [depth]")
    lineage: str | None = option("column of competing lineages [lineage, variant, clade]")
    samples: Any = option("a sheet of sample, generation and replicate, or labels such as F15_R1")


class MatrixOptions(TableOptions):
    row_names: bool | None = option("whether a count matrix's first column is labels")
    totals: bool | None = option("whether a last row or column that sums the others is a total")


class CountOptions(MatrixOptions):
    columns: Pair | None = option("past and future labels [a count matrix]")
    count: str | None = option("how often each row's pair occurred [count]")


class ReporterOptions(TableOptions):
    columns: Pair | None = option("the two reporters of a wide table [a long table]")
    group: Names | None = option("columns of strains or conditions [strain or group]")
    reporter: str | None = option("a long table's reporter names [reporter, fluorophore]")
    intensity: str | None = option("a long table's values [intensity]")
    cell: Names | None = option("columns that name a cell [cell, or else row order]")


class DocumentOptions(MatrixOptions):
    text: str | None = option("a table's column of text [text, or a count matrix]")
    group: str | None = option("a table's column of known groups, to compare with")
    labels: Any = option("or a file of known groups, one line to a document")


class SymbolOptions(TableOptions):
    symbols: Literal["letters", "characters", "words", "items"] | None = option(
        "of a text [letters, or the items of a list of states]"
    )
    column: str | None = option("a table's column of labels [the only one]")
