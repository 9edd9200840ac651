"""Each thing that YAML can demand of a run, a call or a dialogue."""

import pytest
from in_process import report, trying

from grader.model.errors import AuthorError

JAR = """
class Jar:
    def __init__(self, room): self.room, self.size = room, 0
    def put(self, n):
        if self.size + n > self.room: raise ValueError("too many")
        self.size += n
    def __str__(self): return "o" * self.size
"""
STEPS = """call: {function: Jar, args: [3], then: [{method: put, args: [2]},
    {attribute: size, returns: 2}, {method: put, args: [2], raises: ValueError},
    {attribute: size, set: 1}, {method: __str__, returns: o}]}"""
# A check, a right program, an edit that makes it wrong, and what is then said.
CASES = [
    (
        "call: {function: f, args: [-1], raises: ValueError}",
        "class Bad(ValueError): pass\ndef f(x): raise Bad('no')",
        ("(ValueError)", "(KeyError)"),
        "f should raise ValueError, and raised Bad. called f(-1) at p.py, line 2",
    ),
    (
        "call: {function: f, raises: {type: ValueError, message: too big}}",
        "def f(): raise ValueError('It is too big.')",
        ("raise ValueError", "return str"),
        'should raise ValueError, and raised nothing. called f() returned "It is too big."',
    ),
    (
        "call: {function: f, raises: ValueError}",
        "Real = ValueError\ndef f(): raise Real",
        ("= ValueError", "= type('ValueError', (Exception,), {})"),
        "f should raise ValueError",
    ),
    (
        "call: {function: f, examples: [{args: [1], prints: '1'}, {args: [2], prints: '2'}]}",
        "print('loading')\ndef f(x): print(x)",
        ("print(x)", "return x"),
        "f printed nothing.",
    ),
    (
        "call: {function: f, args: [6], kwargs: {by: {$fraction: 1/2}}, returns: 12}",
        "def f(x, *, by): return x / by",
        ("x / by", "x * by"),
        'called f(6, by=Fraction("1/2"))',
    ),
    (
        STEPS,
        JAR,
        ("> self.room", "> 9"),
        "first jar = Jar(3) then jar.put(2) then jar.size called jar.put(2)",
    ),
    (
        "io: {writes: {out/a.csv: 'a,b'}}",
        "import os, csv\nos.mkdir('out')\ncsv.writer(open('out/a.csv', 'w')).writerow('ab')",
        ("'ab'", "'ba'"),
        "Line 1 of out/a.csv is not what was expected.",
    ),
    (
        "io: {writes: {a.pdf: {any: true}}}",
        "open('a.pdf', 'w').write('anything')",
        ("a.pdf", "b.pdf"),
        "It should write the file a.pdf",
    ),
    (
        "call: {function: f, writes: {a: hi}}",
        "def f(): open('a', 'w').write('hi')",
        ("'a'", "'b'"),
        "It should write the file a, and there is none of that name.",
    ),
    (
        "io: {stderr: Usage, exit_status: nonzero}",
        "import sys\nsys.exit('Usage')",
        ("sys.exit", "print"),
        "exit status 0, and should end with one that is not 0",
    ),
    ("io: {exit_status: 3}", "print('x')\nexit(3)", ("3", "4"), "should end with 3"),
    (
        "tolerance: 0.01, session: [{send: '1'}, {expect: 'is 0.33'}]",
        "print('It is', int(input()) / 3, 'm')",
        ("/ 3", "/ 2"),
        "A line is missing.",
    ),
    ('ignore: [order], io: {stdout: "a\\nb"}', "print('b\\na')", ("b", "a"), "In any order"),
    ('exact: true, io: {stdout: "a \\r\\n"}', "print('a \\r')", ("\\r", ""), "expected a \\r\\n"),
    (
        "io: {contains: [lb, '25'], lacks: kg}",
        "print('That is 25 lb.')",
        ("25", "0.25"),
        'should have "25" in it',
    ),
    (
        "session: [{arguments: [x]}, {send: a}, {end_input: true}, {expect: x 1}, {end: true}]",
        "import sys\nprint(sys.argv[1], len(sys.stdin.readlines()))",
        ("sys.argv[1]", "'y'"),
        "arguments x typed a typed (the end of the input) printed y 1",
    ),
    (
        "session: [{send: cat}, {wait: true}]",
        "while not input().isdigit(): pass",
        ("while", "if"),
        "ended when it should have asked for input",
    ),
    (
        "session: [{send: a}, {end: true, writes: {log: a}, exit_status: 0}]",
        "open('log', 'w').write(input())",
        ("input()", "input() * 2"),
        "Line 1 of log",
    ),
    (
        "today: '2000-03-01', io: {stdout: 2000-02-29 2000 12 True}",
        "import time\nfrom datetime import *\nimport time as t\nday = date.today() - timedelta(1)\n"
        "print(day, t.strftime('%Y'), datetime.now().hour, isinstance(day, date))",
        ("(1)", "(2)"),
        "got 2000-02-28",
    ),
]


@pytest.mark.parametrize("without", ["", pytest.param("warden", marks=pytest.mark.slow)])
@pytest.mark.parametrize(("check", "right", "edit", "said"), CASES, ids=[c[0][:40] for c in CASES])
def test_a_right_program_passes_and_a_wrong_one_is_told_why(
    tmp_path, monkeypatch, without, check, right, edit, said
):
    monkeypatch.setenv("GRADER_WITHOUT", without)
    cases = f"- {{name: a, points: 1, {check}}}"
    assert trying(tmp_path, cases, right).score == 1
    assert edit[0] in right
    wrong = trying(tmp_path, cases, right.replace(*edit))
    assert wrong.score == 0 and said in report(wrong)


def test_the_reference_supplies_exceptions_output_and_steps(tmp_path):
    cases = """
    - name: a
      points: 1
      call:
        function: f
        raises: ZeroDivisionError
        prints: {reference: true}
        generate: {args: {x: {integer: [0, 3]}}}
    - {name: b, points: 2, call: {function: Jar, args: [3], then: [{method: put, args: [2]}, {method: __str__}]}}
    """  # noqa: E501
    right = JAR + "def f(x):\n    print(x)\n    return 1 / x\n"
    scores = [
        trying(tmp_path, cases, right.replace(*edit), right).score
        for edit in [("", ""), ("1 / x", "x and 1 / x"), ("print(x)", "print(1)"), ('"o"', '"x"')]
    ]
    assert scores == [3, 2, 2, 1]


def test_partial_credit_goes_on_past_a_call_that_ends_the_program(tmp_path):
    examples = ", ".join(f"{{args: [{n}], returns: {n}}}" for n in range(4))
    cases = (
        f"- {{name: a, points: 2, partial: true, call: {{function: f, examples: [{examples}]}}}}"
    )
    graded = trying(tmp_path, cases, "import os\ndef f(x): return os._exit(0) if x == 1 else x")
    assert graded.score == 1.5 and "(1.5/2)" in report(graded)


@pytest.mark.slow
def test_cpp_prints_throws_and_writes(tmp_path):
    cases = """
    - {name: a, points: 1, call: {function: f, args: [-1], raises: logic_error}}
    - {name: b, points: 2, call: {function: f, examples: [{args: [1], prints: '1'}, {args: [2], prints: '2'}]}}
    - {name: c, points: 4, call: {function: f, args: [1], writes: {log: '1'}}}
    """  # noqa: E501
    right = """
        #include <fstream>
        #include <iostream>
        void f(int x) {
            if (x < 0) throw std::invalid_argument("negative");
            std::cout << x, std::ofstream("log") << x;
        }
    """
    assert trying(tmp_path, cases, right, language="cpp").score == 7
    assert trying(tmp_path, cases, right.replace("< 0", "< -1"), language="cpp").score == 6


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("tolerance: 0.1, rule: {builds: true}", "tolerance has no effect here"),
        ("partial: true, io: {stdout: a}", "partial has no effect here"),
        ("exact: true, session: [{expect: a}]", "exact has no effect here"),
        ("today: soon, io: {stdout: a}", "Give a date as"),
        ("call: {function: f, raises: E, returns: 1}", "A call that raises has no returns"),
        ("call: {function: f, rases: E}", "Did you mean raises?"),
        ("call: {function: f, returns: {$object: P}}", "compared by its fields"),
        ("session: [{expect: a, exit_status: 1}]", "in the step end: true"),
        ("session: [{expect: a}, {line: b}]", "and not both"),
    ],
)
def test_a_key_that_does_not_apply_is_refused_with_its_line(tmp_path, case, words):
    with pytest.raises(AuthorError) as refused:
        trying(tmp_path, f"- {{name: a, {case}}}", "")
    assert "assignment.yaml:6: " in str(refused.value) and words in str(refused.value)


def test_a_binary_file_is_compared_byte_for_byte(tmp_path):
    case, right = "- {name: a, points: 1, io: {writes: [a]}}", "open('a', 'wb').write(b'a\\0\\n')"
    assert trying(tmp_path, case, right, right).score == 1
    said = report(trying(tmp_path, case, right.replace("\\n", " \\n"), right))
    assert "expected 3 bytes got 4 bytes note they first differ at byte 3" in said
