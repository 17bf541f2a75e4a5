"""A two-reporter study in words."""

from collections.abc import Iterator

import xarray as xr

from predib.studies.record import rows
from predib.studies.sentences import stated

GROUPS_TOLD = 3


def answer(result: xr.Dataset) -> Iterator[str]:
    intrinsic, extrinsic = rows(result, "intrinsic_noise"), rows(result, "extrinsic_noise")
    for own, shared in zip(
        intrinsic[:GROUPS_TOLD].itertuples(), extrinsic.itertuples(), strict=False
    ):
        yield (
            f"In {'these cells' if own.group == 'all' else own.group}, intrinsic noise is "
            f"{stated(own, '')} and extrinsic noise {stated(shared, '')}."
        )
    if len(intrinsic) > GROUPS_TOLD:
        yield f"The table has all {len(intrinsic)} groups."


def methods(result: xr.Dataset) -> str:
    return (
        "Each reporter was scaled to a mean of 1. Following Elowitz et al. (2002), the squared "
        "intrinsic noise was half the mean squared difference between a cell's two reporters, and "
        "the squared extrinsic noise was their covariance; both are given as coefficients of "
        "variation. Within a sample, 95% intervals came from a bootstrap over cells."
    )
