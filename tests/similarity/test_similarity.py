"""Copies are found through their disguises, in any language, and honest overlap is discounted."""

import random

import pytest
from classes import RIGHT, contents, doubling, grade_class, scores, table
from helpers import REFERENCES, ROOT, write
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.disguises import disguised
from grader.similarity import passages
from grader.similarity.ranking import Comparison

WORDLES = [
    path.read_text("utf-8") for path in sorted(ROOT.glob("student_submissions/styles/w*/wordle.py"))
]
FILTERS = [
    path.read_text("utf-8") for path in sorted(ROOT.glob("student_submissions/styles/*/*.cpp"))
]
SUM = "static int sum(int[] a) { int t = 0; for (int i=0; i<a.length; i++) t += a[i]-1; return t; }"
TOP = (
    "static int top(int[] a) { int m = a[0]; for (int x : a) { if (x > m) { m = x; } } return m; }"
)
COPIED = """\
static int best(int[] data) // mine
{
    int b = data[0];
    for (int v : data)
        if ((v > b))
            b = v;
    return b;
}
/* adds */ static int add(int[] xs)
{ int s=0; for(int k=0;k<xs.length;k++) { s += xs[k] - 1; } return s; }
"""


def hashes(name, text):
    return {passage.hash for passage in passages.of({name: text})}


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("A.java", f"class A {{\n{SUM}\n{TOP}\n}}", f"class B\n{{\n{COPIED}}}"),
        ("a.c", f"{SUM}\n{TOP}", f"#include <stdio.h>\n{COPIED}"),
        (
            "a.rb",
            "def f(a)\n t = 0\n a.each do |x| t += x * 2 end\n t\nend",
            "# mine\ndef g(b)\n s=0\n b.each do |y|\n s += y*2\n end\n s\nend",
        ),
        ("a.unheard-of", "let a be 1 + b * (a - 2) / c", "let x  be 1+y*(x-2)/z"),
        *(
            (
                path.name,
                text := path.read_text("utf-8"),
                disguised(path.name, text, random.Random(0), 0),
            )
            for path in REFERENCES.values()
        ),
    ],
    ids=range(7),
)
def test_names_comments_layout_and_order_change_nothing(name, one, other):
    assert hashes(name, one) == hashes(name, other) != set()


def test_how_names_are_used_does_count():
    assert hashes("a.py", "x = a + b * a - b / c + a") != hashes(
        "a.py", "x = a + b * b - a / c + c"
    )


@pytest.mark.parametrize(("name", "texts"), [("wordle.py", WORDLES), ("filter.cpp", FILTERS)])
def test_copies_with_idle_statements_come_first(name, texts):
    chance = random.Random(1)
    copied = chance.sample([n for n, text in enumerate(texts) if len(text) > 1500], 3)
    programs = [*texts, *(disguised(name, texts[n], chance, 3) for n in copied)]
    pairs = Comparison([{name: text} for text in programs], []).pairs(len(programs))
    assert {pair[:2] for pair in pairs[:3]} == {(n, len(texts) + k) for k, n in enumerate(copied)}


def test_starter_code_and_what_many_share_count_for_nothing():
    given_out = REFERENCES["filter-python"].read_text("utf-8")
    own = [f"print(a + {n} * b - {n} * c / {n} + d)" for n in range(12)]
    programs = [{"given.py": given_out, "own.py": text} for text in own]
    assert Comparison(programs[:2], []).pairs(2)[0].score > 90
    assert Comparison(programs[:2], [{"other-name.py": given_out}]).pairs(2) == []
    assert Comparison(programs, []).pairs(12) == []


@given(st.sampled_from([".py", ".cpp", ".java", ""]), st.text("ab1 \n\t{}();#/*\"'\\=\ufeff\0"))
def test_any_text_has_passages_within_its_lines(suffix, text):
    text = f"x = y + 1 - z * 2 / x - y\n{text}"
    lines = {t.line for passage in passages.of({f"p{suffix}": text}) for t in passage.tokens}
    assert 1 in lines and max(lines) <= text.count("\n") + 1


@pytest.mark.slow
def test_a_class_is_compared_with_itself_and_an_earlier_term(tmp_path):
    def program(text):
        """It is never called, so each of these doubles."""
        return "def unused():\n" + "".join(f" {line}\n" for line in text.split("\n")) + RIGHT

    a, b, c = WORDLES[0], WORDLES[1], WORDLES[-1]
    copy = disguised("a.py", a, random.Random(0), 0)
    texts = {"class/a": a, "class/copy": copy, "class/b": b, "class/c": c, "2026/x": b, "2026/y": b}
    write(tmp_path, {f"{name}/double.py": program(text) for name, text in texts.items()})
    assignment, out = doubling(tmp_path), tmp_path / "out"

    def pairs(*more):
        assert grade_class(tmp_path, assignment, *more).status == 0
        rows = table(out / "similarity.csv")
        assert [float(r["score"]) for r in rows] == sorted(
            (float(r["score"]) for r in rows), reverse=True
        )
        return {(row["student_a"], row["student_b"]) for row in rows if float(row["score"]) > 80}

    assert pairs() == {("a", "copy")}
    assert (
        (out / "similarity.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent_a,student_b,score,")
    )
    before = scores(out), contents(out / "handback")
    assert pairs("--earlier", "2026") == {("a", "copy"), ("b", "x (2026)"), ("b", "y (2026)")}
    assert pairs("--starter", "class/a/double.py") == set()
    assert (scores(out), contents(out / "handback")) == before
    write(tmp_path, {"empty/a/essay.pdf": ""})
    assert (
        "No upload in empty holds double.py"
        in grade_class(tmp_path, assignment, "--earlier", "empty").err
    )
