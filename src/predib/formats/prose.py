"""Words and letters in plain text."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from predib.errors import InputError
from predib.formats.grid import as_path
from predib.formats.text import read_text

# Vowel signs and accents belong to their words, but are no letters to `re`.
MARKS = "".join(c for c in map(chr, range(0x300, 0x3100)) if unicodedata.category(c)[0] == "M")
_LETTERS = rf"[^\W\d_][^\W_]*(?:[{MARKS}]+[^\W_]*)*"
WORD = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*")
_NOT_LETTER = rf"[^\w{MARKS}]"
# What lies between words, unless it is one space, which is most of it and can stay.
UNEVEN_GAP = re.compile(rf"{_NOT_LETTER}(?:(?<! )|{_NOT_LETTER}){_NOT_LETTER}*")
TOKEN = re.compile(rf"{WORD.pattern}|\d+|[.,;:!?]")
GUTENBERG = re.compile(r"^\*\*\* ?(START|END) OF .*PROJECT GUTENBERG.*$", re.M)
CHARACTERS_AT_ONCE = 1_000_000


def read_prose(source: Any) -> str:
    """Return a file's text, less Project Gutenberg's wrapping. A list of strings is its lines."""
    if path := as_path(source):
        text = read_text(path)
    else:
        lines = list(source)
        if isinstance(source, pd.DataFrame) or not all(isinstance(line, str) for line in lines):
            raise InputError("a text is a file, or a list or column of strings with none missing")
        text = "\n".join(lines)
    marks = {mark[1]: mark for mark in GUTENBERG.finditer(text)}
    start = marks["START"].end() if "START" in marks else 0
    return text[start : marks["END"].start() if "END" in marks else None]


def encode(text: str, pattern: re.Pattern, keep_case: bool = False) -> pd.Categorical:
    """Return every match in the text."""
    numbers: dict[str, int] = {}
    parts, start = [np.empty(0, np.intp)], 0
    while start < len(text):  # in pieces, because a list of all the words would be huge
        stop = text.find(" ", start + CHARACTERS_AT_ONCE) + 1 or len(text)
        piece = text[start:stop].replace("’", "'")
        found = pattern.findall(piece if keep_case else piece.casefold())
        parts.append(np.array([numbers.setdefault(word, len(numbers)) for word in found], np.intp))
        start = stop
    return pd.Categorical.from_codes(np.concatenate(parts), pd.Index([*numbers], dtype=object))
