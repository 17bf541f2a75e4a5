"""The kinds of study. These and their options load without NumPy, to check a config fast."""

from importlib import import_module
from types import ModuleType
from typing import Annotated, Any, Literal

from pydantic import Field

from predib.errors import InputError
from predib.options import Options

# Each kind's folder, and the public function that reads its recording.
KINDS = {
    "trajectory": "read_tracks",
    "spikes": "read_spikes",
    "alleles": "read_alleles",
    "table": "read_counts",
    "two_reporter": "read_reporters",
    "text": "read_words",
    "documents": "read_documents",
    "sequence": "read_symbols",
}
Clusters = Annotated[int, Field(ge=1, le=200)]


class Study(Options):
    """A kind's options are these, its own, and those of its reader."""

    seed: int = Field(0, ge=0, description="for resampling")


def options_class(kind: Any) -> type[Study]:
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"kind is {kind!r}, but should be one of {', '.join(KINDS)}")
    return import_module(f"predib.studies.{kind}.options").Options


def presenter(result: Any, form: Literal["figure", "prose"]) -> ModuleType:
    """Return the module that draws a study's result, or that puts it in words."""
    folder = "design" if "condition" in result.coords else result.attrs["kind"]
    return import_module(f"predib.studies.{folder}.{form}")
