"""What a failure shows is whole and true, and a dialogue holds all that the reference said."""

import pytest
from in_process import report, trying

from grader.model.errors import SolutionError
from grader.reports.errors import explain

ASKS = "n = int(input('Height: '))\nfor i in range(n):\n    print(' ' * (n - i) + '#')\n"
PLAYED = "- {name: a, points: 1, session: [{send: '2'}]}"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("'Height: '", "''", None),
        ("n = int(input('Height: '))", "print('How high')\nn = int(input())", None),
        ("' ' * (n - i) + ", "", "at the mark, expected a space"),
        ("'#')\n", "'#')\nprint('Bye')\n", "goes on after the point where it should end"),
        ("'#')\n", "'#', end='\\n\\n')\n", "extra (an empty line)"),
        ("'#')\n", "'#')\ninput()\n", "asked for more input when it should have ended"),
        ("n = ", "print('Hello')\nn = ", "extra Hello"),
    ],
)
def test_a_dialogue_from_the_reference_is_held_line_by_line(tmp_path, old, new, said):
    graded = trying(tmp_path, PLAYED, ASKS.replace(old, new), ASKS)
    assert graded.score == (said is None) and (said or "") in report(graded)


def test_the_earlier_call_whose_leftovers_break_this_one_is_shown(tmp_path):
    cases = """
    - name: a
      points: 1
      call:
        function: f
        examples: [{args: [1], returns: [1]}, {args: [0], returns: []}, {args: [2], returns: [2]}]
    """
    program = "def f(x, seen=[]):\n    return (seen.append(x) or seen) if x else []\n"
    said = report(trying(tmp_path, cases, program))
    assert "first f(1) called f(2) expected [2] got [1, 2]" in said
    assert "alone, this call is right" in said
    assert "alone" not in report(trying(tmp_path, cases, "def f(x): return [1] if x else []"))


def test_every_argument_of_a_long_call_is_shown(tmp_path):
    cases = f"- {{name: a, call: {{function: f, args: [{list(range(200))}, last], returns: 1}}}}"
    said = report(trying(tmp_path, cases, "def f(a, b): return 2"))
    assert "called f( [0, 1, 2," in said and '198, 199], "last", )' in said


def test_spaces_at_the_ends_of_an_input_can_be_seen(tmp_path):
    cases = """
    - {name: a, io: {stdin: " hi \\n", stdout: hi}}
    - {name: b, hint: A fault of its own., session: [{send: "ho "}, {expect: "no"}]}
    """
    said = report(trying(tmp_path, cases, "print(input())"))
    assert 'input " hi "' in said and 'typed "ho "' in said


def test_a_signal_gets_the_right_article_and_keeps_its_sign(tmp_path):
    top = "signals: {answer: {regex: 'is\\W*(\\d+)'}}\nignore: [wording]"
    cases = "- {name: a, points: 1, session: [{expect: it is 5}]}"
    assert "printed an answer that" in report(
        trying(tmp_path, cases, "print('is 5\\nis 6')", top=top)
    )
    assert trying(tmp_path, cases, "print('it is -5')", top=top).score == 0


def test_a_reference_that_returns_what_cannot_be_compared_is_the_authors_error(tmp_path):
    program = "def f(): return [lambda: 1]"
    with pytest.raises(SolutionError) as refused:
        trying(tmp_path, "- {name: a, call: {function: f}}", program, program)
    assert "f returns a function, which cannot be compared by value" in explain(refused.value)


@pytest.mark.slow
def test_a_cpp_float_has_a_floats_precision_and_a_crash_its_line(tmp_path):
    cases = """
    - {name: a, points: 1, call: {function: third, args: [1.5], returns: 0.5000000001}}
    - {name: b, points: 2, call: {function: third, args: [1.0], returns: 0.3333333333}}
    - {name: c, points: 4, call: {function: third, args: [1.0], returns: 0.33333}}
    - {name: d, points: 8, call: {function: at, args: [8], returns: 0}}
    """
    program = "float third(float x) { return x / 3; }\nint at(long n) {\n return *(int *)n; }"
    graded = trying(tmp_path, cases, program, language="cpp")
    assert graded.score == 3 and "at p.cpp, line 3" in report(graded)
