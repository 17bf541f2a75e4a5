"""The one way into a study, and the ways out: its summary and its figure."""

import json
import os
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

import pandas as pd
import xarray as xr

import predib
from predib.errors import InputError
from predib.files import file_hash
from predib.formats.options import FILE_OPTIONS, files_read
from predib.recordings.recording import Recording
from predib.studies.kinds import KINDS, Study, options_class
from predib.studies.record import MEANINGS


def study(data: Any, kind: str, **options: Any) -> xr.Dataset:
    """Analyse a recording, or whatever its kind's reader takes: a file, a DataFrame or an array.

    Parameters
    ----------
    data : the recording or its source.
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
    analyse = import_module(f"predib.studies.{kind}.analysis").analyse
    recording = _recording(data, kind, checked, get_type_hints(analyse)["recording"])
    result = analyse(recording, _with_its_stimulus(data, recording, checked))
    sources = {"path": data} | {key: getattr(checked, key, None) for key in FILE_OPTIONS}
    inputs = {key: _described(Path(str(each))) for key, each in sources.items() if _is_file(each)}
    # What is not text has no place in JSON, and a file is known by its hash.
    given_otherwise = {
        key for key, each in sources.items() if key in inputs or not isinstance(each, str | list)
    }
    chosen = checked.model_dump_json(exclude=given_otherwise)
    return result.assign_attrs(kind=kind, parameters=chosen, inputs=json.dumps(inputs))


def _recording(data: Any, kind: str, options: Study, expected: Any) -> Recording:
    keys = import_module(f"predib.studies.{kind}.options").READING.model_fields
    reading = {key: value for key in keys if (value := getattr(options, key)) is not None}
    if not isinstance(data, Recording):
        return getattr(predib, KINDS[kind])(data, **reading)
    if not isinstance(data, expected):
        raise InputError(
            f"a {kind} study cannot take {type(data).__name__}; use predib.{KINDS[kind]}"
        )
    if reading:
        raise InputError(
            f"the recording is read already; give {[*reading]} to predib.{KINDS[kind]}"
        )
    return data


def _with_its_stimulus(data: Any, recording: Recording, options: Study) -> Study:
    """Return the options with their stimulus, or else the recording's own, read."""
    given = dict(options)
    if "stimulus" not in given:
        return options
    reading = {
        key.removeprefix("stimulus_"): value
        for key, value in given.items()
        if key.startswith("stimulus_")
    }
    source, series = given["stimulus"], given["series"]
    if (
        _is_file(data)
        and Path(data).suffix == ".nwb"
        and isinstance(source, str)
        and not _is_file(source)
    ):
        source, series = data, source
    source = getattr(recording, "stimulus", None) if source is None else source
    if source is None:
        remedy = "name one of the file's series with `series`, or a table of times and values"
        raise InputError(f"stimulus is missing; {remedy}")
    return options.but(
        stimulus=predib.read_stimulus(source, columns=given["columns"], series=series, **reading)
    )


def _is_file(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) and Path(source).exists()


def _described(path: Path) -> dict[str, str]:
    hashes = [file_hash(each) for each in files_read(path) if each.exists()]
    return {"name": path.absolute().name, "sha256": " ".join(hashes)}


def summary(result: xr.Dataset) -> pd.DataFrame:
    """Return a study's estimates, with 95% intervals where they have them."""
    names = [name for name in MEANINGS if f"summary_{name}" in result]
    table = pd.DataFrame({name: result[f"summary_{name}"].values for name in names})
    return table.astype({"lag": "Int64"})


def summary_csv(result: xr.Dataset) -> str:
    """Return the summary as CSV, with an apostrophe before labels that a spreadsheet would run."""
    table = summary(result)
    is_formula = table.group.str.match(r"[=+\-@\t\r]") & ~table.group.str.fullmatch(r"[-+]?[\d.]+")
    return table.assign(group=table.group.mask(is_formula, "'" + table.group)).to_csv(index=False)


def draw(result: xr.Dataset) -> Any:
    """Return a study's figure: a Matplotlib figure with a method `save(path)`."""
    import matplotlib as mpl  # slow to import, and needed only here

    with mpl.rc_context():
        return import_module(f"predib.studies.{result.attrs['kind']}.figure").draw(result)
