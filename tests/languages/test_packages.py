"""Packages from PyPI, and the rule that runs ruff."""

import pytest
from helpers import edited, run_grader, write
from in_process import report, trying

MEAN = """
format: 1
language: python
packages: [numpy, pandas]
submission: {file: p.py}
cases:
  - {name: prints, points: 1, io: {stdin: "1 2 6", stdout: "3.0\\n"}}
  - {name: returns, points: 1, call: {function: mean, args: [[1, 2]], returns: 1.5}}
  - suite: p_test.py
"""
SUITE = "import numpy, p\ndef test_mean():\n    assert p.mean(numpy.arange(3)) == 1"
PROGRAM = """
import numpy as np
import pandas as pd

def mean(numbers):
    return pd.DataFrame({"n": np.array(numbers)})["n"].mean()

if __name__ == "__main__":
    print(mean(list(map(int, input().split()))))
"""


def grade(folder, program, assignment=MEAN, **options):
    write(folder, {"a/assignment.yaml": assignment, "a/p_test.py": SUITE, "s/p.py": program})
    return run_grader("s", "-a", "a", cwd=folder, **options)


@pytest.mark.slow
def test_numpy_and_pandas_work_confined_and_cannot_be_changed(tmp_path):
    assert grade(tmp_path, PROGRAM).score == 3
    again = grade(tmp_path, f"import numpy\nopen(numpy.__path__[0] + '/new.txt', 'w')\n{PROGRAM}")
    assert "Installing" not in again.err
    assert again.score < 3 and ("PermissionError" in again.out or "Read-only" in again.out)


@pytest.mark.slow
def test_nothing_is_installed_for_a_program_that_imports_none(tmp_path):
    assignment = MEAN.replace("numpy, pandas", "numpy==0.0.0").replace("  - suite: p_test.py", "")
    ran = grade(tmp_path, "def mean(n): return 1.5\nprint(3.0)", assignment)
    assert (ran.score, ran.err) == (2, "")
    ran = grade(tmp_path, PROGRAM, assignment)
    assert ran.status == 2 and "pip could not get this assignment's packages" in ran.said


@pytest.mark.slow
def test_a_wordle_in_colour_gets_full_marks(tmp_path):
    imports = "import random\nfrom colorama import Fore, init\nfrom termcolor import colored\n"
    imports += "init()\n"
    shown = '    print(Fore.GREEN + colored(clue, attrs=["bold"]) + Fore.RESET)'
    program = edited("wordle", ("import random\n", imports), ("    print(clue)", shown))
    ran = run_grader(write(tmp_path, {"wordle.py": program}), cwd=tmp_path)
    assert ran.score == 100, ran.out


RUFF = "- {name: tidy, points: 1, rule: {ruff: [F401, E711]}}"


def test_ruff_applies_the_authors_selection_alone(tmp_path):
    assert trying(tmp_path, RUFF, "x=1;y=undefined").score == 1
    graded = trying(tmp_path, RUFF, "import os  # noqa\nprint(print == None)")
    said = report(graded)
    assert graded.score == 0 and "F401" in said and "E711" in said and "p.py, line 2" in said
