"""Running text, documents and sequences, from files, folders and lists."""

import re
from typing import Any

import numpy as np
import pandas as pd

from predib.errors import TooLittleDataError
from predib.formats import arrays, conllu, fasta, prose
from predib.formats.cells import NUMBER
from predib.formats.counts import read_matrix, require_labels, table_or_sparse
from predib.formats.grid import as_path
from predib.formats.options import DocumentOptions, SymbolOptions, TableOptions
from predib.formats.table import Table, open_table
from predib.formats.text import read_text
from predib.recordings.counts import count_pairs
from predib.recordings.language import Documents, Symbols, Words
from predib.recordings.recording import Account

TABLE_NAME = re.compile(r"\.(csv|tsv|xlsx)(\.gz)?$", re.IGNORECASE)
ITEM = re.compile(r"[^\s,;]+")
MOST_STATES = 100


def read_words(source: Any, **options: Any) -> Words:
    """Read running text: plain, or CoNLL-U with its tags and parse.

    Parameters
    ----------
    source : a file, or a list of lines.
    **options : those of any table.

    Returns
    -------
    `Words`. Print it to see what was read, dropped and guessed.

    Examples
    --------
    >>> predib.read_words(["Call me Ishmael."]).vocabulary
    array(['call', 'me', 'ishmael', '.'], dtype=object)
    """
    TableOptions.checked(options)
    text, name = prose.read_prose(source), path.name if (path := as_path(source)) else "the text"
    if not conllu.is_conllu(text):
        words = prose.encode(text, prose.TOKEN)
        return Words(words, account=Account(len(words), "words", name))
    parsed = conllu.read_conllu(text, name)
    parse = (
        {} if (parsed.tag == "_").all() else {key: parsed[key] for key in ("tag", "lemma", "head")}
    )
    return Words(parsed.form, parsed.sentence, **parse, account=Account(len(parsed), "words", name))


def read_documents(source: Any, **options: Any) -> Documents:
    """Read documents as counts of their words.

    Parameters
    ----------
    source : a folder of texts, whose subfolders are known groups; a table with a column of text; or
        a count matrix.
    **options : `text`, `group` and `labels`; `row_names` and `totals`; and those of any table.

    Returns
    -------
    `Documents`. Print it to see what was read, dropped and guessed.

    Examples
    --------
    >>> predib.read_documents(pd.DataFrame({"text": ["a whale", "a ship"]})).words
    array(['a', 'whale', 'ship'], dtype='<U5')
    """
    checked, groups = DocumentOptions.checked(options), None
    if (folder := as_path(source)) and folder.is_dir():
        paths = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
        paths = [path for path in paths if not any(part.startswith(".") for part in path.parts)]
        counts, words = _count_words([prose.read_prose(folder / path) for path in paths])
        names, account = (
            [path.as_posix() for path in paths],
            Account(len(paths), source=folder.name),
        )
        if len({path.parts[0] for path in paths if path.parent.name}) > 1:
            groups = [path.parts[0] if path.parent.name else "" for path in paths]
    elif isinstance(table := table_or_sparse(source, checked), Table) and (
        column := table.find(checked.text, "text", "body", "document", "abstract")
    ):
        group = table.find(checked.group, "group", "label", "category")
        table.guess(checked, text=column, group=group)
        frame = (
            table.read(labels=[column, group], keep_gaps=len(table.columns) > 1)
            .astype(object)
            .fillna("")
        )
        (counts, words), names = _count_words(frame[column].tolist()), None
        groups, account = frame[group] if group else None, table.account(len(frame))
    else:
        counts, names, words, account = read_matrix(table, checked)
    if checked.labels is not None:
        path = as_path(checked.labels)
        groups = read_text(path).strip().split("\n") if path else checked.labels
    account.noun = "documents"
    return Documents(counts, names, words, groups, account=account)


def _count_words(texts: list[str]) -> tuple[Any, np.ndarray]:
    found = [prose.WORD.findall(text.casefold()) for text in texts]
    tokens, words = pd.factorize(np.array([word for each in found for word in each], dtype=object))
    if not len(tokens):
        raise TooLittleDataError("too little data: the documents hold no words")
    counts = count_pairs(np.repeat(np.arange(len(found)), [*map(len, found)]), tokens)
    counts.resize(len(found), len(words))
    return counts, words


def read_symbols(source: Any, **options: Any) -> Symbols:
    """Read a sequence of letters, words, bases or states.

    Parameters
    ----------
    source : a text, FASTA, a table, an array or a list.
    **options : `symbols` for a text; `column` for a table; and those of any table.

    Returns
    -------
    `Symbols`. Print it to see what was read, dropped and guessed.

    Examples
    --------
    >>> predib.read_symbols(["walk", "rest", "walk"]).symbols
    array([0, 1, 0])
    """
    checked, path = SymbolOptions.checked(options), as_path(source)
    if (
        checked.column
        or not path
        or TABLE_NAME.search(path.name)
        or path.suffix.lower() in arrays.ENDINGS
    ):
        table = open_table(source, checked)
        others = table.named_columns
        column = table.require("column", checked.column, *others[: len(others) == 1])
        table.guess(checked, column=column)
        labels = table.read(labels=[column], keep_gaps=True)[column]
        require_labels(table, labels)
        return Symbols(labels, account=table.account(len(labels), "symbols"))
    symbols, kind = _symbols_of(prose.read_prose(path), checked.symbols)
    return Symbols(
        symbols,
        account=Account(
            len(symbols), "symbols", path.name, guesses={} if checked.symbols else {"symbols": kind}
        ),
    )


def _symbols_of(text: str, kind: str | None) -> tuple[pd.Categorical, str]:
    if kind in (None, "letters") and fasta.is_fasta(text):
        return fasta.read_fasta(text)
    kind = kind or ("items" if _is_a_list(text) else "letters")
    if kind in ("items", "words"):
        return prose.encode(text, ITEM if kind == "items" else prose.WORD, kind == "items"), kind
    if kind == "letters":
        # A file of one unbroken string, such as DNA, has line ends but no words to keep apart.
        is_unbroken = " " not in text.strip()
        text = prose.UNEVEN_GAP.sub(" ", text.casefold().replace("_", " ")).strip()
        text = text.replace(" ", "") if is_unbroken else text
    codes, used = pd.factorize(np.frombuffer(text.encode("utf-32-le"), np.uint32))
    return pd.Categorical.from_codes(codes, [*map(chr, used)]), kind


def _is_a_list(text: str) -> bool:
    """Say whether a text lists states or numbers, where prose or DNA would seldom repeat."""
    items = ITEM.findall(text[:100_000])
    numbers = sum(len(item) < 30 and bool(NUMBER.fullmatch(item)) for item in items)
    return numbers > 0.9 * len(items) or len(set(items)) <= min(len(items) / 10, MOST_STATES)
