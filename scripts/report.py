"""One self-contained page: what came out, every claim, a card for each figure, and the explorer."""

from functools import reduce
from inspect import signature
from operator import getitem
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
import yaml

from predib.netcdf import load
from predib.pages.rendering import Picture, render
from predib.pages.study import told
from predib.studies.sentences import number
from scripts.page import Card, Page
from scripts.typeset import typeset

TEMPLATES = Path(__file__).parent.parent / "workflow/report"
FIGURES, NAMES, SOURCES = (
    yaml.safe_load((TEMPLATES / f"{name}.yaml").read_bytes())
    for name in ("figures", "parameters", "sources")
)


def run(settings: Page, inputs: list[Path], outputs: list[Path]) -> str:
    results = outputs[0].parent
    checks = [load(path) for path in inputs if path.name.endswith("_convergence.nc")]
    convergence = pd.concat([check.to_dataframe() for check in checks])
    cards = {
        card.name: shown_card(card, results, settings, convergence)
        for section in settings.sections
        for card in section.cards
    }
    claims = pd.read_csv(results / "claims.csv", keep_default_na=False)
    claims["plot"] = claims.id.map(studies_behind(cards)).fillna(claims.figure)
    numbers = claims.place[claims.source.str.startswith("Sachdeva")].str.extract(r"Figs? (S?\d+)")
    claims["about"] = "fig" + numbers[0].str.zfill(2)
    explorer = load(results / "evidence/oscillator_explorer.nc")
    return render(
        TEMPLATES / "report.html",
        title=settings.title,
        sections=[section for section in settings.sections if section.cards],
        cards=cards,
        claims=claims.to_dict("records"),
        explorer={name: rounded(each) for name, each in explorer.variables.items()},
        typeset=typeset,
        **SOURCES,
    )


def shown_card(card: Card, results: Path, page: Page, convergence: pd.DataFrame) -> dict[str, Any]:
    text = FIGURES.get(card.name, {"title": card.title or card.name, "caption": card.caption})
    numbered = f"Figure {card.name[3:].lstrip('0')}. " if card.name.startswith("fig") else ""
    is_study = card.target in ("studies", "examples")
    return dict(card) | {
        "title": numbered + text["title"],
        "caption": page.captions.get(card.name, text["caption"]),
        "image": Picture.read(results / card.picture),
        "parameters": parameters(text, page.values),
        "checks": convergence[convergence.figure == card.name].to_dict("records"),
        "study": told(load(results / card.data[0])) if is_study else None,
    }


def studies_behind(cards: dict[str, dict]) -> dict[str, str]:
    """Return the card of the study that each claim on data rests on."""
    if not (
        studies := {card["title"]: name for name, card in cards.items() if card["is_evidence"]}
    ):
        return {}
    from scripts.verdicts import CLAIMS  # slow to import

    return {
        claim.id: studies[name]
        for claim in CLAIMS
        for name in signature(claim.check).parameters
        if name in studies
    }


def parameters(text: dict, config: dict) -> list[dict[str, str]]:
    """Return each setting of a figure, and whether its value is given, ours, or changed."""
    rows, given = [], text.get("given", {})
    for key in [*given, *text.get("ours", [])]:
        value = reduce(getitem, key.split("."), config)
        origin = "ours" if key not in given else "given" if value == given[key] else "changed"
        rows.append(
            {
                "key": key,
                "name": NAMES.get(key.rpartition(".")[2], key),
                "value": listed(value),
                "origin": origin,
                "given": listed(given.get(key, "")),
            }
        )
    return rows


def listed(value: Any) -> str:
    return ", ".join(v if isinstance(v, str) else number(v, 4) for v in np.atleast_1d(value))


def rounded(variable: xr.Variable) -> list:
    return (variable.round(4) if variable.dtype.kind == "f" else variable).values.tolist()
