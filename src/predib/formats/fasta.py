"""FASTA: one sequence of bases or amino acids, with a gap wherever none is known."""

import re

import numpy as np
import pandas as pd

BASES, AMINO_ACIDS = "ACGTU", "ACDEFGHIKLMNPQRSTVWY"


def is_fasta(text: str) -> bool:
    return bool(re.match(r"\s*(;.*\n\s*)*>.*\n\s*[A-Za-z*.-]+ *(\n|$)", text))


def read_fasta(text: str) -> tuple[pd.Categorical, str]:
    """Return the symbols, with each record's end as one gap, and what they are."""
    text = re.sub(r"^>.*", ">", re.sub(r"^;.*", "", text, flags=re.M), flags=re.M)
    letters = np.frombuffer("".join(text.upper().split())[1:].encode("ascii", "replace"), np.uint8)
    seen = np.bincount(letters, minlength=256)
    # These letters stand for no base, not even for an uncertain one.
    is_protein = seen[[*b"EFILPQ"]].sum() > 0.02 * len(letters)
    alphabet = AMINO_ACIDS if is_protein else BASES
    codes = np.full(256, -1, np.int8)
    codes[[*alphabet.encode()]] = range(len(alphabet))
    return pd.Categorical.from_codes(
        codes[letters], [*alphabet]
    ), "amino acids" if is_protein else "bases"
