"""Templates, and the filters that they use."""

import base64
import re
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup, escape

from predib import __version__
from predib.studies.sentences import number

# Pictures are drawn at 200 dots an inch; this shows their text at about the size of the page's.
SCALE = 0.6


class Picture(NamedTuple):
    base64: str
    width: int
    height: int

    @classmethod
    def read(cls, path: Path) -> Picture:
        png = path.read_bytes()
        width, height = (round(SCALE * int.from_bytes(png[at : at + 4])) for at in (16, 20))
        return cls(base64.b64encode(png).decode(), width, height)


def render(template: Path, **values: Any) -> str:
    """Fill in a template, which may use those in this folder. All text is escaped."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template.parent, Path(__file__).parent]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": number, "with_options": with_options}
    environment.globals["version"] = __version__
    return environment.get_template(template.name).render(values).lstrip()


def with_options(text: str) -> Markup:
    """Set the names of options, which messages put in backticks, as code."""
    return Markup(re.sub(r"`([a-z_]+)`", r"<code>\1</code>", str(escape(text))))
