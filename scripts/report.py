"""One self-contained page with the verdicts, the explorer, and a card for every figure."""

import base64
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd
import xarray as xr
import yaml

from predib.netcdf import load
from predib.studies.record import summary
from scripts.page import Card, Page

TEMPLATES = Path(__file__).parent.parent / "workflow/report"
VERDICTS = ("holds", "partly", "depends", "differs")
# Pictures are drawn at 200 dots an inch; this shows their text at about the size of the page's.
SCALE = 0.6


def run(settings: Page, inputs: list[Path], outputs: list[Path]) -> str:
    results = outputs[0].parent
    rows = pd.read_csv(results / "claims.csv", keep_default_na=False).to_dict("records")
    texts = yaml.safe_load((TEMPLATES / "figures.yaml").read_bytes())
    checks = [load(path) for path in inputs if path.name.endswith("_convergence.nc")]
    convergence = pd.concat([check.to_dataframe() for check in checks])

    def shown_as(card: Card) -> dict[str, Any]:
        png = (results / card.picture).read_bytes()
        own = {"title": card.title or card.name, "caption": card.caption}
        text = texts.get(card.name, own)
        notes = [
            f"Convergence, {row.refinement}: {row.measure} moves by at most {row.change:.1g}."
            for row in convergence[convergence.figure == card.name].itertuples()
        ]
        study = load(results / card.data[0]) if card.target in ("studies", "examples") else None
        notes += study.attrs["notes"].split("\n") if study else []
        return dict(card) | {
            "title": heading(card.name, text["title"]),
            "caption": settings.captions.get(card.name, text["caption"]),
            "image": base64.b64encode(png).decode(),
            "width": round(SCALE * int.from_bytes(png[16:20])),
            "parameters": parameters(text, settings.values),
            "notes": notes,
            "table": study and numbers(study),
            "claims": [row for row in rows if row["figure"] == card.name],
        }

    explorer = load(results / "evidence/oscillator_explorer.nc")
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True)
    page = environment.get_template("page.html").render(
        title=settings.title,
        claims=rows,
        verdicts=VERDICTS,
        explorer={name: rounded(each) for name, each in explorer.variables.items()},
        sections=[
            dict(section) | {"cards": [*map(shown_as, section.cards)]}
            for section in settings.sections
            if section.cards
        ],
    )
    return page.lstrip()


def heading(name: str, title: str) -> str:
    return f"Figure {name[3:].lstrip('0')}. {title}" if name.startswith("fig") else title


def parameters(text: dict, config: dict) -> list[tuple[str, str, str]]:
    """Return each key of a figure, its value, and whose value that is."""
    rows = []
    for key in [*text.get("given", {}), *text.get("ours", [])]:
        value, origin = reduce(getitem, key.split("."), config), "ours"
        if (stated := text.get("given", {}).get(key)) is not None:
            origin = (
                "the source's" if value == stated else f"changed; the source has {shown(stated)}"
            )
        rows.append((key.partition(".")[2], shown(value), origin))
    return rows


def shown(value: Any) -> str:
    return ", ".join(v if isinstance(v, str) else f"{v:.4g}" for v in np.atleast_1d(value))


def numbers(study: xr.Dataset) -> str:
    table = summary(study).astype({"lag": "string"}).fillna({"lag": ""})
    return table.to_html(
        index=False, na_rep="", float_format="{:.4g}".format, border=0, max_rows=300
    )


def rounded(variable: xr.Variable) -> list:
    return (variable.round(4) if variable.dtype.kind == "f" else variable).values.tolist()
