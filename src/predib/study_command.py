"""`predib study`: one study from the command line. Its flags are the options of its kind."""

import argparse
from pathlib import Path
from typing import Any

from predib.errors import InputError
from predib.files import replacing
from predib.studies.options import FILE_OPTIONS, KINDS

OUTPUTS = ("result.nc", "summary.csv", "figure.png", "figure.pdf")
LISTS = ("columns", "lags", "locus")
ROWS_PRINTED = 40


def add_arguments(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument("path", type=Path, metavar="FILE")
    parser.add_argument(
        "--kind", required=True, choices=KINDS, help="with --help, lists its options"
    )
    parser.add_argument("--out", type=Path, help="folder to write to [results/studies/<file name>]")
    peek = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    peek.add_argument("--kind", nargs="?")
    kind = KINDS.get(peek.parse_known_args(arguments)[0].kind)
    for name, field in kind.model_fields.items() if kind else ():
        default = (
            "" if field.is_required() or field.default in (None, {}) else f" [{field.default}]"
        )
        shape: dict[str, Any] = {"nargs": "+"} if name in LISTS else {}
        if name == "groups":
            shape = {"nargs": "+", "metavar": "NAME=CELL,CELL"}
        flag = "--" + name.replace("_", "-")
        parser.add_argument(
            flag, default=argparse.SUPPRESS, help=f"{field.description}{default}", **shape
        )
    parser.set_defaults(action=run)


def run(path: Path, kind: str, out: Path | None, **options: Any) -> None:
    # Imported here, so that --help stays instant.
    from predib.netcdf import save
    from predib.studies.study import draw, study, summary, summary_csv

    out = out or Path("results/studies") / (path.resolve().name.lstrip(".").partition(".")[0])
    inputs = {Path(each).resolve() for each in [path, *map(options.get, FILE_OPTIONS)] if each}
    if clash := inputs & {(out / name).resolve() for name in OUTPUTS}:
        raise InputError(f"the results would overwrite {clash.pop().name}; choose another --out")
    if "groups" in options:
        named = (group.partition("=") for group in options["groups"])
        options["groups"] = {name: cells.split(",") for name, _, cells in named}
    result = study(path, kind, **options)
    save(result, out / "result.nc")
    with replacing(out / "summary.csv") as partial:
        partial.write_text(summary_csv(result), encoding="utf-8")
    figure, table = draw(result), summary(result)
    figure.save(out / "figure.png")
    figure.save(out / "figure.pdf")
    shown = table.head(ROWS_PRINTED).astype({"lag": "string"}).fillna({"lag": ""})
    print(shown.to_string(index=False, na_rep="", float_format="{:.6g}".format))
    if len(table) > ROWS_PRINTED:
        print(f"... and {len(table) - ROWS_PRINTED:,} more rows")
    print(f"\n{result.attrs['notes']}\nWrote {', '.join(OUTPUTS)} to {out}")
