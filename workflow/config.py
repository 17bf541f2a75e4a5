"""The config: the defaults, the user's overlay on them, and the check of both."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import AfterValidator, field_validator
from snakemake.utils import update_config

from predib.options import Options, Refusal
from predib.studies.options import FILE_OPTIONS, options_of
from workflow.companion_config import CellDecisions, GeneNoise, Language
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
    examples: bool
    title: str
    captions: dict[str, str]

    @field_validator("captions")
    @classmethod
    def _of_known_figures(cls, captions: dict[str, str]) -> dict[str, str]:
        known = _read("workflow/report/figures.yaml") if captions else {}
        for name in captions:
            if name not in known:
                raise Refusal(name, captions[name], f"the figures are {', '.join(known)}")
        return captions


class Config(Options):
    oscillator: Oscillator
    langevin: Langevin
    wright_fisher: WrightFisher
    gene_noise: GeneNoise
    cell_decisions: CellDecisions
    language: Language
    report: Report
    studies: dict[Name, dict[str, Any]]
    sweeps: dict[Name, Sweep]

    @field_validator("studies", "sweeps", mode="before")
    @classmethod
    def _without_dropped(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given or {}
        kept = {name: entry for name, entry in given.items() if entry is not None}
        if len({str(name).casefold() for name in kept}) < len(kept):
            raise ValueError("two names differ only in case, which some disks cannot tell apart")
        return kept


def load(overlay: dict[str, Any], files: Sequence[str | Path] = ()) -> dict[str, Any]:
    """Return the whole config, or stop with one message that lists what is wrong."""
    merged = _read("config/config.yaml")
    update_config(merged, _with_nulls(overlay))
    try:
        for file in files:
            _require_unambiguous(yaml.compose(Path(file).read_bytes(), yaml.CSafeLoader), file)
        config = Config.checked(merged).model_dump(mode="json")
        studies = {
            name: _study(f"studies.{name}", entry) for name, entry in config["studies"].items()
        }
    except ValueError as error:
        raise SystemExit(f"The config is wrong, so nothing was run.\n{error}") from None
    return config | {"studies": studies}


def load_examples() -> dict[str, Any]:
    return _read("config/examples.yaml")


def _read(path: str) -> dict[str, Any]:
    return yaml.load((ROOT / path).read_bytes(), yaml.CSafeLoader)


def _with_nulls(given: Any) -> Any:
    """Read `null`, which `--config` hands over as text."""
    if isinstance(given, dict):
        return {key: _with_nulls(value) for key, value in given.items()}
    return None if given == "null" else given


def _require_unambiguous(node: yaml.Node | None, file: str | Path) -> None:
    """Refuse what YAML changes silently: it keeps a repeated key's last, and reads 010 as 8."""
    if node and node.tag.endswith(":int") and re.fullmatch(r"[-+]?0\d+|.*:.*", node.value):
        place = f"{file}, line {node.start_mark.line + 1}"
        raise ValueError(f"{place}: YAML would read {node.value} as another number; quote it")
    for item in node.value if isinstance(node, yaml.SequenceNode) else ():
        _require_unambiguous(item, file)
    seen = set()
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if key.value in seen:
            place = f"{file}, line {key.start_mark.line + 1}"
            raise ValueError(f"{place}: {key.value} is given twice; put both parts under one")
        seen.add(key.value)
        _require_unambiguous(value, file)


def _study(key: str, entry: dict[str, Any]) -> dict[str, Any]:
    own = {name: entry.pop(name, None) for name in ("kind", "path")}
    own["caption"] = str(entry.pop("caption", ""))
    entry = own | options_of(own["kind"], entry, key).model_dump(mode="json")
    for name in "path", *(name for name in FILE_OPTIONS if entry.get(name) is not None):
        given, entry[name] = entry[name], str(Path(str(entry[name])).expanduser())
        if not Path(entry[name]).exists():
            raise ValueError(
                f"{key}.{name} is {given!r}, but should be a file, from the working folder"
            )
    return entry
