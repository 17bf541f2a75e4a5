"""Run one job: load its inputs, call its script, save what that returns, and write the receipt."""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import xarray as xr

from predib import netcdf
from predib.files import replacing
from workflow.receipts import write_receipt
from workflow.sources import code_hash


def main(recipe: dict[str, Any], paths: dict[str, Any]) -> None:
    receipt = Path(paths["inputs"].pop("stamp")).with_suffix("")
    receipt.unlink(missing_ok=True)
    script = import_module(recipe["modules"][0])
    # Code edited since the run was planned must not pass for the code that was planned.
    as_planned = code_hash(recipe["modules"]) == recipe["code_hash"]
    arguments = {name: _read(Path(path)) for name, path in paths["inputs"].items()}
    arguments |= {name: Path(path) for name, path in paths["files"].items()}
    arguments |= {"settings": recipe["settings"]} if recipe["settings"] else {}
    arguments |= {"part": slice(paths["shard"], None, recipe["shards"])} if recipe["shards"] else {}
    try:
        result = script.run(**arguments)
    except ValueError as error:
        raise SystemExit(f"predib: {error}") from None  # bad input, which needs no traceback
    outputs = {name: Path(path) for name, path in paths["outputs"].items()}
    for name, path in outputs.items():
        for leftover in path.parent.glob(f".{path.name}.*.partial"):  # from a killed job
            leftover.unlink(missing_ok=True)
        _write(result[name] if isinstance(result, dict) else result, path, recipe)
        print("wrote", path)
    if as_planned:
        write_receipt(receipt, recipe["fingerprint"], [*outputs.values()])


def _read(path: Path) -> Any:
    return netcdf.load(path) if path.suffix == ".nc" else path


def _write(result: Any, path: Path, recipe: dict[str, Any]) -> None:
    if isinstance(result, xr.Dataset):
        provenance = {
            "parameters": json.dumps(recipe["settings"]),
            "code_hash": recipe["code_hash"],
            "libraries": json.dumps(recipe["libraries"]),
        }
        netcdf.save(result.assign_attrs(provenance), path)
    elif isinstance(result, str | bytes):
        with replacing(path) as partial:
            partial.write_bytes(result.encode() if isinstance(result, str) else result)
    else:
        result.save(path)


if __name__ == "__main__":
    main(*map(json.loads, sys.argv[1:]))
