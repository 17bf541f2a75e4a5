import doctest
import inspect

import numpy as np
import pandas as pd
import pytest

import predib
from docs import refresh
from tests.project import ROOT


@pytest.mark.parametrize("name", predib.__all__)
def test_a_public_name_is_described_and_its_example_runs_as_shown(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    public, names = getattr(predib, name), {"predib": predib, "np": np, "pd": pd}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for example in doctest.DocTestFinder().find(public, name, globs=names):
        runner.run(example)
    assert runner.tries > 0 == runner.failures
    if not name.endswith("Error"):
        described = public.__doc__.partition("Parameters\n")[2].partition("Examples\n")[0]
        assert [
            each for each in inspect.signature(public).parameters if each not in described
        ] == []
        assert inspect.isclass(public) or name == "save" or "Returns\n" in described


def test_the_reference_is_current():
    assert (ROOT / "docs/library.md").read_text().endswith("\n".join(refresh.reference()) + "\n")
