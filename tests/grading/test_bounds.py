"""Hidden cases are kept from visible ones, and neither a program nor a case file can stall us."""

import pytest
from helpers import run_grader, write

HEAD = "format: 1\nlanguage: python\nsubmission: {file: p.py}\n"
# Both runs can read the library. The hidden one holds a lock there, and the visible one looks.
SIGNALLING = """
import fcntl, os, select, struct
file = open(os.__file__, "rb")
if input() == "hidden":
    fcntl.lockf(file, fcntl.LOCK_SH, 1, 7654321)
    select.select([], [], [], 1)
    print("quiet")
else:
    ask = struct.pack("hhqqi", fcntl.F_WRLCK, 0, 7654321, 1, 0)
    for _ in range(50):
        if fcntl.fcntl(file, fcntl.F_GETLK, ask)[:2] != struct.pack("h", fcntl.F_UNLCK):
            raise SystemExit(print("heard"))
        select.select([], [], [], 0.01)
    print("quiet")
"""


def graded(tmp_path, cases, program):
    write(tmp_path, {"a/assignment.yaml": HEAD + cases, "work/p.py": program})
    return run_grader("work", "-a", "a", cwd=tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second"), [("visible", "hidden"), ("after_due_date", "after_published")]
)
def test_a_case_cannot_hear_one_that_is_shown_later(tmp_path, first, second):
    cases = f"""cases:
      - {{name: b, points: 1, visibility: {second}, io: {{stdin: hidden, stdout: quiet}}}}
      - {{name: a, points: 1, visibility: {first}, io: {{stdin: shown, stdout: quiet}}}}
    """
    assert graded(tmp_path, cases, SIGNALLING).score == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "check", ["session: [{expect: 'aa!'}]", "ignore: [wording], io: {stdout: 'aa!'}"]
)
def test_a_regex_that_would_take_years_is_stopped(tmp_path, check):
    cases = "limits: {cpu_seconds: 0.5}\nsignals: {cheer: {regex: '^(a+)+!$'}}\n"
    ran = graded(tmp_path, cases + f"cases: [{{name: a, points: 1, {check}}}]", "print('a' * 60)")
    assert (ran.status, ran.score) == (1, 0) and "a regex of theirs is too slow" in ran.said


@pytest.mark.parametrize(
    "case",
    [
        "files: {w: {repeat: LONG}}, io: {stdout: a}",
        "io: {stdin: [{value: LONG, count: 100000}], stdout: a}",
    ],
)
def test_a_small_file_cannot_ask_for_a_huge_input(tmp_path, case):
    top = 'files: {w: "' + "\\n" * 100_000 + '"}\n'
    cases = f"cases: [{{name: a, {case.replace('LONG', 'x' * 400_000)}}}]"
    ran = graded(tmp_path, top + cases, "")
    assert ran.status == 2 and "assignment.yaml:5: This makes" in ran.said and "16 MB" in ran.said
