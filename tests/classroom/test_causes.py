"""The class page groups students by what is wrong, however their programs are written."""

import html
import re

import pytest
from helpers import run_grader, write

pytestmark = pytest.mark.slow

ASSIGNMENT = """format: 1
language: python
submission: {file: p.py}
reference: p.py
cases:
  - {name: some, points: 1, call: {function: total, args: [[4, 1, 2]]}}
  - {name: none, points: 1, call: {function: total, args: [[]]}}
"""
PROGRAMS = {
    "a": "def total(v):\n    if v:\n        return sum(v)\n",
    "b": "def total(items):\n    for _ in items:\n        return sum(items)  # <b>\n",
    "c": "def total(v):\n    return sum(v[1:])\n",
    "d": "def total(w):\n    return sum(w[i] for i in range(1, len(w)))\n",
    "e": "def total(v)\n    return 0\n",
    "f": "\ndef total(items)\n    pass\n",
    "g": "def total(v):\nreturn 0\n",
    "h": "def total(v):\n\nreturn 1\n",
}


def test_each_cause_has_a_title_and_a_repaired_example(tmp_path):
    files = {f"class/{name}/p.py": text for name, text in PROGRAMS.items()}
    write(tmp_path, {"a.yaml": ASSIGNMENT, "p.py": "def total(v):\n    return sum(v)\n", **files})
    run_grader("class", "class", "-a", "a.yaml", "--out", "out", cwd=tmp_path)
    page = (tmp_path / "out/index.html").read_text("utf-8")
    clusters = {
        html.unescape(re.search("<b>(.*?)</b>", each)[1]): each
        for each in re.findall(r'<details class="cluster">.*?</details>', page, re.DOTALL)
    }
    members = {title: re.findall("<bdi>(.)</bdi>", each) for title, each in clusters.items()}
    assert members == {
        "total returns None for an empty list": ["a", "b"],
        "total: a number here is off by one": ["c", "d"],
        "does not build: SyntaxError: expected ':'": ["e", "f"],
        "does not build: IndentationError: expected an indented block after function definition "
        "on line ...": ["g", "h"],
    }
    example = clusters["total: a number here is off by one"]
    assert "with a repair that passes" in example
    assert "return sum(v[0:])" in example
    for student in (tmp_path / "out/handback").rglob("*.html"):
        assert "v[0:]" not in student.read_text("utf-8")
