"""The cells of a file, a DataFrame or an array, with what lies around them left out."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from predib.checks import require_within
from predib.errors import InputError
from predib.formats import arrays, cells, delimited
from predib.formats.layout import find_layout, on_single_lines
from predib.formats.options import TableOptions
from predib.formats.text import read_text
from predib.formats.workbook import sheet_as_text

MAX_ROWS = 50_000_000
PLAIN_ENDINGS = (".csv", ".tsv", ".txt")


def as_path(source: Any) -> Path | None:
    """Return a source's path, if it is one."""
    if not isinstance(source, str | os.PathLike):
        return None
    # Path.exists raises on a text too long for a name, which is the likeliest slip here.
    if not os.path.exists(source):  # noqa: PTH110
        raise InputError(f"there is no file {str(source)[:200]!r}; give a path, or a list or table")
    return Path(source)


class Grid:
    """Cells and their header. Reading a file parses it once, and notes each guess in `guesses`."""

    def __init__(
        self, source: Any, options: TableOptions | None = None, name: str = "the data"
    ) -> None:
        options = options or TableOptions()
        self.name, self._place, self._text = name, "row", ""
        self.guesses: dict[str, Any] = {}
        self.header_rows: list[list[str]] = []
        self._decimal: str | None = options.decimal
        if (path := as_path(source)) is None:
            self._from_memory(source, options)
        elif path.is_dir():
            raise InputError(f"{path.name} is a folder, but should be a file")
        elif path.suffix.lower() in arrays.ENDINGS:
            self.name = path.name
            array, variable = arrays.chosen_array(path, arrays.read_arrays(path), options.variable)
            self.guess(options, variable=variable)
            self._from_memory(array, options)
        else:
            self._from_text(path, options)
        require_within(
            f"the number of rows in {self.name}", len(self._cells), MAX_ROWS, "analyse a part"
        )
        self.has_header = bool(self.header_rows)
        self.columns = (
            self.header_rows[0] if self.has_header else [str(at + 1) for at in self._cells]
        )
        self._drop_padding()

    def _from_memory(self, source: Any, options: TableOptions) -> None:
        try:
            frame = pd.DataFrame(source)
        except (ValueError, TypeError) as error:
            raise self.error(f"it is no table of rows and columns ({error})") from None
        has_fields = isinstance(source, np.ndarray) and source.dtype.names
        if has_fields or isinstance(source, pd.DataFrame | dict) or _is_indexed(source):
            frame, self.header_rows = _with_its_index(frame)
        elif options.transpose or (options.transpose is None and len(frame) == 1):
            frame = frame.T
        self._cells = frame.set_axis(range(frame.shape[1]), axis=1).reset_index(drop=True)

    def _from_text(self, path: Path, options: TableOptions) -> None:
        self.name, self._place = path.name, "line"
        separator = {"tab": "\t", "space": " "}.get(options.separator or "", options.separator)
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            (text, sheet), separator = sheet_as_text(path, options.sheet), "\t"
            self.guess(options, sheet=sheet)
        else:
            text = read_text(path, MAX_ROWS)
        self._text = on_single_lines(text)
        try:
            self._layout = layout = find_layout(self._text, separator, options.header)
            sample = pd.Series(
                [c for row in layout.sample for c in row[:50] if cells.NUMBER.fullmatch(c)],
                dtype="string",
            )
            self._decimal = self._decimal or self._mark_of(sample)
            is_plain = path.suffix.lower() in PLAIN_ENDINGS and text.isascii() and '"' not in text
            saved = path if is_plain and len(text) == path.stat().st_size else None
            self._cells = delimited.parse(self._text, layout, self._decimal or ".", path=saved)
        except InputError as error:
            raise InputError(
                f"{self.name}{', ' if str(error).startswith('line') else ': '}{error}"
            ) from None
        self.header_rows = layout.names
        self.guess(
            options, separator=layout.separator, decimal=self._decimal or ".", header=layout.header
        )
        if options.transpose:
            self._cells, self.header_rows, self._text = self._cells.T.reset_index(drop=True), [], ""
            self._cells.columns = range(self._cells.shape[1])

    def _mark_of(self, numbers: pd.Series) -> str | None:
        """Return the decimal mark, if these numbers or the separator settle it."""
        if not numbers.str.contains(",", regex=False).any():
            return None
        return cells.decimal_mark(numbers) or (
            "," if self._text and self._layout.separator == ";" else None
        )

    def _drop_padding(self) -> None:
        """Leave out what lies beside a table: columns that are empty, or that hold a stray note."""

        def is_padding(at: int, name: str) -> bool:
            is_nameless = not self.has_header or not name or name.startswith("Unnamed: ")
            column = self._cells[at]
            if not column.iloc[[len(column) // 2, -1]].hasnans:
                return False
            filled = column.count()
            return is_nameless and (not filled or filled <= min(10, len(column) // 10))

        if len(self._cells) and len(self.columns) < 1000:
            kept = [at for at, name in enumerate(self.columns) if not is_padding(at, name)]
            if kept and len(kept) < len(self.columns):
                self._keep(kept)

    def _keep(self, places: list[int]) -> None:
        self._cells, self.columns = self._cells.iloc[:, places], [self.columns[at] for at in places]
        self.header_rows = [
            [row[at] if row[at:] else "" for at in places] for row in self.header_rows
        ]

    def guess(self, options: Any, **chosen: Any) -> None:
        """Note what was chosen for each option that the user left open."""
        self.guesses |= {
            key: value for key, value in chosen.items() if getattr(options, key, None) is None
        }

    def error(self, problem: str, row: Any = None, column: str | None = None) -> InputError:
        place = [self.name] + [f"{self._place} {row}"] * (row is not None)
        place += [f"column {column!r}"] * (column is not None)
        return InputError(f"{', '.join(place)}: {problem}")


def _is_indexed(source: Any) -> bool:
    return isinstance(source, pd.Series) and (
        any(source.index.names) or source.index.dtype.kind in "mM"
    )


def _with_its_index(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[list[str]]]:
    """Return a DataFrame's cells and its rows of names, with an index that means something."""
    levels = range(frame.columns.nlevels)
    header = [[*map(str, frame.columns.get_level_values(level))] for level in levels]
    names = [
        name or ("time" if frame.index.dtype.kind in "mM" else "") for name in frame.index.names
    ]
    corner = (
        [names] if len(header) == 1 else [[str(name)] * len(names) for name in frame.columns.names]
    )
    is_counter = names == [""] and frame.index.dtype.kind in "iu" and len(header) == 1
    if is_counter or set(names) & set(header[0]):
        return frame, header
    index = frame.index.to_frame(index=False, name=range(len(names)))
    body = frame.set_axis(range(len(names), len(names) + frame.shape[1]), axis=1).reset_index(
        drop=True
    )
    return pd.concat([index, body], axis=1), [
        [*map(str, a), *b] for a, b in zip(corner, header, strict=True)
    ]
