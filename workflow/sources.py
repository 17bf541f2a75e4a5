"""The code that a job runs: its script, what that imports, and the libraries beneath."""

import hashlib
import re
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NUMERICAL = ("netCDF4", "numba", "numpy", "pandas", "scipy", "xarray")
# A pattern, because parsing every file would be most of the cost of a run with nothing to do.
# A test holds it to what Python really imports.
IMPORT = re.compile(rb"^ *from ((?:predib|scripts|workflow)[\w.]*) import (\([^)]*\)|.*)", re.M)


def code_hash(modules: list[str]) -> str:
    """Return a hash of the contents of the modules, and of all ours that they import."""
    parts = [f"{name} {_digest(name)}" for name in sorted(closure(modules))]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def libraries(modules: list[str]) -> dict[str, str]:
    draws = any(name.startswith("predib.plotting") for name in closure(modules))
    return {name: _version(name) for name in (*NUMERICAL, *["matplotlib"] * draws)}


def closure(modules: list[str]) -> set[str]:
    found, waiting = set(), [*modules, "workflow.job"]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += _imports(name)
    return found


def file_hash(path: Path) -> str:
    """Return a hash of a file's contents, or of the names and contents of a folder's files."""
    if path.is_dir():
        parts = [f"{child.name} {file_hash(child)}" for child in sorted(path.iterdir())]
        return hashlib.sha256("\n".join(parts).encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def with_neighbours(path: Path) -> list[Path]:
    """Return a user's file, and the files beside it that it imports, directly or not."""
    found = [path]
    for file in found:
        statements = re.findall(r"^\s*(?:from|import) (.*)", file.read_text(errors="replace"), re.M)
        for name in dict.fromkeys(re.findall(r"\w+", " ".join(statements))):
            candidates = [
                path.with_name(f"{name}.py"),
                *sorted(path.parent.glob(f"{name}/**/*.py")),
            ]
            found += [each for each in candidates if each.is_file() and each not in found]
    return found


def imports_of(path: Path) -> list[str]:
    """Return the modules of ours that a user's file may use; all of them, if it imports the top."""
    source = path.read_bytes()
    if re.search(rb"^ *(import predib|from predib import)", source, re.M):
        stub = (_folder("predib") / "__init__.pyi").read_text()
        return [f"predib{module}" for module in re.findall(r"^from (\S+)", stub, re.M)]
    return [module.decode() for module, _ in IMPORT.findall(source)]


def locate(name: str) -> Path | None:
    """Return the file of one of our modules, without importing it."""
    package, *rest = name.split(".")
    stem = _folder(package).joinpath(*rest)
    return next((f for f in (stem.with_suffix(".py"), stem / "__init__.py") if f.is_file()), None)


@cache
def _folder(package: str) -> Path:
    spec = find_spec(package) if package == "predib" else None
    return Path(spec.origin).parent if spec and spec.origin else ROOT / package


@cache
def _source(name: str) -> bytes:
    path = locate(name)
    return path.read_bytes() if path else b""


@cache
def _digest(name: str) -> str:
    return hashlib.sha256(_source(name)).hexdigest()


@cache
def _imports(name: str) -> list[str]:
    found = []
    for module, names in IMPORT.findall(_source(name)):
        found.append(package := module.decode())
        if (path := locate(package)) and path.name == "__init__.py":
            found += [f"{package}.{word}" for word in re.findall(r"\w+", names.decode())]
    return found


_version = cache(version)
