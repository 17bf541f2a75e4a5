"""A table from a file, a DataFrame or an array, whose errors name the place and the remedy."""

import copy
import re
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from predib.formats import cells, delimited
from predib.formats.grid import Grid
from predib.formats.options import TableOptions
from predib.labelled import as_label
from predib.recordings.recording import Account

UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")


def normalised(name: object) -> str:
    """Return a header without its case, spaces, dots, underscores and unit, for matching."""
    return re.sub(r"[\s_.]+", "", UNIT.sub("", str(name))).casefold()


class Table(Grid):
    """Columns by name."""

    def __len__(self) -> int:
        return len(self._cells)

    @property
    def is_array(self) -> bool:
        return self._place == "row" and not self.has_header

    @property
    def named_columns(self) -> list[str]:
        """All but the nameless one in which pandas and R number the rows, and notes beside."""
        names = [name for name in dict.fromkeys(self.columns) if name not in ("", "Unnamed: 0")]
        if len(names) > 50 or len(self) < 100:
            return names
        return [
            name
            for name in names
            if self._raw(name).iloc[[len(self) // 2, -1]].notna().all()
            or self._raw(name).count() > 10
        ]

    def part(self, rows: Any, name: str) -> Self:
        """Return some rows, by their places in the file, as a table of their own."""
        part = copy.copy(self)
        part._cells, part.name, part.guesses = self._cells.loc[rows], name, dict(self.guesses)
        return part

    @property
    def filled_rows(self) -> pd.Index:
        return self._cells.dropna(how="all").index

    def without(self, names: Sequence[str]) -> Self:
        rest, kept = (
            copy.copy(self),
            [at for at, own in enumerate(self.columns) if own not in names],
        )
        rest._keep(kept)
        return rest

    def account(self, rows: int, noun: str = "rows") -> Account:
        return Account(rows, noun, self.name, guesses=self.guesses)

    def unused(self, *used: str | None) -> list[str]:
        return [name for name in self.named_columns if name not in used]

    def find(self, name: str | None, *usual: str) -> str | None:
        """Return the column that was asked for or, if none was, the first with a usual name.

        A usual name that ends in a star stands for any that starts so, and "none" asks for none.
        """
        if name in self.columns and self.columns.count(name) == 1:
            return name
        keys = [*map(normalised, self.columns)]
        for wanted in usual if name is None else [name]:
            key, is_start = normalised(wanted), name is None and wanted.endswith("*")
            places = [
                at
                for at, own in enumerate(keys)
                if (own.startswith(key[:-1]) if is_start else own == key)
            ]
            places = [at for at in places if self.columns[at] == wanted] or places
            # An index that was saved beside its own column is no second column.
            if any(
                not self._cells.iloc[:, at].equals(self._cells.iloc[:, places[0]])
                for at in places[1:]
            ):
                matches = [self.columns[at] for at in places]
                if len(set(matches)) > 1:
                    raise self.error(
                        f"any of {matches} could be the {wanted.rstrip('*')}; say which"
                    )
                raise self.error(f"{len(matches)} columns are named {wanted!r}; rename them")
            if places:
                return self.columns[places[0]]
        if name not in (None, "none"):
            raise self.error(f"there is no column {name!r}; use one of {self.columns[:40]}")
        return None

    def find_all(self, names: Sequence[str] | None, *usual: str) -> list[str]:
        """Return the columns that were asked for or, if none were, all that have a usual name."""
        found = (
            [self.find(name) for name in names]
            if names
            else [self.find(None, name) for name in usual]
        )
        return [*dict.fromkeys(name for name in found if name is not None)]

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
        series.
        """
        numeric, textual = ([n for n in names if n is not None] for names in (numbers, labels))
        if len({*numeric, *textual}) < len(numeric) + len(textual):
            raise self.error(f"a column is used for two things among {[*numeric, *textual]}")
        columns = {name: self.numbers(name) for name in numeric} | {
            name: self.labels(name) for name in textual
        }
        frame = pd.DataFrame(columns, self._cells.index, copy=False)
        if self._cells.shape[1] and self._cells.iloc[:, 0].hasnans:
            is_empty = self._cells.isna().all(axis=1)
            is_margin = is_empty.cummin() | is_empty[::-1].cummin()
            # With no two rows together, the file is only double spaced.
            has_neighbours = (~is_empty & ~is_empty.shift(fill_value=True)).any()
            frame = frame[~(is_margin if keep_gaps and has_neighbours else is_empty)]
        return frame

    def numbers(self, column: str) -> pd.Series:
        values = self._raw(column)
        if values.dtype.kind in "mM":
            values = cells.in_seconds(values)
        elif values.dtype.kind not in "fiub":
            text = values.astype("string").str.strip()
            text = text.mask(text.isin(cells.MISSING))
            text = text.replace(
                {"True": "1", "TRUE": "1", "true": "1", "False": "0", "FALSE": "0", "false": "0"}
            )
            mark = self._decimal or self._mark_of(text)
            if not mark and (commas := text[text.str.contains(",", regex=False, na=False)]).size:
                problem = f"the comma in {commas.iloc[0]!r} could mark thousands or decimals"
                raise self.error(f"{problem}; say which with `decimal`", commas.index[0], column)
            values = cells.as_numbers(text, mark or ".")
            if (row := text[values.isna()].first_valid_index()) is not None:
                raise self.error(
                    f"{text[row]!r} is not a number; correct it or leave it empty", row, column
                )
        values = values.astype(float)
        return values.mask(np.isinf(values)) if np.isinf(values).any() else values

    def labels(self, column: str) -> pd.Series:
        """Return text categories, in the order of their first use."""
        values = self._raw(column)
        if self._text and self.holds_fractions(column):
            # As numbers, the labels 1.1 and 1.10 have become one.
            whole = delimited.parse(self._text, self._layout, ".", {int(str(values.name))})
            values = whole[values.name].reindex(values.index)
        codes, used = pd.factorize(values)
        merged, categories = pd.factorize(
            np.array([*(as_label(v) or None for v in used), None], dtype=object)
        )
        return pd.Series(
            pd.Categorical.from_codes(merged[codes], categories), values.index, name=column
        )

    def identity(self, columns: Sequence[str]) -> pd.Series | None:
        """Return one label for each combination of these columns' labels."""
        joined = None
        for labels in map(self.labels, columns):
            if joined is not None:
                width = len(labels.cat.categories)
                pairs = joined.cat.codes.astype(np.int64) * width + labels.cat.codes
                codes, used = pd.factorize(pairs.where(joined.notna() & labels.notna()))
                first, second = np.divmod(used.to_numpy(np.int64), width)
                names = joined.cat.categories[first] + " / " + labels.cat.categories[second]
                labels = pd.Series(pd.Categorical.from_codes(codes, names), labels.index)
            joined = labels
        return joined

    def label_columns(self, names: Sequence[str], rows_each: float = 10) -> list[str]:
        """Return those that sort the rows into a few sets: no measurements, and no constants."""

        def sorts_rows(values: pd.Series) -> bool:
            if values.dtype.kind == "f" and values.iloc[:2000].nunique() > 1000:
                return False
            return 1 < values.nunique() <= len(values) / rows_each

        return [name for name in names if sorts_rows(self._raw(name))]

    def holds_numbers(self, column: str) -> bool:
        if (values := self._raw(column)).dtype.kind in "fiu":
            return True
        labels = pd.Series(values.dropna().unique(), dtype=object).astype(str)
        return not pd.to_numeric(labels, errors="coerce").isna().any()

    def holds_fractions(self, column: str) -> bool:
        return (values := self._raw(column)).dtype.kind == "f" and bool((values % 1 > 0).any())

    def refuse_first(self, wrong: pd.DataFrame, problem: str) -> None:
        if wrong.any(axis=None):
            row = wrong.any(axis=1).idxmax()
            raise self.error(problem, row, wrong.loc[row].idxmax())

    def _raw(self, column: str) -> pd.Series:
        return self._cells.iloc[:, self.columns.index(column)]


def open_table(source: Any, options: TableOptions) -> Table:
    return source if isinstance(source, Table) else Table(source, options)
