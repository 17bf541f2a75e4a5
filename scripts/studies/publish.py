"""Draw one study, and write its folder."""

from pathlib import Path

from predib.netcdf import load
from predib.study_folder import write_folder


def run(inputs: list[Path], outputs: list[Path]) -> None:
    print(write_folder(load(inputs[0]), outputs[0].parent))
