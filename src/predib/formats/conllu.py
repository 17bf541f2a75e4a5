"""CoNLL-U: text with parts of speech and a parse."""

import re

import pandas as pd

from predib.errors import InputError

CONLLU_ROW = re.compile(r"^\d+\t(?:[^\t\n]*\t){8}", re.M)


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
