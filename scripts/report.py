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

from predib.studies.study import summary
from scripts.common import Settings

VERDICTS = ("holds", "partly", "depends", "differs")
# Pictures are drawn at 200 dots an inch; this shows their text at about the size of the page's.
SCALE = 0.6


def run(
    settings: Settings,
    templates: Path,
    claims: Path,
    oscillator_explorer: xr.Dataset,
    **inputs: Any,
) -> str:
    rows = pd.read_csv(claims, keep_default_na=False).to_dict("records")
    texts = yaml.safe_load((templates / "figures.yaml").read_bytes())
    checks = [inputs[name] for name in inputs if name.endswith("_convergence")]
    convergence = pd.concat([check.to_dataframe() for check in checks])

    def card(item: Settings) -> Settings:
        name = item["name"]
        png, text = inputs[name].read_bytes(), item if "title" in item else texts[name]
        notes = [
            f"Convergence, {row.refinement}: {row.measure} moves by at most {row.change:.1g}."
            for row in convergence[convergence.figure == name].itertuples()
        ]
        study = inputs.get(f"{name}_result")
        notes += study.attrs["notes"].split("\n") if study else []
        return item | {
            "title": heading(name, text["title"]),
            "caption": settings["config"]["report"]["captions"].get(name, text["caption"]),
            "image": base64.b64encode(png).decode(),
            "width": round(SCALE * int.from_bytes(png[16:20])),
            "parameters": parameters(text, settings["config"]),
            "notes": notes,
            "table": study and numbers(study),
            "claims": [row for row in rows if row["figure"] == name],
        }

    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(templates), autoescape=True)
    return (
        environment.get_template("page.html")
        .render(
            title=settings["config"]["report"]["title"],
            claims=rows,
            verdicts=VERDICTS,
            explorer={name: rounded(each) for name, each in oscillator_explorer.variables.items()},
            sections=[
                section | {"cards": [card(item) for item in section["cards"]]}
                for section in settings["sections"]
                if section["cards"]
            ],
        )
        .lstrip()
    )


def heading(name: str, title: str) -> str:
    return f"Figure {name[3:].lstrip('0')}. {title}" if name.startswith("fig") else title


def parameters(text: Settings, config: Settings) -> list[tuple[str, str, str]]:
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
