"""The config: the defaults, the user's overlay on them, and the check of both."""

import re
from typing import Annotated, Any

import yaml
from pydantic import AfterValidator, field_validator
from snakemake.utils import update_config

from predib.options import Options
from workflow.paper_config import Langevin, Oscillator, WrightFisher
from workflow.sources import ROOT
from workflow.sweep_config import Sweep


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w([\w .,+()-]{0,78}[\w)])?", name):
        raise ValueError(
            "a name becomes a file name: use letters, digits, spaces and _ . , + - ( )"
        )
    return name


Name = Annotated[str, AfterValidator(_file_name)]


class Report(Options):
    title: str
    captions: dict[str, str]


class Config(Options):
    oscillator: Oscillator
    langevin: Langevin
    wright_fisher: WrightFisher
    report: Report
    sweeps: dict[Name, Sweep]

    @field_validator("sweeps", mode="before")
    @classmethod
    def _without_dropped(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given or {}
        kept = {name: entry for name, entry in given.items() if entry is not None}
        if len({str(name).casefold() for name in kept}) < len(kept):
            raise ValueError("two names differ only in case, which some disks cannot tell apart")
        return kept


def load(overlay: dict[str, Any]) -> dict[str, Any]:
    """Return the whole config, or stop with one message that lists what is wrong."""
    merged = yaml.load((ROOT / "config/config.yaml").read_bytes(), yaml.CSafeLoader)
    update_config(merged, overlay)
    try:
        return Config.checked(merged).model_dump(mode="json")
    except ValueError as error:
        raise SystemExit(f"The config is wrong, so nothing was run.\n{error}") from None
