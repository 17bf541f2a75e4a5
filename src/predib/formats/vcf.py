"""Variant calls with a depth for each allele in each sample."""

from pathlib import Path
from typing import Any

import numpy as np

from predib.errors import InputError, TooLittleDataError
from predib.formats.extras import library, opening
from predib.formats.samples import sampled
from predib.recordings.alleles import AlleleCounts
from predib.recordings.recording import Account


def read_vcf(path: Path, samples: Any) -> AlleleCounts:
    """Return the commonest alternative allele of each site that passed its filters."""
    reader, counts, depths, loci, failed = library("cyvcf2", "vcf", path), [], [], [], 0
    with opening(path, "VCF file"):
        calls = reader.VCF(str(path))
        labels = [*calls.samples]
        for site in calls:
            if site.FILTER is not None or not site.ALT:
                failed += 1
                continue
            reads = _allele_depths(path, site)
            counts.append(reads[:, 1 + np.nansum(reads[:, 1:], axis=0).argmax()])
            depths.append(np.nansum(reads, axis=1))
            loci.append((site.CHROM, site.POS))
    if not loci:
        raise TooLittleDataError(f"{path.name}: too little data: no variant passes its filters")
    account = Account((len(loci) + failed) * len(labels), "records", path.name)
    account.count_dropped(failed * len(labels), "the site failed a filter, or has no variant")
    return sampled(
        np.array(counts), np.array(depths), labels, np.array(loci, dtype=object), samples, account
    )


def _allele_depths(path: Path, site: Any) -> np.ndarray:
    # VarScan's AD holds the alternative alone, and older FreeBayes has no AD.
    for fields in ("RD", "AD"), ("AD",), ("RO", "AO"):
        if set(fields) <= set(site.FORMAT):
            reads = np.hstack([site.format(field) for field in fields]).astype(float)
            if reads.shape[1] > 1:
                return np.where(reads < 0, np.nan, reads)  # htslib's marks for a missing value
    raise InputError(
        f"{path.name}, {site.CHROM}:{site.POS}: there are no allele depths; call with FORMAT/AD"
    )
