"""The plain text of claims.csv, in the symbols that the sources print."""

import re

from markupsafe import Markup, escape

from predib.studies.sentences import number

SYMBOLS = {
    "alpha": "α",
    "beta": "β",
    "zeta": "ζ",
    "n_mu": "Nμ",
    "n_s": "Ns",
    "i_past": "I(past; code)",
    "i_future": "I(code; future)",
}


def typeset(text: str) -> Markup:
    text = re.sub(r"\w+", lambda word: SYMBOLS.get(word[0], word[0]), str(escape(text)))
    text = re.sub(r"\b[\d.]+e[-+]?\d+\b", lambda digits: number(float(digits[0])), text)
    text = re.sub(r"\^(?:\(([^)]*)\)|(-?\w+))", r"<sup>\1\2</sup>", text)
    return Markup(text.replace("report.examples", "<code>report.examples</code>"))
