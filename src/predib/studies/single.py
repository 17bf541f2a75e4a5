"""The study of one recording."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

import xarray as xr

import predib
from predib.errors import InputError
from predib.files import file_hash
from predib.formats.options import files_read
from predib.formats.stimulus import read_trials
from predib.recordings.recording import Recording
from predib.studies.kinds import KINDS, Study


def analysed(data: Any, kind: str, options: Study) -> tuple[Recording, xr.Dataset]:
    analyse = import_module(f"predib.studies.{kind}.analysis").analyse
    recording = _recording(data, kind, options, get_type_hints(analyse)["recording"])
    return recording, analyse(recording, _with_its_stimulus(data, recording, options))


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
    """Return the options with their stimulus, or else the recording's own, and trials read."""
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
        is_file(data)
        and Path(data).suffix == ".nwb"
        and isinstance(source, str)
        and not is_file(source)
    ):
        source, series = data, source
    source = getattr(recording, "stimulus", None) if source is None else source
    if source is not None:
        source = predib.read_stimulus(source, columns=given["columns"], series=series, **reading)
    trials = given["trials"]
    is_table = trials is not None and not (isinstance(trials, str) and trials == "none")
    return options.but(stimulus=source, trials=read_trials(trials) if is_table else trials)


def is_file(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) and Path(source).exists()


def described(path: Path) -> dict[str, str]:
    hashes = [file_hash(each) for each in files_read(path) if each.exists()]
    return {"name": path.absolute().name, "sha256": " ".join(hashes)}
