"""Run one job: load its inputs, call its script, save what that returns, and write the receipt.

A script's `run` gets each input under its file's stem and, if it has parameters of these names,
`settings` as their typed model, `wildcards`, and the paths `inputs` and `outputs`. It returns one
object for all outputs, or a dict by stem, or nothing if it wrote them itself.
"""

import gc
import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

from predib.errors import InputError
from predib.files import replacing
from predib.netcdf import load, save
from workflow import receipts, watching


def main(inputs: list[Path], outputs: list[Path]) -> None:
    (order,) = (path for path in inputs if path.suffix == ".order")
    inputs.remove(order)
    recipe, receipt = json.loads(order.read_bytes()), receipts.receipt_of(order)
    receipt.write_text("")
    started = receipt.stat().st_ctime_ns  # by the file system's clock, which a node may not share

    run = import_module(f"scripts.{recipe['script']}").run
    gc.freeze()  # or the collector would search all that was imported, again and again
    wanted = get_type_hints(run)
    offered = {"inputs": inputs, "outputs": outputs, "wildcards": recipe["wildcards"]}
    arguments = {name: value for name, value in offered.items() if name in wanted}
    if "settings" in wanted:
        arguments["settings"] = wanted["settings"].model_validate(recipe["settings"])
    if "inputs" not in wanted:
        arguments |= {path.stem: load(path) for path in inputs}
    result = run(**arguments)

    code = watching.imported()
    libraries = [*receipts.NUMERICAL, *{"matplotlib"} & sys.modules.keys()]
    provenance = {
        "parameters": json.dumps(recipe["settings"]),
        "code_hash": receipts.short_hash([receipts.digest(name) for name in sorted(code)]),
        "libraries": json.dumps({name: receipts.installed(name) for name in libraries}),
    }
    for path in outputs if result is not None else ():
        write(result[path.stem] if isinstance(result, dict) else result, path, provenance)

    sources = code | watching.opened() | set(recipe["files"])
    # What was edited while the job ran must not pass for what the job read.
    if not any(watching.changed_since(started, name) for name in sources):
        receipts.write_receipt(
            order, {*sources, *map(receipts.name_of, inputs + outputs)}, libraries
        )
    for other in set(order.parent.glob("*.order")) - {order}:
        other.unlink(missing_ok=True)


def write(result: Any, path: Path, provenance: dict[str, str]) -> None:
    for leftover in path.parent.glob(f".{path.name}.*.partial"):  # from a killed job
        leftover.unlink(missing_ok=True)
    if path.suffix == ".nc":
        own = result.attrs if "kind" in result.attrs else {}  # a study records its own options
        save(result.assign_attrs(provenance | own), path)
    elif isinstance(result, str | bytes):
        with replacing(path) as partial:
            partial.write_bytes(result.encode() if isinstance(result, str) else result)
    else:
        result.save(path)
    print("wrote", path)


if __name__ == "__main__":
    paths, split = [*map(Path, sys.argv)], sys.argv.index("--")
    try:
        main(paths[1:split], paths[split + 1 :])
    except InputError as error:
        sys.exit(f"predib: {error}")
