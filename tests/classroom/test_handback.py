"""What students are handed back holds nothing of a case that they may not see."""

import zipfile

import pytest
from classes import contents, grade_class, page_text
from helpers import run_grader, write
from shipping import CORRECT, WRONG, WRONG_WHERE_HIDDEN, doubling

pytestmark = pytest.mark.slow

LAST = "examples: [{args: [-7654321]}]}\n"
MORE = """\
          - name: classified gate
            visibility: hidden
            hint: classified hint
            call: {function: double, examples: [{args: [-1234567]}]}
          - name: later on
            visibility: after_due_date
            needs: classified gate
            call: {function: double, examples: [{args: [2]}]}
          - {name: classified essay, points: 1, manual: true, visibility: hidden}
"""


def everything(folder):
    """The names and the bytes of all in it, unzipped."""
    with zipfile.ZipFile(folder / "canvas.zip") as archive:
        inside = {name: archive.read(name) for name in archive.namelist()}
    assert len(inside) == 3
    return repr([contents(folder), inside])


def test_each_stage_shows_its_own_cases_and_a_hidden_one_is_never_shown(tmp_path):
    assignment, folder = doubling(tmp_path, (LAST, LAST + MORE)), tmp_path / "out/handback"
    programs = [CORRECT, WRONG, WRONG_WHERE_HIDDEN]
    write(tmp_path / "class", {f"s_1{n}_90{n}_double.py": text for n, text in enumerate(programs)})
    grade_class(tmp_path, assignment, "--show", "after_published")
    shown = everything(folder)
    assert "secret negatives" in shown and "7654321" in shown
    assert "classified" not in shown and "1234567" not in shown
    assert any('until "a hidden case" passes' in page_text(p) for p in folder.glob("*/*.html"))

    grade_class(tmp_path, assignment, "--show", "after_due_date")
    assert "later on" in everything(folder) and "secret" not in everything(folder)

    assert "0 graded, 3 unchanged" in grade_class(tmp_path, assignment).out
    shown = everything(folder)
    assert "Small numbers" in shown and "also counts 3 cases that this report leaves out" in shown
    assert [
        w for w in ("secret", "classified", "7654321", "1234567", "later on") if w in shown
    ] == []


def test_the_html_option_writes_the_same_view(tmp_path):
    assignment = doubling(tmp_path)
    write(tmp_path, {"class/a/double.py": WRONG})
    grade_class(tmp_path, assignment)
    arguments = ["class/a", "-a", assignment, "--show", "visible"]
    assert "Add --html FILE" in run_grader(*arguments, cwd=tmp_path).err
    run_grader(*arguments, "--html", "a.html", cwd=tmp_path)
    alone = page_text(tmp_path / "a.html")
    assert "it triples" in alone and "secret" not in (tmp_path / "a.html").read_text("utf-8")
    assert page_text(tmp_path / "out/handback/a/report.html") == f"a {alone}"
