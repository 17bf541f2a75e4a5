import json
import os
from pathlib import Path

# Tests run side by side, and idle BLAS threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=20, database=None)
settings.load_profile("quick")

REFERENCE = json.loads((Path(__file__).parent / "reference_values.json").read_text())


@pytest.fixture
def public():
    """Return the path of a public data file, or skip."""

    def path(name):
        folder = os.environ.get("PREDIB_DATA")
        if not folder or not (Path(folder) / name).exists():
            pytest.skip(f"{name} is not in a folder named by PREDIB_DATA")
        return Path(folder) / name

    return path


def pytest_generate_tests(metafunc):
    """An argument `ref_NAME` runs a test once for each reference row of that name."""
    for name in metafunc.fixturenames:
        if name.startswith("ref_"):
            metafunc.parametrize(name, REFERENCE[name.removeprefix("ref_")])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark tests by the fixtures that make them slow."""
    for item in items:
        if {"browser", "tab"} & {*item.fixturenames}:
            item.add_marker("system")
        elif {"built", "fresh", "public"} & {*item.fixturenames}:
            item.add_marker("slow")
