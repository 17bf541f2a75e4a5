"""Words, from plain text and from CoNLL-U."""

import re
import unicodedata
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from predib.errors import InputError
from predib.information import Indices
from predib.reading.text import read_text

# Vowel signs and accents belong to their words, but are no letters to `re`.
MARKS = "".join(c for c in map(chr, range(0x300, 0x3100)) if unicodedata.category(c)[0] == "M")
_LETTERS = rf"[^\W\d_][^\W_]*(?:[{MARKS}]+[^\W_]*)*"
WORD = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*")
NOT_LETTERS = re.compile(rf"(?:[^\w{MARKS}]|_)+")
TOKEN = re.compile(rf"{WORD.pattern}|\d+|[.,;:!?]")
CONLLU_ROW = re.compile(r"^\d+\t(?:[^\t\n]*\t){8}", re.M)
GUTENBERG = re.compile(r"^\*\*\* ?(START|END) OF .*PROJECT GUTENBERG.*$", re.M)
CHARACTERS_AT_ONCE = 1_000_000


def read_prose(source: Any) -> str:
    """Return a file's text, less Project Gutenberg's wrapping. A list of strings is its lines."""
    if isinstance(source, str | Path):
        text = read_text(Path(source))
    else:
        lines = list(source)
        if isinstance(source, pd.DataFrame) or not all(isinstance(line, str) for line in lines):
            raise InputError("a text is a file, or a list or column of strings with none missing")
        text = "\n".join(lines)
    marks = {mark[1]: mark for mark in GUTENBERG.finditer(text)}
    start = marks["START"].end() if "START" in marks else 0
    return text[start : marks["END"].start() if "END" in marks else None]


def encode(text: str, pattern: re.Pattern, keep_case: bool = False) -> tuple[Indices, np.ndarray]:
    """Return the number of each match, and what the numbers stand for."""
    numbers: dict[str, int] = {}
    parts, start = [np.empty(0, np.intp)], 0
    while start < len(text):  # in pieces, because a list of all the words would be huge
        stop = text.find(" ", start + CHARACTERS_AT_ONCE) + 1 or len(text)
        piece = text[start:stop].replace("’", "'")
        found = pattern.findall(piece if keep_case else piece.casefold())
        parts.append(np.array([numbers.setdefault(word, len(numbers)) for word in found], np.intp))
        start = stop
    return np.concatenate(parts), np.array([*numbers], dtype=object)


def is_conllu(text: str) -> bool:
    return bool(CONLLU_ROW.search(text[:100_000]))


def read_conllu(text: str, name: str) -> pd.DataFrame:
    """Return each word's `sentence`, `form`, `lemma` and `tag`, and the row of its `head` or -1."""
    rows: list[tuple] = []
    sentence = first = 0
    for number, line in enumerate(text.split("\n"), 1):
        fields = line.split("\t")
        if not line.strip() or line.startswith("#") or re.fullmatch(r"\d+[-.]\d+", fields[0]):
            continue  # ranges such as 1-2, and empty nodes such as 8.1, are no words
        if len(fields) < 10 or not fields[0].isdigit():
            raise InputError(
                f"{name}, line {number}: a CoNLL-U row has a number and 9 more fields, between tabs"
            )
        if fields[0] == "1":
            sentence, first = sentence + 1, len(rows)
        head = first + int(fields[6]) - 1 if fields[6].isdigit() and fields[6] != "0" else -1
        form, lemma = fields[1].casefold(), fields[2].casefold()
        rows.append((sentence, form, form if lemma == "_" else lemma, fields[3], head))
    words = pd.DataFrame(rows, columns=["sentence", "form", "lemma", "tag", "head"])
    return words.assign(head=words["head"].where(words["head"] < len(words), -1))
