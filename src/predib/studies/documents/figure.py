"""The figure of a documents study, which is laid out as that of a text."""

import xarray as xr

from predib.plotting.style import Sheet
from predib.studies.text import figure


def draw(result: xr.Dataset) -> Sheet:
    return figure.draw(result, "documents, by their words")
