"""PoPoolation's .sync: chromosome, position, reference, then A:T:C:G:N:deleted by sample."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from predib.errors import InputError
from predib.formats.extras import opening
from predib.formats.grid import MAX_ROWS
from predib.formats.samples import sampled
from predib.formats.text import read_text
from predib.recordings.alleles import AlleleCounts
from predib.recordings.recording import Account

BASES, FIELDS = "ATCG", 6


def read_sync(path: Path, samples: Any) -> AlleleCounts:
    """Return the two commonest bases of each site, counting the one that is not the reference."""
    text = read_text(path, MAX_ROWS).lstrip()
    first = text[: text.find("\n")].split()
    labels = first[3:] if first and ":" not in first[-1] else None
    with opening(path, ".sync file"):
        # Colons are separators too, but for any in a chromosome's name.
        rows = pd.read_csv(
            io.StringIO(text),
            sep=r"\s+",
            header=None,
            skiprows=1 if labels else 0,
            usecols=[0, 1, 2],
            dtype={0: str, 2: str},
            keep_default_na=False,
        )
        shift = str(rows[0][0]).count(":")
        fields = range(3 + shift, 3 + shift + FIELDS * (len(first) - 3))
        numbers = io.StringIO(text.replace(":", "\t"))
        reads = pd.read_csv(
            numbers,
            sep=r"\s+",
            header=None,
            skiprows=1 if labels else 0,
            usecols=fields,
            na_values=".",
            dtype=np.float32,
        )
    if not len(fields):
        raise InputError(f"{path.name} has no samples after its first three columns")
    bases = reads.to_numpy().reshape(len(reads), -1, FIELDS)[..., : len(BASES)]
    commonest = np.argsort(-np.nansum(bases, axis=1), axis=1, kind="stable")[:, :2]
    is_reference = np.array([*BASES])[commonest[:, 1]] == rows[2].str.upper().to_numpy()
    commonest[is_reference] = commonest[is_reference, ::-1]
    pair = np.take_along_axis(bases, commonest[:, None, :], axis=2).astype(float)
    account = Account(pair[..., 0].size, "records", path.name)
    return sampled(
        pair[..., 1], pair.sum(axis=2), labels, rows[[0, 1]].to_numpy(), samples, account
    )
