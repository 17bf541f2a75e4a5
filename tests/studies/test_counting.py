import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import predib
from predib.estimation.counting import of_series
from predib.estimation.labels import Runs, paired

seeds = st.integers(0, 10_000)


def numbered(items):
    return pd.factorize(pd.Series(list(items)))[0]


def plain_information(first, second):
    table = stats.contingency.crosstab(first, second).count
    margins = stats.entropy(table.sum(axis=0)) + stats.entropy(table.sum(axis=1))
    return margins - stats.entropy(table.ravel())


@pytest.mark.parametrize("firsts, seconds", [(1, 1), (3, 5), (2, 10**6), (10**6, 2), (900, 900)])
def test_pairs_are_numbered_as_they_appear(firsts, seconds):
    first, second = np.random.default_rng(0).integers([firsts, seconds], size=(100_000, 2)).T
    assert (paired(first, second) == numbered(zip(first, second, strict=True))).all()


@given(seeds)
def test_runs_share_a_label_exactly_when_they_are_equal(seed):
    random = np.random.default_rng(seed)
    series = np.tile(random.integers(-1, 3, 40), 8)
    series[random.integers(len(series), size=6)] = 3
    runs = Runs(series)
    for length in 1, 2, 3, 4, 5, 6, 8, 12, 16, 24:
        for each in length, 2 * length:
            windows = np.lib.stride_tricks.sliding_window_view(series, each)
            assert (numbered(runs.of(each)) == numbered(map(tuple, windows))).all()
        runs.forget_below(length)


@pytest.mark.parametrize("kinds", [2, 30, 300])
def test_the_jackknife_is_that_of_leaving_each_block_out(kinds):
    random = np.random.default_rng(kinds)
    first = random.integers(kinds, size=6_000)
    second = (first + random.geometric(0.7, len(first))) % kinds
    blocks = np.split(np.arange(len(first)), 20)
    left_out = [plain_information(np.delete(first, at), np.delete(second, at)) for at in blocks]
    found = of_series(first, second)
    assert found.raw == approx(plain_information(first, second))
    assert found.variance == approx(19 * np.var(left_out))


@pytest.mark.parametrize(
    "text, letters", [("The  sea,\n_the_ sky! É", "the sea the sky é"), ("AC-GT\nac_g", "acgtacg")]
)
def test_whatever_lies_between_words_is_one_space(tmp_path, text, letters):
    (path := tmp_path / "text.txt").write_text(text, encoding="utf-8")
    read = predib.read_symbols(path, symbols="letters")
    assert "".join(read.alphabet[read.symbols]) == letters
