"""A table from a file, a DataFrame or an array, whose errors name the place and the remedy."""

import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from predib.checks import require_within
from predib.errors import InputError
from predib.reading.layout import MISSING, find_layout, normalised, on_single_lines
from predib.reading.text import read_text, tidy

MAX_ROWS = 50_000_000
THOUSANDS = r"[-+]?[1-9]\d{0,2}(?:%s\d{3})+"


class Table:
    """Columns are matched without regard to case, spaces or underscores."""

    def __init__(self, source: Any, sheet: str | None = None) -> None:
        self._frame: pd.DataFrame | None = None
        if isinstance(source, str | Path):
            path = Path(source)
            self.name, self._place = path.name, "line"
            is_workbook = path.suffix.lower() in (".xlsx", ".xlsm")
            self._text = on_single_lines(
                _sheet_as_text(path, sheet) if is_workbook else read_text(path)
            )
            try:
                self._layout = find_layout(self._text)
            except InputError as error:
                raise self.error(str(error)) from None
            self.columns = self._layout.columns
            self.has_header = self.columns != [str(at + 1) for at in range(len(self.columns))]
        else:
            self.name, self._place = "the data", "row"
            self.has_header = isinstance(source, pd.DataFrame | dict)
            frame = _flattened(pd.DataFrame(source)) if self.has_header else pd.DataFrame(source)
            names = frame.columns if self.has_header else range(1, frame.shape[1] + 1)
            self.columns = [str(name) for name in names]
            self._frame = frame.set_axis(range(frame.shape[1]), axis=1).reset_index(drop=True)

    @property
    def is_array(self) -> bool:
        return self._frame is not None and not self.has_header

    @property
    def named_columns(self) -> list[str]:
        """All but the nameless one in which pandas and R number the rows."""
        return [name for name in self.columns if name not in ("", "Unnamed: 0")]

    def error(self, problem: str, row: Any = None, column: str | None = None) -> InputError:
        place = [self.name] + [f"{self._place} {row}"] * (row is not None)
        place += [f"column {column!r}"] * (column is not None)
        return InputError(f"{', '.join(place)}: {problem}")

    def find(self, name: str | None, *usual: str) -> str | None:
        """Return the column that was asked for or, if none was, the first with a usual name.

        A usual name that ends in a star stands for any that starts so, and "none" asks for none.
        """
        for wanted in usual if name is None else [name]:
            key = normalised(wanted)
            matches = [column for column in self.columns if normalised(column) == key]
            if name is None and wanted.endswith("*"):
                matches = [c for c in self.columns if normalised(c).startswith(key[:-1])]
                if len(matches) > 1:
                    raise self.error(f"any of {matches} could be the {wanted[:-1]}; say which")
            if len(matches) > 1 and self.columns.count(wanted) != 1:
                raise self.error(f"{len(matches)} columns are named {wanted!r}; rename them")
            if matches:
                return wanted if wanted in matches else matches[0]
        if name not in (None, "none"):
            raise self.error(f"there is no column {name!r}; use one of {self.columns[:40]}")
        return None

    def require(self, option: str, name: str | None, *usual: str) -> str:
        if (column := self.find(name, *usual)) is None:
            raise self.error(
                f"say which column is meant with `{option}`: one of {self.columns[:40]}"
            )
        return column

    def read(
        self,
        numbers: Sequence[str | None] = (),
        labels: Sequence[str | None] = (),
        keep_gaps: bool = False,
    ) -> pd.DataFrame:
        """Return columns as floats and as categories of text, indexed by their place in the file.

        Missing values are NaN. Rows with nothing else are left out, unless they may be gaps in a
        series; blank lines and comments always are.
        """
        numeric, textual = ([n for n in names if n is not None] for names in (numbers, labels))
        if len({*numeric, *textual}) < len(numeric) + len(textual):
            raise self.error(f"a column is used for two things among {[*numeric, *textual]}")
        raw = self._parse(textual) if self._frame is None else self._frame
        require_within(f"the number of rows in {self.name}", len(raw), MAX_ROWS, "analyse a part")
        if (is_empty := raw.isna().all(axis=1)).any():
            is_margin = is_empty.cummin() | is_empty[::-1].cummin()
            raw = raw[~(is_margin if keep_gaps else is_empty)]
        columns = {name: self._numbers(raw[self.columns.index(name)], name) for name in numeric}
        columns |= {name: _labels(raw[self.columns.index(name)]) for name in textual}
        return pd.DataFrame(columns)

    def require_ungrouped(self, option: str, used: Sequence[str | None]) -> None:
        """Refuse to pool rows that an unused column of labels seems to tell apart."""
        if not (unused := [name for name in self.named_columns if name not in used]):
            return
        raw = self._parse([]) if self._frame is None else self._frame
        for name in unused:
            labels = raw[self.columns.index(name)].dropna().unique()
            is_measured = labels.dtype.kind == "f" and (labels % 1).any()
            if not is_measured and 1 < len(labels) <= len(raw) / 10:
                remedy = f"name it with `{option}`, or set `{option}` to none to pool all rows"
                raise self.error(f"this may tell {option}s apart; {remedy}", column=name)

    def repeats(self, column: str) -> bool:
        return bool(self.read(labels=[column])[column].duplicated().any())

    def holds_numbers(self, column: str) -> bool:
        labels = self.read(labels=[column])[column].cat.categories.astype(str)
        return not pd.to_numeric(labels, errors="coerce").isna().any()

    def require_counts(self, frame: pd.DataFrame) -> None:
        problem = "this is no count; give whole numbers of observations"
        self._refuse_first((frame < 0) | (frame % 1 > 0), problem)

    def counts_in(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Return a matrix of counts. Empty cells are 0 if it looks like a pivot table.

        Such a table never writes 0, and has either many empty cells or other counts near 0.
        """
        is_empty, least = frame.isna(), frame.min(axis=None)
        is_pivot = least > 0 and (least < 5 or is_empty.mean(axis=None) > 0.2)
        if not is_pivot or is_empty.all().any():
            self._refuse_first(is_empty, "the count is missing; write it, or 0")
        self.require_counts(frame)
        return frame.fillna(0)

    def _refuse_first(self, wrong: pd.DataFrame, problem: str) -> None:
        if wrong.any(axis=None):
            row = wrong.any(axis=1).idxmax()
            raise self.error(problem, row, wrong.loc[row].idxmax())

    def require_labels(self, values: pd.Series) -> None:
        """Refuse measurements offered as labels: each would be a label of its own."""
        names = values.cat.categories.astype(str).str.replace(",", ".")
        numbers = pd.to_numeric(names, errors="coerce")
        if not numbers.isna().any() and (fractions := values.cat.categories[numbers % 1 > 0]).size:
            problem = f"{fractions[0]} is a float, not a label; bin the values first"
            raise self.error(problem, (values == fractions[0]).idxmax(), str(values.name))

    def _parse(self, labels: list[str]) -> pd.DataFrame:
        layout, width = self._layout, len(self.columns)
        as_text = {self.columns.index(name) for name in labels}
        body = "".join(self._text.split("\n", layout.first_row)[layout.first_row :])
        # One spare column shows rows that are too long, which pandas would otherwise cut or shift.
        spare = layout.separator.join("-" * (width + 1)) + "\n"
        try:
            raw = pd.read_csv(
                io.BytesIO((spare + body).encode()),
                sep=r"\s+" if layout.separator == " " else layout.separator,
                names=range(width + 1),
                header=0,
                dtype=dict.fromkeys(as_text, "category"),
                keep_default_na=False,
                na_values={at: [""] if at in as_text else MISSING for at in range(width + 1)},
                skipinitialspace=layout.separator != "\t",
                low_memory=False,
            )
        except pd.errors.ParserError as error:
            line = re.search(r"line (\d+)", str(error))
            row = line and int(line[1]) + layout.first_row - 1
            raise self.error("too many fields, or a quote left open; mend the row", row) from None
        if not isinstance(raw.index, pd.RangeIndex):
            raise self.error("too many fields for the header; mend it", layout.first_row + 1)
        raw.index = _line_numbers(body, len(raw)) + layout.first_row
        if "#" in body:
            is_alone = raw.iloc[:, 1:].isna().all(axis=1)
            raw = raw[~(is_alone & raw[0].astype(str).str.startswith("#"))]
        if raw[width].notna().any():
            problem = "more fields than the header has; quote any that hold the separator"
            raise self.error(problem, raw[width].first_valid_index())
        return raw

    def _numbers(self, values: pd.Series, column: str) -> pd.Series:
        if values.dtype.kind == "m":
            values = values.dt.total_seconds()
        elif values.dtype.kind == "M":
            values = (values - pd.Timestamp(0, tz=values.dt.tz)).dt.total_seconds()
        elif values.dtype.kind not in "fiub":
            text = values.astype("string").str.strip()
            values = self._from_text(text.mask(text.isin(MISSING)), column)
        values = values.astype(float)
        return values.mask(np.isinf(values))

    def _from_text(self, text: pd.Series, column: str) -> pd.Series:
        if text.dropna().head(1).str.match(r"\d{4}-\d\d-\d\d").any():
            numbers = pd.to_datetime(text, format="ISO8601", utc=True, errors="coerce")
            numbers = self._numbers(numbers, column)
        else:
            numbers = pd.to_numeric(self._with_decimal_points(text, column), errors="coerce")
        if (row := text[numbers.isna()].first_valid_index()) is not None:
            raise self.error(
                f"{text[row]!r} is not a number; correct it or leave it empty", row, column
            )
        return numbers

    def _with_decimal_points(self, text: pd.Series, column: str) -> pd.Series:
        plain = text.str.replace("−", "-").str.replace(r"(?<=\d)\s(?=\d{3})", "", regex=True)
        commas = plain[plain.str.contains(",", regex=False, na=False)]
        if commas.empty:
            return plain
        if commas.str.fullmatch(THOUSANDS % "," + r"(?:\.\d+)?").all():
            if commas.str.contains(".", regex=False).any():
                return plain.str.replace(",", "")
            if self._frame is not None or self._layout.separator != ";":
                problem = f"the comma in {commas.iloc[0]!r} could mark thousands or decimals"
                raise self.error(f"{problem}; save the numbers without it", commas.index[0], column)
        # Beside decimal commas, a point can only mark thousands.
        grouped = plain.str.fullmatch(THOUSANDS % r"\." + r"(?:,\d+)?", na=False)
        return plain.mask(grouped, plain[grouped].str.replace(".", "")).str.replace(",", ".")


def _flattened(frame: pd.DataFrame) -> pd.DataFrame:
    """Return a DataFrame with one row of names, and an index that means something as columns."""
    if frame.columns.nlevels > 1:  # DeepLabCut's first level only names its network
        skipped = int(frame.columns.names[0] == "scorer")
        frame = frame.set_axis([" ".join(map(str, c[skipped:])) for c in frame.columns], axis=1)
    names = [
        name or ("time" if frame.index.dtype.kind in "mM" else "") for name in frame.index.names
    ]
    is_counter = names == [""] and frame.index.dtype.kind in "iu"
    if is_counter or frame.columns.isin(names).any():
        return frame
    return frame.set_axis(frame.columns.astype(str), axis=1).reset_index(
        names=names, allow_duplicates=True
    )


def ranks(frame: pd.DataFrame, columns: Sequence[str | None]) -> np.ndarray:
    """Number the combinations of some columns of labels, in sorted order with 2 before 10."""
    numbers = np.zeros(len(frame), np.intp)
    for name in filter(None, columns):
        labels = frame[name].cat
        order = np.argsort(np.argsort(labels.categories.astype(str).str.zfill(20)))
        numbers = pd.factorize(numbers * len(order) + order[labels.codes], sort=True)[0]
    return numbers


def _line_numbers(body: str, rows: int) -> pd.Index:
    """Return the line of each row, or its number if cells that span lines hide that."""
    if body.count("\n") + (not body.endswith("\n")) != rows:
        filled = [number for number, line in enumerate(body.split("\n"), 1) if line.strip(" ")]
        if len(filled) == rows:
            return pd.Index(filled)
    return pd.RangeIndex(1, rows + 1)


def _labels(values: pd.Series) -> pd.Series:
    """Return text categories, in the order of their first use."""
    codes, used = pd.factorize(values)
    names = [
        str(int(v) if isinstance(v, float) and v.is_integer() else v).strip() or None for v in used
    ]
    merged, categories = pd.factorize(np.array([*names, None], dtype=object))
    return pd.Series(pd.Categorical.from_codes(merged[codes], categories), values.index)


def _sheet_as_text(path: Path, sheet: str | None) -> str:
    try:
        sheets = pd.read_excel(
            path, None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except (zipfile.BadZipFile, KeyError) as error:
        raise InputError(f"{path.name} is not a whole workbook ({error}); save it again") from None
    filled = [name for name, cells in sheets.items() if cells.size and sheet in (None, name)]
    if len(filled) != 1:
        raise InputError(f"{path.name}: name the sheet to read with `sheet`, one of {[*sheets]}")
    return tidy(sheets[filled[0]].to_csv(sep="\t", header=False, index=False))
