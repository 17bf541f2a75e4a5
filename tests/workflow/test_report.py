import getpass
import re
import shutil
import socket

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

HOSTILE = '<img src=x onerror="document.title=1"> & </script><b>bold</b> {{ 7 * 7 }}'


@pytest.fixture
def visit():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
        troubles = []
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(error))
        page.route(
            re.compile("^(?!file:.*report.html)"), lambda route: troubles.append(route.request.url)
        )

        def opened(project):
            page.goto((project.results / "report.html").as_uri())
            return page

        yield opened
        assert troubles == []


def test_each_slider_moves_the_drawing(built, visit):
    page = visit(built)
    assert "predicts 1.38 of the 1.56 bits" in page.inner_text("#reading")
    for slider in "#zeta", "#lag", "#budget":
        before = [drawing.screenshot() for drawing in page.locator("svg").all()]
        page.press(slider, "ArrowRight")
        after = [drawing.screenshot() for drawing in page.locator("svg").all()]
        assert before[0] != after[0] and before[1] != after[1]
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_text_from_the_config_stays_text(project, visit):
    project.run("report", config={"report": {"title": HOSTILE, "captions": {"fig02": HOSTILE}}})
    page = visit(project)
    assert page.title() == page.inner_text("h1") == page.inner_text("#fig02 > p") == HOSTILE


def test_every_claim_is_on_the_page_and_nothing_local_is(built):
    text = re.sub(r"base64,[^\"]*", "", (built.results / "report.html").read_text())
    assert all(f'id="{name}"' in text for name in pd.read_csv(built.results / "claims.csv").id)
    assert not re.search(r"(?<![\w.<])/(tmp|home|root|work|Users)/", text)
    assert f"{getpass.getuser()}@" not in text and f"//{socket.gethostname()}" not in text
