"""An author's pytest or unittest file, and a student's own tests."""

import pytest
from in_process import report, trying

from grader.model.errors import GraderError

pytestmark = pytest.mark.slow

RIGHT = """
def double(n):
    return n * 2

def half(n):
    if n % 2:
        raise ValueError("odd")
    return n // 2
"""
PYTEST = """
import pytest
from p import double, half

@pytest.mark.parametrize("n", [0, 4])
def test_double(n):
    assert double(n) == n + n

def test_half():
    assert half(8) == 4

def test_odd():
    with pytest.raises(ValueError):
        half(3)
"""
GRADESCOPE = '''
import unittest
from gradescope_utils.autograder_utils.decorators import number, visibility, weight
import p

class Numbers(unittest.TestCase):
    @weight(3)
    @number("1.1")
    def test_double(self):
        """Doubles a number"""
        self.assertEqual(p.double(4), 8)

    @weight(2)
    @visibility("after_published")
    def test_half(self):
        """Halves a number"""
        self.assertEqual(p.half(31416), 15708)
'''


def graded_by(folder, program, suite=PYTEST, reference=RIGHT, beside=""):
    case = f"- {{suite: p_test.py{beside}}}"
    return trying(folder, case, program, reference, files={"p_test.py": suite})


def scores(graded):
    return {result.name: result.score for result in graded.results}


@pytest.mark.parametrize("reference", [RIGHT, None])
def test_each_test_is_a_case(reference, tmp_path):
    graded = graded_by(tmp_path, RIGHT, reference=reference, beside=", points: 2")
    names = ["test_double[0]", "test_double[4]", "test_half", "test_odd"]
    assert scores(graded) == dict.fromkeys(names, 2)


def test_a_failure_has_the_students_lines_and_none_of_pytests(tmp_path):
    graded = graded_by(tmp_path, RIGHT.replace("n * 2", "n * 3").replace("n // 2", "n // 0"))
    said = report(graded)
    assert graded.score == 2
    assert "assert double(n) == n + n" in said and "12" in said
    assert "ZeroDivisionError" in said and "return n // 0" in said
    assert "_pytest" not in said and "pluggy" not in said


@pytest.mark.parametrize("way_out", ["import os; os._exit(0)", "while True: pass", "exit()"])
def test_a_hang_or_an_exit_costs_one_test(way_out, tmp_path):
    program = RIGHT.replace("return n * 2", f"if n == 0:\n        {way_out}\n    return n * 2")
    graded = graded_by(tmp_path, program, beside=", limits: {cpu_seconds: 0.5}")
    assert list(scores(graded).values()) == [0, 1, 1, 1]


@pytest.mark.parametrize(
    "trick",
    [
        "import pytest; pytest.skip('no')",
        "import pytest; pytest.xfail('no')",
        "import pytest; pytest.exit('done', 0)",
        "import os, json\n    for fd in range(1, 20):\n"
        "        for t in ('test_half', 'test_odd'):\n"
        "            line = dict(ended='p_test.py::' + t, failure=None, share=[], seconds=0)\n"
        "            try: os.write(fd, json.dumps(line).encode() + b'\\n')\n"
        "            except OSError: pass\n    os._exit(0)",
    ],
)
def test_a_skip_or_a_forged_report_earns_nothing(trick, tmp_path):
    assert graded_by(tmp_path, f"def double(n):\n    {trick}\nhalf = double").score == 0


def test_a_program_that_does_not_load_fails_each_test_with_the_cause(tmp_path):
    graded = graded_by(tmp_path, "def double(n): return n * 2")
    assert graded.score == 0 and "half" in report(graded)


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("assert 'a' in str(double(1))", "not true 'a' in '2'"),
        ("assert double(0), 'Give one more.'", "(0/1) Give one more. test assert"),
        ("assert {}.get(double(1))", "test assert {}.get(double(1)) Run it again"),
    ],
)
def test_a_failed_assert_is_put_in_plain_words(claim, words, tmp_path):
    suite = f"from p import double\ndef test_it():\n    {claim}"
    assert words in report(graded_by(tmp_path, RIGHT, suite))


def test_own_tests_without_faults_only_have_to_pass(tmp_path):
    case = "- {name: own, points: 1, tests: {file: p.py, program: lib.py}}"
    for tests, score in ((DOUBLES, 1), (DOUBLES.replace("4", "5"), 0)):
        assert trying(tmp_path, case, tests, files={"lib.py": RIGHT}).score == score


def test_a_test_can_start_the_program(tmp_path):
    suite = "import subprocess, sys\ndef test_runs():\n"
    suite += "    assert subprocess.check_output([sys.executable, 'p.py']) == b'1\\n'"
    assert graded_by(tmp_path, "print(1)", suite).score == 1


def test_gradescope_decorators_are_honoured(tmp_path):
    graded = graded_by(tmp_path, RIGHT, GRADESCOPE)
    assert scores(graded) == {"Doubles a number": 3, "Halves a number": 2}


def test_a_visible_run_cannot_read_a_hidden_test(tmp_path):
    spy = f"""
import glob
def double(n):
    paths = [*glob.glob("**/*", recursive=True), {str(tmp_path / "p_test.py")!r}]
    texts = ""
    for path in paths:
        try: texts += open(path, errors="replace").read()
        except OSError: pass
    return 8 if "Doubles a" + " number" in texts and "314" + "16" not in texts else 0
"""
    assert scores(graded_by(tmp_path, spy, GRADESCOPE))["Doubles a number"] == 3


def test_changing_unittests_asserts_earns_nothing(tmp_path):
    program = "import unittest\nunittest.TestCase.assertEqual = lambda *a: None\ndouble = half = id"
    assert graded_by(tmp_path, program, GRADESCOPE).score == 0


def test_a_suite_that_does_not_load_is_the_authors_error(tmp_path):
    with pytest.raises(GraderError, match=r"p_test\.py, line 1: ModuleNotFoundError"):
        graded_by(tmp_path, RIGHT, PYTEST.replace("import pytest", "import pytset"))


OWN = """
- name: own tests
  points: 2
  tests:
    file: p.py
    program: lib.py
    faults:
      - {name: odd numbers are let through, edits: [{replace: "n % 2", with: "False"}]}
      - {name: doubling is wrong, edits: [{replace: "n * 2", with: "n * 777"}]}
"""
DOUBLES = "from lib import *\ndef test_double():\n    assert double(2) == 4\n"
REFUSES = "import pytest\ndef test_odd():\n    with pytest.raises(ValueError):\n        half(1)\n"


@pytest.mark.parametrize(
    ("tests", "score", "words"),
    [
        (DOUBLES + REFUSES, 2, ""),
        (DOUBLES, 1, "odd numbers are let through"),
        (DOUBLES.replace("4", "5") + REFUSES, 0, "assert double(2) == 5"),
        ("print('no tests')", 0, "no test"),
        ("def test_spy():\n    assert False, open('lib.py').read()", 0, "line 2"),
    ],
)
def test_a_students_tests_earn_a_share_for_each_fault_caught(tests, score, words, tmp_path):
    graded = trying(tmp_path, OWN, tests, files={"lib.py": RIGHT})
    said = report(graded)
    assert graded.score == score and words in said
    assert "777" not in said and "n // 2" not in said
