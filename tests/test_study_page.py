import html
import re

import numpy as np
import pandas as pd
import pytest

import predib
from predib.plotting import style
from predib.studies.sentences import number
from predib.study_folder import foreign_files, write_folder
from tests import simulated as sim

LINES = ["the cat sat on the mat", "a dog ran to the park", "the dog sat on a log"] * 40


def spikes(random):
    cells, stimulus = sim.neuron(random)
    return cells, {"stimulus": stimulus, "lags": [0]}


# Each kind's data and options, and the quantity that answers its question.
STUDIES = {
    "trajectory": (
        lambda r: (sim.autoregression(r, 0.8, 1, 2000).T, {"lags": [1]}),
        "predictive_information",
    ),
    "spikes": (spikes, "future_information"),
    "alleles": (lambda r: (sim.pool_seq(r, 100, loci=40), {}), "effective_size"),
    "table": (lambda r: (sim.pairs(r, sim.sticky_table(3, 0.5), 300), {}), "mutual_information"),
    "two_reporter": (lambda r: (sim.reporters(r), {"draws": 200}), "intrinsic_noise"),
    "text": (lambda r: (predib.read_words(LINES), {"clusters": 3}), "information_kept"),
    "documents": (lambda r: (pd.DataFrame({"text": LINES}), {"clusters": 3}), "information_kept"),
    "sequence": (
        lambda r: (predib.Symbols(sim.sticky_chain(r, 3, 0.5, 2000)), {}),
        "block_information",
    ),
}


def page_of(result, folder):
    write_folder(result, folder)
    page = (folder / "study.html").read_text()
    return page, html.unescape(re.search('class="answer">(.*?)</p>', page)[1])


@pytest.mark.parametrize("kind", STUDIES)
def test_the_page_states_the_result_with_its_interval_and_stands_alone(kind, tmp_path):
    make, quantity = STUDIES[kind]
    data, options = make(np.random.default_rng(0))
    page, answer = page_of(result := predib.study(data, kind, **options), tmp_path)
    row = next(predib.summary(result).set_index("quantity").loc[[quantity]].itertuples())
    told = [float(each) for each in re.findall(r"\d+\.?\d*", answer.replace(",", ""))]
    for value in filter(np.isfinite, (row.value, row.low, row.high)):
        assert pytest.approx(value, rel=0.006) in told
    assert "Methods" in page and not re.search(r'(src|href)="(?!data:)|`', page)


def labelled(*names):
    random = np.random.default_rng(0)
    noises = zip(names, (0.1, 0.3), strict=True)
    groups = {
        name: [sim.reporters(random, extrinsic=noise) for _ in range(3)] for name, noise in noises
    }
    return predib.study(groups, "two_reporter", draws=200)


def test_a_comparison_is_told_as_a_difference_and_labels_stay_text(tmp_path):
    page, answer = page_of(labelled("wt", "<b>ko</b>"), tmp_path)
    assert re.match(r"In extrinsic noise, <b>ko</b> minus wt is 0\.[12].* excludes zero", answer)
    assert "<b>ko" not in page and "Welch" in page


def test_labels_are_drawn_or_else_named(tmp_path, monkeypatch):
    result = labelled("野生型", "ノックアウト")
    if len(style.FONTS) > 1:
        assert "shows boxes" not in write_folder(result, tmp_path / "with a font")
    monkeypatch.setattr(style, "FONTS", style.FONTS[:1])
    assert re.search("shows boxes for .*ノ", write_folder(result, tmp_path))
    assert "shows boxes" in (tmp_path / "study.html").read_text()
    with pytest.warns(UserWarning, match="shows boxes"):
        predib.draw(result).save(tmp_path / "mine.png")


def test_a_page_of_the_users_beside_a_released_result_is_kept(tmp_path):
    result = labelled("wt", "ko")
    predib.save(result, tmp_path / "result.nc")
    (tmp_path / "study.html").write_text("mine")
    assert foreign_files(tmp_path) == ["study.html"]
    write_folder(result, tmp_path)
    assert (tmp_path / "earlier/1/study.html").read_text() == "mine"


def test_numbers_are_set_as_in_print():
    values = 102400.0, -0.03125, 3e-6, np.inf, np.nan
    assert [*map(number, values)] == ["102,400", "−0.0312", "3×10⁻⁶", "∞", ""]
