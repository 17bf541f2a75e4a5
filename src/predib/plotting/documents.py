"""The figure of a documents study, which is laid out as that of a text."""

import xarray as xr

from predib.plotting import text
from predib.plotting.style import Sheet


def draw(result: xr.Dataset) -> Sheet:
    return text.draw(result, "documents, by their words")
