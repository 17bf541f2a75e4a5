"""Receipts, which say what made each result, and stamps, which tell Snakemake when it is stale.

Snakemake forgets what made a file once `.snakemake/` is gone, and never knew the libraries. So a
job ends by writing a receipt beside the results. Every job also has a stamp among its inputs,
dated 1970 while the receipt matches the job as now planned, and made new as soon as it does not.
"""

import os
import time
from pathlib import Path

from predib.files import replacing


def write_receipt(receipt: Path, fingerprint: str, outputs: list[Path]) -> None:
    with replacing(receipt) as partial:
        partial.write_text(_text(fingerprint, outputs))


def update_stamp(stamp: Path, receipt: Path, fingerprint: str, outputs: list[Path]) -> None:
    try:
        fresh = receipt.read_text() == _text(fingerprint, outputs)
    except FileNotFoundError:
        fresh = False
    if not fresh or not stamp.exists():
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.write_text(str(time.time_ns()))  # Snakemake ignores a new date on the same content
    if fresh:
        os.utime(stamp, (1, 1))


def _text(fingerprint: str, outputs: list[Path]) -> str:
    # The sizes catch a result that was cut short after it was written.
    return " ".join([fingerprint, *(str(path.stat().st_size) for path in outputs)])
