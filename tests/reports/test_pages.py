"""The report and the class overview, in a real browser."""

import re
import shutil
from urllib.parse import unquote

import pytest
from classes import (
    ADDS_TWO,
    RIGHT,
    SQUARES,
    doubling,
    grade_class,
    gradescope_export,
    with_reflection,
)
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


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """Late work, manual points, a missing PDF and a copy."""
    folder = tmp_path_factory.mktemp("marked")
    long = f"def f(a, b):\n    return [{MARKUP!r}, a * {' + b * '.join(map(str, range(40)))}]\n"
    time = "2027-03-12 12:00:00 Z"
    uploads = {
        "One": (time, {"double.py": long + RIGHT, "reflection.pdf": b"%PDF"}),
        "Two": (time, {"double.py": "# Mine.\n" + long.replace("b", "c") + SQUARES}),
        "Three": (time, {"double.py": RIGHT, f"{MARKUP}.pdf": b"%PDF"}),
    }
    write(folder / "class", gradescope_export(uploads))
    policy = "format: 1\ndue: 2027-03-11T23:59:00Z\nlate: {percent_per_day: 10}\nattempts: 1\n"
    adjustments = f"student,Reflection,comment\nOne,5,{MARKUP}{'w' * 100}\nTwo,,\nThree,0,\n"
    write(folder, {"policy.yaml": policy, "out/adjustments.csv": adjustments})
    grade_class(folder, with_reflection(folder), "--policy", "policy.yaml")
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


def test_the_overview_shows_what_is_left_for_a_person(visit, marked):
    page = visit(marked / "index.html")
    assert words(page.locator("#unfinished :is(h3, li)")) == [
        "Reflection 1 student, out of 5",
        "Two",
    ]
    assert words(page.locator(".missing li")) == ["Two"]
    assert words(page.locator(".present li")) == ["One", f"Three as {MARKUP}.pdf"]
    for link in page.locator(".present a").all():
        assert (marked / unquote(link.get_attribute("href"))).read_bytes() == b"%PDF"
    assert words(page.locator("#students td:nth-child(2)")) == ["13.5", "9", "unfinished"]
    assert "1 day late: 15 less 1.5" in page.inner_text("#students")
    page.get_by_role("link", name="13.5").click()
    page.wait_for_url(re.compile("handback/one.*/report.html$"))
    assert words(page.locator("#mark tr"))[-2:] == ["Late penalty -1.5", "Score 13.5/15"]
    assert MARKUP in page.inner_text(".comment") and page.locator("img").count() == 0


def test_alike_programs_stand_side_by_side(visit, marked):
    page = visit(marked / "index.html")
    assert words(page.locator(".pair > summary")) == ["One 001 and Two 002 100"]
    page.click(".pair > summary")
    left, right = page.locator(".code").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert words(left.locator("tr:has(mark) th")) == ["1", "2"]
    assert words(right.locator("tr:has(mark) th")) == ["2", "3"]
    assert MARKUP in left.inner_text() and page.locator("img").count() == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("folder", "pattern"),
    [
        ("out", "index.html"),
        ("out", "students/fff*/report.html"),
        ("marked", "index.html"),
        ("marked", "handback/one*/report.html"),
    ],
)
def test_pages_fit_a_phone_and_are_readable_in_both_schemes(
    visit, request, folder, pattern, scheme
):
    out = request.getfixturevalue(folder)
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
    for text in (
        "Note: A note.",
        "1 other case can earn nothing until this passes",
        "Not checked here. No mypy.",
    ):
        assert text in first.text_content()
    assert "Total: 0/4" in page.inner_text("main")
