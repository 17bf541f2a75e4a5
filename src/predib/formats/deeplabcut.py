"""DeepLabCut's tables, whose columns are named by network, animal, body part and coordinate."""

import pickletools
from contextlib import suppress
from pathlib import Path

import pandas as pd

from predib.errors import InputError
from predib.formats.extras import library, only_one, opening
from predib.formats.table import Table

IMPORTS = ("GLOBAL", "STACK_GLOBAL", "INST", "EXT1", "EXT2", "EXT4")


def read_hdf(path: Path, variable: str | None) -> pd.DataFrame:
    """Return a table that pandas stored, as DeepLabCut and trackpy have it do."""
    with opening(path, "HDF5 table"):
        _require_plain_data(path)
        with pd.HDFStore(path, "r") as store:
            return store[only_one(path, "variable", [key.lstrip("/") for key in store], variable)]


def _require_plain_data(path: Path) -> None:
    """Refuse pickles that call anything: pandas loads a table's attributes, and would run them."""
    with library("tables", "poses", path).open_file(path, allow_pickle=False) as file:
        for node in file.walk_nodes():
            texts = {name: node._v_attrs[name] for name in node._v_attrs._f_list("all")}
            if texts.get("PSEUDOATOM") == "object" or any(map(_calls_code, texts.values())):
                raise InputError(f"{path.name} holds Python objects, which could run; use its CSV")


def _calls_code(text: object) -> bool:
    if not isinstance(text, bytes) or not text.endswith(b"."):
        return False
    with suppress(ValueError):  # where it stops being a pickle, loading would stop too
        return any(step.name in IMPORTS for step, _, _ in pickletools.genops(bytes(text)))
    return False


def is_deeplabcut(table: Table) -> bool:
    return len(table.header_rows) > 1 and table.header_rows[0][0].casefold() == "scorer"


def flatten(table: Table) -> Table:
    """Return columns such as `snout x`, with a row for each frame of each animal."""
    levels = {row[0].casefold(): row[1:] for row in table.header_rows}
    if not {"bodyparts", "coords"} <= levels.keys():
        raise table.error("a DeepLabCut table has header rows named bodyparts and coords")
    names = [
        f"{part} {coordinate}"
        for part, coordinate in zip(levels["bodyparts"], levels["coords"], strict=True)
    ]
    if "individuals" not in levels:
        table.columns = ["frame", *names]
        return table
    animals = levels["individuals"]
    table.columns = [
        "frame",
        *(f"{animal}: {name}" for animal, name in zip(animals, names, strict=True)),
    ]
    # "single" holds landmarks that belong to no animal.
    parts = []
    for animal in sorted(dict.fromkeys(animals), key=lambda animal: animal == "single"):
        own = [name for name, owner in zip(names, animals, strict=True) if owner == animal]
        part = table.read(["frame", *(f"{animal}: {name}" for name in own)])
        parts.append(part.set_axis(["frame", *own], axis=1).assign(individual=animal))
    stacked = Table(pd.concat(parts, ignore_index=True), name=table.name)
    stacked.guesses = table.guesses
    return stacked
