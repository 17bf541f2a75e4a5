"""`predib study`: one study from the command line. Its flags are the options of its kind."""

import argparse
import os
import re
from pathlib import Path
from typing import Any

from predib.errors import InputError
from predib.formats.options import FILE_OPTIONS
from predib.studies.kinds import KINDS, options_class, presenter

ROWS_PRINTED = 40


def add_arguments(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument(
        "paths", type=Path, nargs="+", metavar="FILE", help="or a folder or sample sheet"
    )
    parser.add_argument(
        "--kind", required=True, choices=KINDS, help="with --help, lists its options"
    )
    parser.add_argument("--out", type=Path, help="folder to write to [results/studies/<file name>]")
    parser.add_argument(
        "--overwrite", action="store_true", help="move aside files of yours that are in the way"
    )
    peek = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    peek.add_argument("--kind", nargs="?")
    kind = peek.parse_known_args(arguments)[0].kind
    for name, field in options_class(kind).model_fields.items() if kind in KINDS else ():
        default = (
            "" if field.is_required() or field.default in (None, {}) else f" [{field.default}]"
        )
        shape: dict[str, Any] = {"nargs": "+"} if "list[" in str(field.annotation) else {}
        if name == "groups":
            shape = {"nargs": "+", "metavar": "NAME=CELL,CELL"}
        flag = "--" + name.replace("_", "-")
        parser.add_argument(
            flag,
            default=argparse.SUPPRESS,
            help=f"{field.description}{default}".replace("%", "%%"),
            **shape,
        )
    parser.set_defaults(action=run)


def run(paths: list[Path], kind: str, out: Path | None, overwrite: bool, **options: Any) -> None:
    # Imported here, so that --help stays instant.
    from predib.studies.study import study, summary
    from predib.study_folder import FILES, foreign_files, write_folder

    out = out or Path("results/studies") / folder_name(paths)
    inputs = {Path(each).resolve() for each in [*paths, *map(options.get, FILE_OPTIONS)] if each}
    if missing := [path for path in paths if len(paths) > 1 and not path.exists()]:
        raise InputError(f"there is no file {missing[0]}")
    if clash := inputs & {(out / name).resolve() for name in FILES}:
        raise InputError(f"the results would overwrite {clash.pop().name}; choose another --out")
    if (foreign := foreign_files(out)) and not overwrite:
        raise InputError(
            f"{out} holds {', '.join(foreign)}, which predib did not write; choose another --out, "
            "or add --overwrite to have that moved aside"
        )
    if "," in options.get("samples", "") and not Path(options["samples"]).exists():
        options["samples"] = options["samples"].split(",")
    if "groups" in options:
        named = (group.partition("=") for group in options["groups"])
        options["groups"] = {name: cells.split(",") for name, _, cells in named}
    result = study(paths if len(paths) > 1 else paths[0], kind, **options)
    written, table = write_folder(result, out), summary(result)
    # The answer comes first; each replicate's rows are in the file.
    is_detail = table.quantity.str.match("replicate_|rows_") & ("condition" in result.coords)
    shown = table[~is_detail].head(ROWS_PRINTED).astype({"lag": "string"}).fillna({"lag": ""})
    print(shown.to_string(index=False, na_rep="", float_format="{:.6g}".format))
    if len(table) > len(shown):
        print(f"... and {len(table) - len(shown):,} more rows in summary.csv")
    answer = " ".join(presenter(result, "prose").answer(result))
    print(f"\n{result.attrs['notes']}\n\n{answer}\n{written}")


def folder_name(paths: list[Path]) -> str:
    """Return a file's name without its ending, as `dose_0.5uM`, or the folder of several."""
    path = Path(os.path.commonpath([each.absolute() for each in paths]))
    while re.search(r"[*?]", str(path)):
        path = path.parent
    name = path.resolve().name
    return (
        name if path.is_dir() else re.sub(r"(\.[a-z]\w*)?(\.gz)?$", "", name, count=1, flags=re.I)
    ).lstrip(".") or "study"
