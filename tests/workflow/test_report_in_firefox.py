"""Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to Mozilla's."""

import json
import re
import shutil
import subprocess

import pandas as pd
import pytest
from websockets.sync.client import connect


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def do(self, command, **params):
        return self.send(f"browsingContext.{command}", context=self.context, **params)

    def value(self, selector, expression):
        """Return an expression in `it`, the element, once the page has been drawn."""
        code = f"""new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))
            .then(() => {{ let it = document.querySelector('{selector}'); return {expression} }})"""
        target = {"context": self.context}
        found = self.send("script.evaluate", expression=code, target=target, awaitPromise=True)
        return found["result"].get("value")

    def shows(self, selector):
        top = "it.getBoundingClientRect().top"
        return self.value(selector, f"it.checkVisibility() && 0 <= {top} && {top} < innerHeight")


@pytest.fixture
def tab(tmp_path):
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("no firefox on PATH")
    command = [firefox, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.kill()


@pytest.mark.parametrize("width", [1280, 360])
def test_the_report_works_in_firefox(built, tab, width):
    claims = pd.read_csv(built.results / "claims.csv")
    tab.do("setViewport", viewport={"width": width, "height": 720})
    tab.do("navigate", url=(built.results / "report.html").as_uri(), wait="complete")
    assert tab.shows("#overview .answer") and not tab.shows("#claims")

    tab.value('#contents [href="#claims"]', "it.click()")
    tab.value("#claims select", "it.value = 'differs'")
    count = tab.value(".claims", "[...it.children].filter(li => li.checkVisibility()).length")
    assert count == (claims.verdict == "differs").sum()

    tab.value("#velocity_tail .to-plot", "it.click()")
    assert tab.shows("#langevin_tails img") and tab.shows("#contents")
    assert tab.value("html", "it.scrollWidth") <= width

    tab.value('#contents [href="#explorer"]', "it.click()")
    assert "predicts 1.38 of the 1.56 bits" in tab.value("#reading", "it.textContent")
    tab.value("#zeta", "it.value = 0, it.oninput()")
    assert "1.38" not in tab.value("#reading", "it.textContent")
    tab.do("reload", wait="complete")  # Firefox restores controls even here
    shown = tab.value("#live", "it.innerText")
    tab.value("#zeta", "it.oninput()")
    assert tab.value("#live", "it.innerText") == shown
