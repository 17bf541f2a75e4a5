import doctest

import numpy as np
import pandas as pd
import pytest

import predib

EXAMPLES = [
    test
    for name in predib.__all__
    for test in doctest.DocTestFinder().find(
        getattr(predib, name), name, globs={"predib": predib, "np": np, "pd": pd}
    )
    if test.examples
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_the_example_runs_as_shown(example):
    assert doctest.DocTestRunner().run(example).failed == 0
