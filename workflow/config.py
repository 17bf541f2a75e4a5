"""The config: the defaults, the user's overlay on them, and the check of both."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import AfterValidator, field_validator
from snakemake.utils import update_config

from predib.errors import InputError
from predib.options import Options, Refusal
from scripts.cell_decisions.settings import Settings as CellDecisions
from scripts.compromise.settings import Settings as Compromise
from scripts.gene_noise.settings import Settings as GeneNoise
from scripts.langevin.settings import Settings as Langevin
from scripts.language.settings import Settings as Language
from scripts.oscillator.settings import Settings as Oscillator
from scripts.studies.settings import Download, Study
from scripts.sweeps.settings import Sweep
from scripts.wright_fisher.settings import Settings as WrightFisher
from workflow.receipts import ROOT


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w([\w .,+()-]{0,78}[\w)])?", name):
        raise InputError(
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
    compromise: Compromise
    langevin: Langevin
    wright_fisher: WrightFisher
    gene_noise: GeneNoise
    cell_decisions: CellDecisions
    language: Language
    report: Report
    studies: dict[Name, Study]
    sweeps: dict[Name, Sweep]

    @field_validator("studies", "sweeps", mode="before")
    @classmethod
    def _without_dropped(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given or {}
        kept = {name: entry for name, entry in given.items() if entry is not None}
        if len({str(name).casefold() for name in kept}) < len(kept):
            raise InputError("two names differ only in case, which some disks cannot tell apart")
        return kept


class Examples(Options):
    files: dict[str, Download]
    studies: dict[str, Study]


def load(overlay: dict[str, Any], files: Sequence[str | Path] = ()) -> Config:
    """Return the whole config, or stop with one message that lists what is wrong."""
    merged = _read("config/config.yaml")
    update_config(merged, _with_nulls(overlay))
    try:
        for file in files:
            _require_unambiguous(yaml.compose(Path(file).read_bytes(), yaml.CSafeLoader), file)
        config = Config.checked(merged)
        for name, study in config.studies.items():
            _ = study.entries  # reads any sample sheet, whose faults are the config's
            for key, path in study.files.items():
                if not Path(path).exists() and not (key == "path" and study.entries):
                    raise InputError(
                        f"studies.{name}.{key} is {path!r}, but should be a file, "
                        "from the working folder"
                    )
    except InputError as error:
        raise SystemExit(f"The config is wrong, so nothing was run.\n{error}") from None
    return config


def load_examples() -> Examples:
    return Examples.checked(_read("config/examples.yaml"))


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
        raise InputError(f"{place}: YAML would read {node.value} as another number; quote it")
    for item in node.value if isinstance(node, yaml.SequenceNode) else ():
        _require_unambiguous(item, file)
    seen = set()
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if key.value in seen:
            place = f"{file}, line {key.start_mark.line + 1}"
            raise InputError(f"{place}: {key.value} is given twice; put both parts under one")
        seen.add(key.value)
        _require_unambiguous(value, file)
