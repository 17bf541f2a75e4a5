"""The one way into a study, and the ways out: its summary and its figure."""

import json
from pathlib import Path
from typing import Any

import xarray as xr

from predib.formats.experiment import Entry, entries_of
from predib.formats.options import FILE_OPTIONS
from predib.studies.design.comparison import compare
from predib.studies.design.options import Design
from predib.studies.design.replicates import (
    by_part,
    checked_for_splits,
    opened,
    replicates_of,
    roles_in,
)
from predib.studies.kinds import Study, options_class, presenter
from predib.studies.record import summary
from predib.studies.single import analysed, described, is_file


def study(data: Any, kind: str, **options: Any) -> xr.Dataset:
    """Analyse a recording, or whatever its kind's reader takes: a file, a DataFrame or an array.

    Parameters
    ----------
    data : the recording or its source. For an experiment: a folder, a pattern, a list of files,
        a sample sheet, or a dict of lists of recordings by condition.
    kind : trajectory, spikes, alleles, table, two_reporter, text, documents or sequence.
    **options : those of the kind and of its reader, which docs/studies.md lists.

    Returns
    -------
    A dataset for `summary`, `draw` and `save`. Its `notes` say what was used and assumed.

    Examples
    --------
    >>> pairs = predib.CountTable([[400, 100], [100, 400]])
    >>> predib.summary(predib.study(pairs, "table")).value[0].round(2)
    np.float64(0.28)
    """
    checked = options_class(kind).checked(options)
    if not isinstance(checked, Design):
        return signed(analysed(data, kind, checked)[1], data, kind, checked)
    if entries := entries_of(data, checked):
        files = (replicates_of(entry, kind, checked) for entry in entries)
        return signed(compare(entries, files, checked), None, kind, checked)
    source = opened(data, kind, checked)
    if not (roles := roles_in(source, kind, checked)).is_design:
        return signed(checked_for_splits(source, kind, checked)[1], data, kind, checked)
    entry = Entry(data, "all", "all")
    result = compare([entry], [by_part(source, roles, kind, checked)], checked)
    return signed(result, data, kind, checked)


def signed(result: xr.Dataset, data: Any, kind: str, options: Study) -> xr.Dataset:
    """Return a result that says what it was computed from."""
    sources = {"path": data} | {key: getattr(options, key, None) for key in FILE_OPTIONS}
    inputs = {key: described(Path(str(each))) for key, each in sources.items() if is_file(each)}
    # What is not text has no place in JSON, and a file is known by its hash.
    given_otherwise = {
        key for key, each in sources.items() if key in inputs or not isinstance(each, str | list)
    }
    chosen = options.model_dump_json(exclude=given_otherwise)
    inputs |= json.loads(result.attrs.get("inputs", "{}"))
    return result.assign_attrs(kind=kind, parameters=chosen, inputs=json.dumps(inputs))


def summary_csv(result: xr.Dataset) -> str:
    """Return the summary as CSV, with an apostrophe before labels that a spreadsheet would run."""
    table = summary(result)
    is_formula = table.group.str.match(r"[=+\-@\t\r]") & ~table.group.str.fullmatch(r"[-+]?[\d.]+")
    return table.assign(group=table.group.mask(is_formula, "'" + table.group)).to_csv(index=False)


def draw(result: xr.Dataset) -> Any:
    """Draw a study's figure.

    Parameters
    ----------
    result : from `study` or `load`.

    Returns
    -------
    A Matplotlib figure, with a method `save(path)`.

    Examples
    --------
    >>> result = predib.study(predib.CountTable([[400, 100], [100, 400]]), "table")
    >>> predib.draw(result).save("table.pdf")
    """
    import matplotlib as mpl  # slow to import, and needed only here

    with mpl.rc_context():
        return presenter(result, "figure").draw(result)
