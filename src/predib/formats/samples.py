"""The generation and replicate of each sequenced sample, from its label or from a sheet."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from predib.errors import InputError
from predib.formats.table import Table
from predib.information import Array
from predib.recordings.alleles import AlleleCounts
from predib.recordings.recording import Account

GENERATION = re.compile(r"(?<![a-z])(?:generation|gen|f|g|t)[\s._-]?(\d+)", re.IGNORECASE)
ANCESTOR = re.compile(r"base|ancestor|ancestral|anc|founders?", re.IGNORECASE)


def from_label(label: str) -> tuple[float, str]:
    """Return the generation in a label such as F15_R2, and the rest. It is NaN if there is none."""
    found = GENERATION.findall(label)
    generation = float(found[0]) if len(found) == 1 else 0 if ANCESTOR.search(label) else np.nan
    return generation, ANCESTOR.sub("", GENERATION.sub("", label)).strip(" ._-")


def sampled(
    count: Array,
    depth: Array,
    labels: Sequence[str] | None,
    loci: np.ndarray,
    samples: Any,
    account: Account,
) -> AlleleCounts:
    """Return counts by locus and sample as a recording. `samples` is the user's sheet or labels."""
    design = _design(labels, samples, count.shape[1], account.source)
    if left_out := count.shape[1] - len(design):
        account.count_dropped(left_out * len(count), "a sample that the sheet does not list")
    # An ancestor that belongs to no replicate is the start of each.
    is_shared = (design.replicate == "") & (design.generation == design.generation.min())
    if is_shared.any() and (lines := design.replicate[design.replicate != ""].unique()).size:
        design = pd.concat(
            [design[~is_shared], *(design[is_shared].assign(replicate=line) for line in lines)]
        )
    if samples is None:
        account.guesses["samples"] = [
            f"{labels[at] if labels else at} (generation {own:g})"
            for at, own in design.generation.items()
        ]
    replicate = design.replicate.replace("", "all")
    return AlleleCounts(
        count[:, design.index],
        depth[:, design.index],
        design.generation,
        replicate,
        loci,
        account=account,
    )


def _design(labels: Sequence[str] | None, samples: Any, count: int, source: str) -> pd.DataFrame:
    """Return each sample's generation and replicate, indexed by its place in the file."""
    if isinstance(samples, str | Path | pd.DataFrame | dict):
        sheet = Table(samples)
        generation = sheet.require("samples", None, "generation", "gen", "time")
        name = sheet.find(None, "sample", "sample_id", "sample_name", "name", "id")
        replicate = sheet.find(None, "replicate", "rep", "population", "line")
        rows = sheet.read([generation], [name, replicate])
        design = pd.DataFrame(
            {
                "generation": rows[generation],
                "replicate": rows[replicate].astype(object) if replicate else "",
            }
        )
        if labels and name:
            if unknown := set(rows[name]) - set(labels):
                raise sheet.error(f"{source} has no sample {unknown.pop()!r}; it has {labels[:20]}")
            return design.fillna({"replicate": ""}).set_axis([*map(labels.index, rows[name])])
    else:
        design = pd.DataFrame(
            [from_label(str(label)) for label in (labels or () if samples is None else samples)],
            columns=["generation", "replicate"],
        )
    if len(design) != count or design.generation.isna().any():
        raise InputError(
            f"{source} has {count} samples{f' ({labels[:6]})' if labels else ''}, whose "
            "generations are unknown; "
            "set `samples` to a sheet of sample, generation and replicate, or to one label each, "
            "such as F15_R1"
        )
    return design.fillna({"replicate": ""}).reset_index(drop=True)
