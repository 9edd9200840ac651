"""Record dialogues at a real terminal, and add them to files that an author has written."""

import sys

import pexpect
import pytest
import yaml
from helpers import ROOT, run_grader, write
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.assignment.strict_yaml import StrictYaml
from grader.authoring import yaml_text

pytestmark = pytest.mark.slow

ECHO = 'print("Hello.")\nwhile (line := input("> ")) != "bye":\n    print("You said", line)\n'
YAML = """\
# Mine.
format: 1
language: python
submission: {file: echo.py}
reference: echo.py
total: 1  # so far
cases:
  # The first.
  - {name: builds, points: 1, rule: {builds: true}}

# Generous.
limits: {memory_mb: 300}
"""


def folder(path, program=ECHO, text=YAML):
    return write(path, {"echo.py": program, "assignment.yaml": text})


def record(path, lines, *options, then=""):
    """Types each line at a prompt, and then a control key. Gives the status and the screen."""
    arguments = [str(ROOT / "run_grader.py"), "record", str(path), *options]
    child = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120)
    for line in lines:
        child.expect_exact("> ")
        child.sendline(line)
    if then:
        child.expect_exact("> ")
        child.sendcontrol(then)
    screen = child.read()
    return child.wait(), screen


def last_case(path):
    return yaml.safe_load((path / "assignment.yaml").read_text("utf-8"))["cases"][-1]


def test_a_dialogue_becomes_a_case_and_the_rest_of_the_file_stays(tmp_path):
    lines = ["no", """- a: "b" # it's \\ ♥""", "", "bye"]
    status, screen = record(folder(tmp_path), lines, "--name", "yes: 1", "--points", "2.5")
    assert status == 0, screen
    assert "Its total was raised" in screen
    added = """
  - name: "yes: 1"
    points: 2.5
    session:
      - line: "Hello."
      - send: "no"
      - line: "You said no"
      - send: '- a: "b" # it''s \\ ♥'
      - line: 'You said - a: "b" # it''s \\ ♥'
      - send: ""
      - line: "You said"
      - send: "bye"
      - end: true
"""
    expected = YAML.replace("true}}\n", "true}}\n" + added).replace("total: 1", "total: 3.5")
    assert (tmp_path / "assignment.yaml").read_text("utf-8") == expected

    write(
        tmp_path, {"own/echo.py": ECHO.replace("> ", ""), "bad/echo.py": ECHO.replace("You", "I")}
    )
    assert run_grader("own", "-a", ".", cwd=tmp_path).score == 3.5
    assert run_grader("bad", "-a", ".", cwd=tmp_path).failed == ["yes: 1"]


def test_ctrl_d_saves_so_far_and_keeps_crlf(tmp_path):
    folder(tmp_path, text=YAML.replace("\n", "\r\n").encode())
    assert record(tmp_path, ["a\x1b[A", "a"], then="d")[0] == 0
    steps = [{"line": "Hello."}, {"send": "a"}, {"line": "You said a"}, {"wait": True}]
    assert last_case(tmp_path) == {"name": "Dialogue 1", "points": 1, "session": steps}
    assert b"\n" not in (tmp_path / "assignment.yaml").read_bytes().replace(b"\r\n", b"")


def test_ctrl_d_before_any_answer_says_to_play_on(tmp_path):
    folder(tmp_path, "print(input('> ') + input('> '))\n")
    status, screen = record(tmp_path, ["a"], then="d")
    assert status == 2 and "nothing was saved. Play on until it has answered." in screen
    assert (tmp_path / "assignment.yaml").read_text() == YAML


def test_only_signals_are_expected_and_files_fix_the_draw(tmp_path):
    program = "print('Hi')\ninput('> ')\nprint('Well...')\nprint('It was', open('n').read())\n"
    folder(tmp_path, program, YAML + "signals: {answer: {regex: 'was (\\d+)'}}\n")
    assert record(tmp_path, ["1"], "--files", "{n: '7'}")[0] == 0
    case = last_case(tmp_path)
    assert case["files"] == {"n": "7"}
    assert case["session"] == [{"send": "1"}, {"expect": "It was 7"}, {"end": True}]


def test_a_program_that_answers_at_the_end_of_input_gives_an_io_case(tmp_path):
    folder(tmp_path, "import sys\nprint(len(sys.stdin.readlines()))\n")
    assert run_grader("record", ".", cwd=tmp_path, input="a\nb\n").status == 0
    assert last_case(tmp_path)["io"] == {"stdin": "a\nb\n", "stdout": "2\n"}


def test_a_reference_that_draws_at_random_gets_a_warning(tmp_path):
    folder(tmp_path, "import random\ninput('> ')\nprint(random.random())\n")
    status, screen = record(tmp_path, ["1"])
    assert status == 0
    assert "A correct program that uses random in another way would fail this case" in screen


@pytest.mark.parametrize(
    ("program", "lines", "then", "status", "words"),
    [
        (ECHO, ["a"], "c", 130, "Interrupted."),
        (ECHO, [], "d", 2, "Nothing was typed"),
        ("print(int(input('> ')))", ["a"], "", 2, "It crashed with ValueError."),
        ("import time\ninput('> ')\nprint(time.time())", ["a"], "", 2, "did not do the same"),
    ],
)
def test_a_dialogue_that_is_no_case_saves_nothing(program, lines, then, status, words, tmp_path):
    ended, screen = record(folder(tmp_path, program), lines, then=then)
    assert (ended, words in screen) == (status, True), screen
    assert (tmp_path / "assignment.yaml").read_text("utf-8") == YAML


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "Ctrl-D ends the dialogue early"),
        (["echo.py"], "To start an assignment from it, use: new echo.py"),
        (["wordel"], "Did you mean wordle?"),
        ([".", "--name", "builds"], 'The name "builds" is taken.'),
        ([".", "--points", "nan"], "--points must be 0 or more"),
        ([".", "--files", "{n: {file: none}}"], "There is no file"),
    ],
)
def test_a_wrong_argument_is_refused_before_anything_is_played(arguments, words, tmp_path):
    ran = run_grader("record", *arguments, cwd=folder(tmp_path), input="bye\n")
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def strictly(text):
    return StrictYaml(text, lambda *problem: pytest.fail(f"{problem} in {text!r}")).data


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.text(st.characters(min_codepoint=1, exclude_categories=["Cs"]) | st.sampled_from("'\"\\ #"))
)
def test_any_text_is_read_back_as_it_was(text):
    assert strictly(f"- send: {yaml_text.quote(text)}\n") == [{"send": text}]


@pytest.mark.parametrize(
    "text",
    [
        "cases:\n- name: a",
        "cases:\n    -   name: a\n    # Later.\n",
        "cases: &all\n  - name: &a a\n  - name: *a\ntitle: t\n",
        "cases:\n  - hint: |\n      # text\n\n# On title.\n\ntitle: t\n",
        "cases:\n  - hint: |+\n      kept\n\n\ntitle: t\n",
        "---\n  cases:\n    - name: a\n  title: t\n...\n",
        "cases: [{name: a}]  # Short.\ntitle: t\n",
        "cases: [\n  {name: a},  # One.\n]\n",
        "{cases: [{name: a}], title: t}",
    ],
)
def test_a_case_is_added_to_any_layout(text):
    before = strictly(text)
    lines = yaml_text.case_lines("new", 1, ["session:", '  - send: "a, b"', "  - end: true"])
    after = yaml_text.with_case(text, lines, 1)
    case = {"name": "new", "points": 1, "session": [{"send": "a, b"}, {"end": True}]}
    assert strictly(after) == {**before, "cases": [*before["cases"], case]}
    assert after.count("#") == text.count("#")
