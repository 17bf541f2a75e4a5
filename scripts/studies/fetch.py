"""Get one public file, from the folder in PREDIB_DATA or else from its home, and check its hash."""

import os
import warnings
from pathlib import Path

import pandas as pd
import pooch
import rdata

from predib.errors import InputError
from scripts.studies.settings import Download


def run(settings: Download) -> bytes | str:
    name, url, digest = settings.name, settings.url, settings.sha256
    local = os.environ.get("PREDIB_DATA")
    path = Path(local or pooch.os_cache("predib")) / name
    if local and path.exists():
        # pooch would replace a file that differs, and this one is the user's.
        if pooch.file_hash(str(path)) != digest:
            raise InputError(f"{path} is not the published file, whose SHA-256 is {digest}")
    else:
        try:
            pooch.retrieve(url, digest, path.name, path.parent)
        except (OSError, ValueError) as error:
            raise InputError(
                f"could not fetch {url} ({str(error)[:200]}).\nDownload it elsewhere and "
                f"save it as {path}, or as {name} in a folder named by PREDIB_DATA."
            ) from None
    return histograms(path) if path.suffix == ".RData" else path.read_bytes()


def histograms(path: Path) -> str:
    """Return Buri's matrix, whose rows are generations and columns allele copies, as CSV."""
    with warnings.catch_warnings(action="ignore"):  # about the file's unstated text encoding
        (matrix,) = rdata.read_rda(path).values()
    return pd.DataFrame(matrix.values).to_csv(index_label="generation")
