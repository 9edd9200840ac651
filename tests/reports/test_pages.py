"""The report and the class overview, in a real browser."""

import re
import shutil

import pytest
from classes import ADDS_TWO, RIGHT, SQUARES, doubling, grade_class
from helpers import run_grader, write
from playwright.sync_api import sync_playwright

from grader.model.finding import Finding, Reason
from grader.model.grade import Grade, Result
from grader.reports import html
from grader.reports.view import Invocation

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
CONTRAST = """() => {
  const light = (colour) => {
    const [r, g, b] = colour.match(/[\\d.]+/g).map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const ratios = [...document.querySelectorAll("main *")].map(
    (each) => each.innerText ? light(getComputedStyle(each).color) / light(behind(each)) : 21);
  return [light(behind(document.body)), Math.min(...ratios.map((r) => Math.max(r, 1 / r)))];
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a file. Any script error, dialog or request for another file fails the test."""
    faults, pages = [], []

    def visit(file, **options):
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda r: r.is_navigation_request() or faults.append(r))
        page.goto(file.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    noisy = f"print({'</td></script>' + MARKUP + 'w' * 150!r})"
    programs = {"Zoë #1": SQUARES, "b": SQUARES, "c": SQUARES, "d": RIGHT, "e": ADDS_TWO}
    programs |= {MARKUP: noisy, "f" * 100: noisy}
    files = {f"{name}/double.py": text for name, text in programs.items()}
    write(folder / "class", {**files, "g.zip": "damaged", f"{MARKUP}.txt": ""})
    grade_class(folder, doubling(folder))
    return folder / "out"


def words(locator):
    return [" ".join(text.split()) for text in locator.all_inner_texts()]


def test_the_overview_leads_with_what_most_students_got_wrong(visit, out):
    page = visit(out / "index.html")
    assert words(page.locator("header")) == [
        "Doubling Students 8 Median 4 Mean 3.7 Full marks 1 Not graded 1"
    ]
    named, alike = words(page.locator(".cluster > summary"))
    assert named == "the number is squared named mistake 3 (43%)"
    assert alike.endswith('same wrong behaviour in "two" 2 (29%)')
    page.click(".cluster > summary")
    assert words(page.locator(".cluster[open] li")) == ["b", "c", "Zoë #1"]
    assert words(page.locator(".case")) == ["three 6 (86%)", "two 2 (29%)"]
    bands = [each.get_attribute("aria-label") for each in page.locator(".histogram li").all()]
    assert [band for band in bands if not band.endswith(" 0 students")] == [
        "0 to under 1: 2 students",
        "4 to under 5: 4 students",
        "10: 1 student",
    ]
    assert words(page.locator("#ungraded li")) == [
        "g: g.zip is damaged, or is not a zip. Make it again."
    ]


def test_the_table_sorts_searches_and_links_to_reports(visit, out):
    page = visit(out / "index.html")
    scores = page.locator("#students tbody tr:visible td:nth-child(2)")
    page.get_by_role("button", name="Score").click()
    assert words(scores) == ["none", "0", "0", "4", "4", "4", "4", "10"]
    page.keyboard.press("Enter")
    assert words(scores)[:2] == ["10", "4"]
    page.get_by_role("searchbox").fill("squared")
    assert words(page.get_by_role("status")) == ["3 of 8"]
    page.get_by_role("searchbox").fill("ZOE")
    page.locator("#students a:visible").click()
    page.wait_for_url(re.compile("report.html$"))
    assert page.title() == "Zoë #1: Doubling"
    assert "known mistake: the number is squared" in page.inner_text(".hint")


def test_what_students_wrote_stays_text(visit, out):
    page = visit(out / "index.html")
    assert page.locator("img").count() == 0
    for part in ("#teach .evidence >> nth=-1", "#teach .names >> nth=-1", "#students", "#skipped"):
        assert MARKUP in page.text_content(part)
    page = visit(next(out.glob("students/img*/report.html")))
    assert page.locator("img, script").count() == 0
    assert MARKUP in page.title() and MARKUP in page.inner_text(".evidence")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("pattern", ["index.html", "students/fff*/report.html"])
def test_pages_fit_a_phone_and_are_readable_in_both_schemes(visit, out, pattern, scheme):
    page = visit(
        next(out.glob(pattern)), color_scheme=scheme, viewport={"width": 360, "height": 700}
    )
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    background, worst = page.evaluate(CONTRAST)
    assert (background > 0.5) == (scheme == "light")
    assert worst >= 4.5


def test_the_html_option_says_what_the_terminal_says(visit, tmp_path):
    write(tmp_path, {"work/double.py": "print(input(), '')"})
    ran = run_grader("work", "-a", doubling(tmp_path), "--html", "page.html", cwd=tmp_path)
    page = visit(tmp_path / "page.html")
    said = words(page.locator(".issue > div > h2, .issue > p, .issue > .well tr"))
    assert said[0].startswith("Fix this first: ") and said[-1].startswith("Run it again: ")
    assert [line for line in said if line not in ran.said] == []


def test_a_report_shows_the_dialogue_and_marks_the_first_difference(visit, tmp_path):
    dialogue = [(None, "", True), ("sweep", "", True)]
    facts = {"signal": "clue", "dialogue": dialogue, "expected": "a  <♡>", "got": "a  <_"}
    no_mypy = Finding(Reason.TOOL_MISSING, {"why": "No mypy."})
    blank = Result("", "Games", "session", "visible", 1, 0, None, "failed")
    results = [
        blank._replace(
            name="clue", finding=Finding(Reason.WRONG_SIGNAL, {**facts, "familiar": "_"})
        ),
        blank._replace(name="ending", status="blocked", cause="clue"),
        blank._replace(name="types", status="unchecked", finding=no_mypy),
    ]
    grade = Grade("game", "Game", results, results, ["A note."])
    (tmp_path / "page.html").write_bytes(html.render([grade, grade], Invocation()))
    page = visit(tmp_path / "page.html")
    first = page.locator("article").first
    assert first.locator(".evidence td").all_inner_texts() == ["sweep", "a  <♡>", "a  <_"]
    assert first.locator("mark").all_inner_texts() == ["_"]
    for text in ("Note: A note.", "also fix 1 other case", "Not checked here. No mypy."):
        assert text in first.text_content()
    assert "Total: 0/4" in page.inner_text("main")
