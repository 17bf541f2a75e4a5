"""What a table's cells hold: numbers as people write them, times, and words for nothing."""

import re

import numpy as np
import pandas as pd

NOTHING = (
    "NA N/A NaN -NaN +NaN <NA> NaT None NULL missing - -- . ? nan(ind) -nan(ind) -1.#IND 1.#QNAN"
)
SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV")
MISSING = frozenset(
    {"", *SPREADSHEET_ERRORS}
    | {case(word) for word in NOTHING.split() for case in (str, str.lower, str.upper, str.title)}
)
NUMBER = re.compile(r"[-+−]?((\d+([ .,]\d{3})*[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?|[iI]nf(inity)?)")
DATE = r"\d{4}-\d\d-\d\d"
TIME_OF_DAY = r"(?:(\d+):)?(\d\d?):(\d\d(?:[.,]\d+)?) ?([AP]M)?"
MOMENT = re.compile(f"{DATE}.*|{TIME_OF_DAY}")
THOUSANDS = r"[-+]?[1-9]\d{0,2}(?:%s\d{3})+"
DAY = 86_400


def is_quantity(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or MOMENT.fullmatch(cell))


def decimal_mark(text: pd.Series) -> str | None:
    """Return the mark that these numbers use, or None if a comma could also mark thousands."""
    commas = text[text.str.contains(",", regex=False, na=False)]
    if not commas.str.fullmatch(THOUSANDS % "," + r"(?:\.\d+)?").all():
        return ","
    return "." if commas.empty or commas.str.contains(".", regex=False).any() else None


def as_numbers(text: pd.Series, decimal: str) -> pd.Series:
    """Return numbers, or seconds for dates and times. What cannot be read is NaN."""
    first = text.dropna().head(1)
    if first.str.match(DATE).any():
        return in_seconds(pd.to_datetime(text, format="ISO8601", utc=True, errors="coerce"))
    if first.str.fullmatch(TIME_OF_DAY).any():
        return _time_of_day(text)
    plain = text.str.replace("−", "-").str.replace(r"(?<=\d)\s(?=\d{3})", "", regex=True)
    # The other mark can only be one of thousands.
    other = "," if decimal == "." else "."
    grouped = plain.str.fullmatch(THOUSANDS % re.escape(other) + r"(?:[.,]\d+)?", na=False)
    plain = plain.mask(grouped, plain[grouped].str.replace(other, ""))
    return pd.to_numeric(plain.str.replace(decimal, "."), errors="coerce")


def in_seconds(times: pd.Series) -> pd.Series:
    if times.dtype.kind == "M":
        times = times - pd.Timestamp(0, tz=times.dt.tz)
    return times.dt.total_seconds()


def _time_of_day(text: pd.Series) -> pd.Series:
    parts = text.str.replace(",", ".").str.extract(f"^{TIME_OF_DAY}$")
    hours, minutes, seconds = (parts[at].astype(float) for at in range(3))
    hours = hours.where(parts[3].isna(), hours % 12 + 12 * parts[3].isin(["PM"]))
    total = (3600 * hours.fillna(0) + 60 * minutes + seconds).dropna()
    # Excel may show minutes alone, which start again each hour as a day does at midnight.
    period = DAY if hours.notna().any() else 3600
    return (total + period * np.cumsum(total.diff() < -0.9 * period)).reindex(text.index)
