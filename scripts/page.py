"""What the report is made of. workflow/rules/report.smk fills it in."""

from typing import Any

from predib.options import Options


class Card(Options):
    name: str
    picture: str  # like `data`, a path under results/
    data: list[str]
    target: str  # that rebuilds it
    title: str | None = None  # a figure's title and caption are in figures.yaml
    caption: str = ""
    is_evidence: bool = False  # a study that claims rest on


class Section(Options):
    id: str
    short: str
    title: str
    cards: list[Card]


class Page(Options):
    title: str
    captions: dict[str, str]
    values: dict[str, Any]  # of the config, to show beside the figures
    sections: list[Section]


class Judged(Options):
    """The studies that claims rest on. As a setting, a change to them is never missed."""

    studies: list[str]
