"""The `predib` command."""

import argparse
import os
import sys
from pathlib import Path

from predib import __version__
from predib.errors import InputError

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the workflow inside the package; a clone keeps it at the top.
WORKFLOW = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
SNAKEFILE = WORKFLOW / "Snakefile"


def main() -> None:
    if sys.argv[1:2] == ["run"]:
        run(sys.argv[2:])
    parser = argparse.ArgumentParser(
        prog="predib", description="How much of a signal's future can a limited memory predict?"
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="run the workflow here; takes any Snakemake argument")
    start = commands.add_parser("init", help="write a short config to start from")
    start.add_argument("path", nargs="?", type=Path, default=Path("predib.yaml"))
    start.set_defaults(action=init)
    study = commands.add_parser("study", help="analyse one file of your own")
    if sys.argv[1:2] == ["study"]:
        from predib.study_command import add_arguments  # its validation is slow to import

        add_arguments(study, sys.argv[2:])
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # labels may be any text
    arguments = vars(parser.parse_args())
    try:
        arguments.pop("action")(**arguments)
    except (InputError, OSError) as error:
        sys.exit(f"predib: {error}")
    except MemoryError:
        sys.exit("predib: this needs more memory than there is; analyse a part of the data")


def run(arguments: list[str]) -> None:
    """Become Snakemake, so that signals and exit codes are its own."""
    peek = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    peek.add_argument("--configfile", "--configfiles", nargs="*", action="extend", default=[])
    for name in peek.parse_known_args(arguments)[0].configfile:
        if not Path(name).is_file():
            sys.exit(f"predib: there is no config file {name!r}; name targets before --configfile")
    command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(SNAKEFILE)]
    os.execv(sys.executable, [*command, *arguments])


def init(path: Path) -> None:
    if path.exists():
        raise InputError(f"{path} exists already; name another file")
    path.write_bytes((WORKFLOW / "config/starter.yaml").read_bytes())
    print(f"Wrote {path}. Edit it, then: predib run --configfile {path}")
