"""Imports run one way: each layer may use only itself and those before it."""

import ast

from tests.project import ROOT

LAYERS = [
    {"errors", "compiled"},
    {"information", "files", "options", "progress"},
    {"checks", "labelled", "netcdf", "markov"},
    {"estimation", "plotting"},
    {"joint"},
    {"solvers", "recordings"},
    {"models"},
    {"formats", "transfer", "sweeps"},
    {"studies"},
    {"pages"},
    {"study_folder"},
    {"study_command"},
    {"cli"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            yield node.module.split(".")
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


def test_the_library_imports_downward_and_knows_no_workflow():
    package, wrong = ROOT / "src/predib", []
    for path in package.rglob("[a-z]*.py"):
        own = path.relative_to(package).parts[0].removesuffix(".py")
        for top, *rest in imports(path):
            is_upward = top == "predib" and rest and rest[0] != own and LEVEL[rest[0]] >= LEVEL[own]
            if is_upward or top in ("scripts", "workflow", "snakemake"):
                wrong.append((path.name, top, *rest))
    assert wrong == []


def test_figures_compute_no_science():
    paths = [
        *(path for path in ROOT.glob("scripts/**/*.py") if "Sheet" in path.read_text()),
        *(ROOT / "src/predib/plotting").glob("*.py"),
        *(ROOT / "src/predib/studies").glob("*/figure.py"),
    ]
    used = {name[1] for path in paths for name in imports(path) if name[0] == "predib" and name[1:]}
    assert "plotting" in used and not used & {"solvers", "models", "estimation", "transfer"}
