import getpass
import re
import shutil
import socket
from urllib.parse import unquote

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

HOSTILE = '<img src=x onerror="document.title=1"> & </script><b>bold</b> {{ 7 * 7 }}'
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser):
    troubles = []

    def opened(project, place="", **options):
        page = browser.new_page(**{"viewport": DESKTOP} | options)
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda sent: sent.url.startswith("http") and troubles.append(sent.url))
        page.goto((project.results / "report.html").as_uri() + place)
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def claims(built):
    return pd.read_csv(built.results / "claims.csv")


def test_the_first_screen_says_what_came_out(built, visit, claims):
    page, own = visit(built), claims[claims.counted & claims.source.str.startswith("Sachdeva")]
    assert f"{(own.verdict == 'holds').sum()} hold" in page.inner_text("#overview .answer")
    assert page.locator(".findings li").count() == 6
    for part in [page.locator("header"), *page.locator(".findings .tally").all()]:
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator(".findings li:last-child .verdict").all_inner_texts() == [
        "1 holds",
        "1 differs",
    ]
    assert "doi:10.1371/journal.pcbi.1008743" in page.inner_text(".sources")


def test_claims_are_filtered_by_verdict_and_source(built, visit, claims):
    page = visit(built, "#claims")

    def shown():
        return page.locator(".claims > li:visible").evaluate_all("all => all.map(li => li.id)")

    assert shown() == [*claims.id]
    page.get_by_label("Verdict").select_option(label="did not hold in full")
    short = claims[claims.verdict.isin(["partly", "depends", "differs"])]
    assert shown() == [*short.id]
    page.get_by_label("Source").select_option(label="Barua and Hatzikirou")
    assert shown() == [*short.id[short.source == "Barua and Hatzikirou"]] != []


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_claim_leads_to_its_own_plot_and_back(built, visit, claims, size):
    page = visit(built, "#claims", viewport=size)
    for claim in claims[claims.verdict == "differs"].drop_duplicates("source").itertuples():
        page.click(f"#{claim.id} .to-plot")
        expect(page.locator(f"#{claim.figure} img")).to_be_in_viewport(ratio=0.5)
        expect(page.locator("#contents")).to_be_in_viewport(ratio=1)
        page.click(f"#plot-{claim.id} a")
        expect(page.locator(f"#{claim.id}")).to_be_in_viewport()


def test_the_sliders_move_the_drawing_and_agree_with_it_after_back(built, visit):
    page = visit(built, "#explorer")
    assert "predicts 1.38 of the 1.56 bits" in page.inner_text("#reading")
    for slider in "Damping", "Lag", "Budget":
        before = [drawing.screenshot() for drawing in page.locator("svg").all()]
        page.get_by_role("slider", name=slider).press("ArrowRight")
        after = [drawing.screenshot() for drawing in page.locator("svg").all()]
        assert before[0] != after[0] and before[1] != after[1]
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#reading")).to_be_visible()
    shown = page.inner_text("#live")
    page.dispatch_event("#zeta", "input")
    assert page.inner_text("#live") == shown


def test_on_a_phone_nothing_overflows_and_figures_enlarge(built, visit):
    page = visit(built, viewport=PHONE)
    for link in page.locator("#contents a").all():
        link.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.click("#contents >> text=Figures")
    page.click("#fig03 img")
    assert page.locator("#fig03 img").bounding_box()["width"] > 2 * PHONE["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_dark_mode_print_and_no_javascript(built, visit):
    page = visit(built, "#explorer", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 25, 28)")
    expect(page.locator("#curve")).to_have_css("stroke", "rgb(232, 232, 232)")
    page.emulate_media(media="print")
    expect(page.locator(".sources .differs").first).to_have_css("color", "rgb(168, 50, 0)")
    assert page.evaluate("[...document.querySelectorAll('table')].every(t => t.checkVisibility())")
    page = visit(built, java_script_enabled=False)
    page.click("#contents >> text=Explorer")
    expect(page.locator("#explorer img")).to_be_visible()
    expect(page.locator("#zeta")).to_be_hidden()


def test_text_from_the_config_stays_text(project, visit):
    project.run("report", config={"report": {"title": HOSTILE, "captions": {"fig02": HOSTILE}}})
    page = visit(project)
    assert page.title() == page.inner_text("h1") == page.text_content("#fig02 .caption") == HOSTILE


def test_every_link_leads_somewhere_and_nothing_raw_or_local_shows(built, claims):
    text = re.sub(r"base64,[^\"]*", "", (built.results / "report.html").read_text())
    ids = re.findall(r' id="([^"]*)"', text)
    assert len(set(ids)) == len(ids) and set(claims.id) < set(ids)
    for link in re.findall(r'<a [^>]*href="(?!https:)([^"]*)"', text):
        assert link[1:] in ids if link[0] == "#" else (built.results / unquote(link)).exists()
    card = text.partition('<article id="fig08">')[2].partition("</article>")[0]
    assert 'href="#beta_four_gives_one_bit"' in card  # whose evidence is drawn elsewhere
    prose = re.sub(r"<(code|script|style)\b.*?</\1>|\w+\.nc|<[^>]*>", " ", text, flags=re.S)
    assert re.findall(r"`|\de[-+]\d|\w_\w+", prose) == []
    assert not re.search(r"(?<![\w.<])/(tmp|home|root|work|Users)/", text)
    assert f"{getpass.getuser()}@" not in text and f"//{socket.gethostname()}" not in text


def test_an_edit_to_a_shared_template_rebuilds_the_page_alone(project):
    project.edit("src/predib/pages/base.css")
    assert project.planned() == {"report"}
