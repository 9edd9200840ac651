"""A folder that new makes works at once, and a refusal leaves nothing behind."""

import json
import re

import pytest
from helpers import run_grader, write

pytestmark = pytest.mark.slow

SOLUTIONS = {
    "a filter": ("sum.py", "print(sum(map(int, open(0).read().split())))\n", "A first input"),
    "prompts": ("ask.py", "print('Twice:', 2 * int(input('Number? ')))\n", "A first dialogue"),
    "functions": ("lib.py", "def twice(n: int):\n    return 2 * n\n", "A first call of twice"),
    "a game": ("game.py", "while input('? ') != 'quit':\n    print(2 * 2)\n", "A first dialogue"),
}


@pytest.mark.parametrize("kind", SOLUTIONS)
def test_the_folder_verifies_and_grades_wherever_it_is_moved(kind, tmp_path):
    name, text, starter = SOLUTIONS[kind]
    wrong = text.replace("2 *", "3 *").replace("sum(", "1 + sum(")
    write(tmp_path, {f"mine/{name}": text, f"wrong/{name}": wrong})
    made = run_grader("new", f"mine/{name}", cwd=tmp_path)
    assert made.status == 0, made.said
    folder = (tmp_path / f"{name[:-3]}-assignment").rename(tmp_path / "my cöurse")
    (tmp_path / "mine" / name).unlink()

    assert run_grader("verify", folder, cwd=tmp_path).status == 0
    graded = run_grader("wrong", "-a", folder, cwd=tmp_path)
    drawn = ["twice on many inputs"] if kind == "functions" else []
    assert (graded.score, graded.failed) == (0, [starter, *drawn])
    for file in folder.glob("*.yaml"):
        line = re.match(
            r"# yaml-language-server: \$schema=([^#\n]+)(#/\$defs/(\w+))?\n", file.read_text()
        )
        schema = json.loads((folder / line[1]).read_text("utf-8"))
        assert line[3] in (None, *schema["$defs"])


def test_cpp_with_a_header_saved_by_a_windows_editor(tmp_path):
    main = '#include <cstdio>\r\n#include "k.h"\r\nint main() { std::printf("%d\\n", K); }\r\n'
    write(tmp_path, {"k: 1.cpp": main.encode("utf-16"), "k.h": "const int K = 7;\n", "other.h": ""})
    assert run_grader("new", "k: 1.cpp", "--out", "a/b", cwd=tmp_path).status == 0
    assert sorted(f.name for f in (tmp_path / "a/b/reference").iterdir()) == ["k.h", "k: 1.cpp"]
    assert run_grader("a/b/reference", "-a", "a/b", cwd=tmp_path).score == 1


def test_the_commented_examples_work_when_the_comments_are_taken_off(tmp_path):
    text = "def add(a, b):\n    return a + b\n\n\nprint(add(*map(int, input().split())))\n"
    write(tmp_path, {"add.py": text})
    assert run_grader("new", "add.py", "--out", "x", cwd=tmp_path).status == 0
    main = tmp_path / "x/assignment.yaml"
    opened = re.sub(r"(?m)^(  )?# (- |  |(total|ignore|limits|files):)", r"\1\2", main.read_text())
    files = {"assignment.yaml": opened.replace("total: 10", "total: 6"), "data.txt": "1"}
    write(tmp_path / "x", {**files, "tests/1.in": "1 1\n", "tests/1.out": "2\n"})
    ran = run_grader("verify", "x", cwd=tmp_path)
    assert (ran.status, "(6 in 5 cases)" in ran.out) == (0, True), ran.said


def test_a_solution_that_answers_nothing_still_gives_a_folder(tmp_path):
    write(tmp_path, {"quiet.py": "class Stack:\n    pass\n"})
    (tmp_path / "here").mkdir()
    made = run_grader("new", "../quiet.py", "--out", ".", cwd=tmp_path / "here")
    assert "It checks only that a program builds" in made.out
    assert run_grader("verify", "here", cwd=tmp_path).status == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "new primes.cpp --out"),
        (["none.py"], "There is no file named none.py."),
        (["empty.py"], "empty.py is empty."),
        (["bad.py"], "bad.py does not build, so no folder was made."),
        (["a.rb"], "a.rb is none of Python, C++, C and Java. Say how to run it"),
        (["a.rb", "--build", "make"], "--build needs --run too"),
        (["a.rb", "--run", "a && b"], 'For more, use: sh -c "a && b"'),
        (["a.rb", "--run", "no-such-tool {file}"], "needs the program `no-such-tool`"),
        (["good.py", "--out", "full"], "full is already there."),
        (["good.py", "--out", "a.rb"], "a.rb is already there."),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(arguments, words, tmp_path):
    files = {"empty.py": "", "bad.py": "def", "a.rb": "p 1", "good.py": "1", "full/mine": "1"}
    before = sorted(write(tmp_path, files).rglob("*"))
    ran = run_grader("new", *arguments, cwd=tmp_path)
    assert ran.status == 2
    assert words in ran.err
    assert sorted(tmp_path.rglob("*")) == before
