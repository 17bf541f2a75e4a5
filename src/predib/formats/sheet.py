"""A sample sheet: a row for each file, with its condition, its replicate and any options."""

from pathlib import Path
from typing import Any

from predib.errors import InputError
from predib.formats.conditions import CONDITIONS, REPLICATES
from predib.formats.experiment import DATA, FILE_COLUMNS, Entry
from predib.formats.identities import usual_names
from predib.formats.options import FILE_OPTIONS
from predib.formats.table import Table


def read_sheet(path: Path, options: Any) -> list[Entry]:
    """Return the entries, or none if the table is no list of files. Paths are from its folder."""
    try:
        table = Table(path)
        column = table.find(None, *FILE_COLUMNS) or table.find(None, "file*", "path*")
    except InputError:  # the reader, with its options, may make more of it or will say why not
        return []
    if column is None:
        return []
    files = table.labels(column).dropna().astype(str)
    paths = [path.parent / Path(each.replace("\\", "/")).expanduser() for each in files]
    are_data = [bool(DATA.search(each.name)) or each.is_dir() for each in paths]
    if not any(are_data) or 2 * files.nunique() <= len(files):
        return []

    def role(given: list[str] | None, usual: tuple[str, ...]) -> list[str]:
        return table.find_all(given) if given else table.find_all(None, *usual_names(usual))

    groups = role(options.group, CONDITIONS)
    units = role(options.replicate, REPLICATES)
    rest = table.unused(column, *groups, *units, *table.find_all(options.ignore))
    own = [name for name in rest if name in type(options).model_fields]
    if not groups and not options.group:
        for name in table.label_columns([name for name in rest if name not in own], 2):
            remedy = "name it with `group` or `replicate`, or pass over it with `ignore`"
            raise table.error(f"this may tell conditions apart; {remedy}", column=name)
    rows = table.read(labels=[column, *groups, *units, *own]).astype(object)
    table.refuse_first(rows[[column, *groups, *units]].isna(), "this is missing; fill it in")
    entries = []
    for (line, row), source in zip(rows.iterrows(), paths, strict=True):
        if not source.exists():
            raise table.error(f"there is no file {row[column]!r}, from the sheet's folder", line)
        chosen = {
            name: str(path.parent / value) if name in FILE_OPTIONS else value
            for name, value in row[own].dropna().items()
        }
        condition, replicate = (" / ".join(row[names]) for names in (groups, units))
        entries.append(Entry(source, condition or "all", replicate or row[column], chosen))
    return entries
