"""What a job really used: the modules that it imported, and the files that a user's model read."""

import os
import sys
import sysconfig
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from workflow.receipts import name_of, path_of

INSTALLED = tuple({sysconfig.get_path(key) + "/" for key in ("stdlib", "purelib", "platlib")})
NOT_DATA = (*INSTALLED, "/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/zoneinfo/")
OUR_OWN = (".pyc", ".nbi", ".nbc", ".partial")
# These open files in C, where Python's audit hook cannot see it.
HIDDEN_OPENERS = {"netCDF4": "Dataset", "h5py": "File", "tables.file": "File"}
_paths: set[str] = set()
_patterns: set[str] = set()


def imported() -> set[str]:
    """Return our modules and the user's, but no installed library's."""
    files = {
        name: vars(module).get("__file__")
        for name, module in [*sys.modules.items()]
        if hasattr(module, "__dict__")
    }
    return {
        name_of(file)
        for name, file in files.items()
        if file
        and (
            name.split(".")[0] in ("predib", "scripts", "workflow", "__main__")
            or not file.startswith(INSTALLED)
        )
    }


def watch_files() -> None:
    """From now on, note every file that is opened."""
    sys.addaudithook(_note)
    for library, name in HIDDEN_OPENERS.items():
        if find_spec(library.split(".")[0]):
            module = import_module(library)
            setattr(module, name, _watched(getattr(module, name)))


def opened() -> set[str]:
    paths = [
        path for path in _paths if not path.startswith(NOT_DATA) and not path.endswith(OUR_OWN)
    ]
    return {name_of(path) for path in paths if not Path(path).is_dir()} | _patterns


def changed_since(moment: int, name: str) -> bool:
    return path_of(name).exists() and path_of(name).stat().st_ctime_ns > moment


def _note(event: str, arguments: tuple) -> None:
    is_reading = event == "sqlite3.connect" or (event == "open" and not arguments[2] & os.O_WRONLY)
    if is_reading and isinstance(arguments[0], str | bytes | os.PathLike):
        _paths.add(str(Path(os.fsdecode(arguments[0])).absolute()))
    elif event == "glob.glob":
        _patterns.add(f"glob:{os.fsdecode(arguments[0])}")
    elif event == "pathlib.Path.glob" and not f"{arguments[0]}/".startswith(NOT_DATA):
        _patterns.add(f"glob:{arguments[0] / arguments[1]}")


def _watched(opener: type) -> type:
    def open_noted(self: Any, path: Any, *arguments: Any, **options: Any) -> None:
        _note("open", (path, "r", os.O_RDONLY))
        opener.__init__(self, path, *arguments, **options)  # type: ignore[misc]

    return type(opener.__name__, (opener,), {"__init__": open_noted, "__slots__": ()})
