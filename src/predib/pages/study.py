"""What a page says about a study."""

import json
from pathlib import Path
from typing import Any

import xarray as xr

from predib import __version__
from predib.pages.rendering import Picture, render
from predib.studies.kinds import presenter
from predib.studies.record import summary

ROWS_SHOWN = 300


def study_page(result: xr.Dataset, name: str, figure: Path) -> str:
    template = Path(__file__).with_name("study.html")
    return render(template, title=name, study=told(result), picture=Picture.read(figure))


def told(result: xr.Dataset) -> dict[str, Any]:
    """Return a study's answer, methods, notes and numbers, for the macros in parts.html."""
    prose, table = presenter(result, "prose"), summary(result)
    tally, *notes = result.attrs["notes"].split("\n")
    guesses = json.loads(result.attrs["guesses"])
    software = f"The analysis used predib {__version__}, after Sachdeva et al. (2021)."
    return {
        "kind": result.attrs["kind"].replace("_", "-"),
        "answer": " ".join(prose.answer(result)),
        "methods": f"{prose.methods(result)} {software}",
        "tally": tally,
        "notes": notes[bool(guesses) :],  # the first repeats the guesses
        "guesses": guesses,
        "inputs": json.loads(result.attrs["inputs"]),
        "rows": table[:ROWS_SHOWN].astype({"lag": float}).to_dict("records"),
        "row_count": len(table),
    }
