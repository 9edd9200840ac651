"""Exit statuses, results on every path, colour, and the same answer every time."""

import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pexpect
import pytest
from helpers import REFERENCES, ROOT, edited, run_grader, write

pytestmark = pytest.mark.slow

TENTHS = """
format: 1
language: python
submission: {file: main.py}
reference: solution.py
cases:
  - {name: one, points: 0.1, io: {stdin: "1"}}
  - {name: two, points: 0.1, io: {stdin: "2"}}
  - {name: three, points: 0.1, io: {stdin: "3"}}
  - {name: free, io: {stdin: "4"}}
"""
DOUBLE = "print(2 * int(input()))"


@pytest.fixture
def course(tmp_path):
    return write(tmp_path, {"assignment.yaml": TENTHS, "solution.py": DOUBLE, "up/main.py": DOUBLE})


def stable(ran):
    return ran.status, ran.out, {**ran.results, "execution_time": 0}


def test_tenths_add_up_exactly(course):
    ran = run_grader("up", "-a", ".", cwd=course)
    assert (ran.status, ran.score) == (0, 0.3)
    assert "Score: 0.3/0.3" in ran.out


def test_only_counts_the_cases_that_ran(course):
    write(course, {"up/main.py": "print(2)"})
    assert run_grader("up", "-a", ".", "--only", "one", cwd=course).status == 0
    assert run_grader("up", "-a", ".", "--only", "T", cwd=course).failed == ["two", "three"]
    ran = run_grader("up", "-a", ".", "--only", "thre3", cwd=course)
    assert (ran.status, ran.err) == (2, 'No case matches "thre3". Did you mean "three"?\n')


def test_the_command_in_the_report_runs_that_case(tmp_path):
    write(tmp_path, {"my work/wordle.py": edited("wordle", ('"".join(clue)', "clue"))})
    command = run_grader("my work", cwd=tmp_path).out.partition("Run it again: python ")[2]
    line = f"{shlex.quote(sys.executable)} {command.splitlines()[0]}"
    again = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True)
    assert again.returncode == 1 and b"0 of 1 passed" in again.stdout


def test_a_folder_for_two_assignments_is_graded_for_both(tmp_path):
    (tmp_path / "up").mkdir()
    for name in ("wordle", "filter"):
        shutil.copy(REFERENCES[name], tmp_path / "up")
    ran = run_grader("up", cwd=tmp_path)
    assert (ran.status, ran.score) == (0, 200)
    kinds = {test["tags"][0] for test in ran.results["tests"]}
    assert kinds == {"session", "script", "io", "call", "rule"}


def test_one_file_is_not_graded_for_two_assignments(tmp_path):
    ran = run_grader(write(tmp_path / "up", {"wordle_filter.py": ""}), cwd=tmp_path)
    assert (ran.status, ran.results) == (2, None)
    assert "wordle_filter.py could be for filter-python or wordle. Name" in ran.said


def test_a_folder_for_no_assignment(tmp_path):
    ran = run_grader(write(tmp_path / "up", {"notes.txt": ""}), cwd=tmp_path)
    assert (ran.status, ran.results) == (2, None)
    assert "*.cpp (filter), filter.py (filter-python), wordle.py (wordle)" in ran.err


def test_a_missing_file_is_graded(tmp_path):
    ran = run_grader(write(tmp_path / "up", {"notes.txt": ""}), "-a", "wordle", cwd=tmp_path)
    assert (ran.status, ran.score) == (1, 0)
    assert "We could not find wordle.py in your upload. found notes.txt" in ran.said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "There is no file or folder named nowhere."),
        ([".", "-a", "wordel"], "Did you mean wordle?"),
        ([], "the following arguments are required: SUBMISSION"),
        (["verfy", "wordle"], "no command, file or folder named verfy. Did you mean verify?"),
    ],
)
def test_usage_errors(arguments, words, tmp_path):
    ran = run_grader(*arguments, cwd=tmp_path)
    assert ran.status == 2 and words in ran.err


def test_results_that_cannot_be_written_do_not_lose_the_report(course):
    ran = run_grader("up", "-a", ".", "--results", "solution.py/results.json", cwd=course)
    assert ran.status == 2 and "Score: 0.3/0.3" in ran.out
    assert "Cannot use solution.py" in ran.err and "Traceback" not in ran.err


def test_a_folder_in_place_of_the_results_is_named(course):
    ran = run_grader("up", "-a", ".", "--results", "up", cwd=course)
    assert ran.status == 2 and "Cannot use up: Is a directory." in ran.err


@pytest.mark.parametrize("flag", ["--results", "--html"])
@pytest.mark.parametrize("submission", ["up", "up/main.py"])
def test_no_report_is_written_over_the_submission(course, submission, flag):
    ran = run_grader(submission, "-a", ".", flag, "up/main.py", cwd=course)
    assert ran.status == 2 and "up/main.py is a part of the submission" in ran.err
    assert (course / "up/main.py").read_text() == DOUBLE


def test_a_link_in_place_of_the_results_is_replaced_and_not_followed(course):
    (course / "results.json").symlink_to("solution.py")
    assert run_grader("up", "-a", ".", cwd=course).score == 0.3
    assert (course / "solution.py").read_text() == DOUBLE


def test_a_missing_compiler_is_not_the_students_fault(tmp_path):
    ran = run_grader(REFERENCES["filter"], cwd=tmp_path, env={"PATH": str(tmp_path), "CXX": ""})
    assert ran.status == 2 and "sudo apt-get install g++" in ran.err
    assert ran.results["extra_data"]["grader_error"]


def test_a_bug_of_ours_is_not_a_grade(course):
    broken = "import sys, grader.grading.verdicts as v; v.judge = None\n"
    broken += "from grader.commands import main; sys.exit(main())"
    ran = run_grader(
        broken, "up", "-a", ".", script="-c", cwd=course, env={"PYTHONPATH": str(ROOT)}
    )
    assert (ran.status, ran.score) == (2, 0)
    assert ran.results["extra_data"]["grader_error"]
    assert "This is not a grade" in ran.results["output"]
    assert "This is a fault in the grader, not in the submission." in ran.err


def test_a_check_that_stalls_in_the_grader_still_meets_the_deadline(course):
    write(
        course, {"assignment.yaml": TENTHS + "  - {name: slow, points: 1, rule: {forbid: [a]}}\n"}
    )
    with (course / "assignment.yaml").open("a") as file:
        file.write("deadline_seconds: 4\n")
    stalled = (
        "import sys, time, grader.rules.table as r; r.RULES['forbid'] = lambda *_: time.sleep(60)\n"
    )
    stalled += "from grader.commands import main; sys.exit(main())"
    ran = run_grader(
        stalled, "up", "-a", ".", script="-c", cwd=course, env={"PYTHONPATH": str(ROOT)}
    )
    assert ran.status == 1 and "slow" in ran.failed
    assert "The deadline for the whole grading run passed" in ran.said


def test_a_broken_reference_is_not_the_students_fault(course):
    write(course, {"solution.py": "print(1 / 0)"})
    ran = run_grader("up", "-a", ".", cwd=course)
    assert ran.status == 2 and 'The reference cannot answer the case "' in ran.err


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_only(no_colour, coloured, course, monkeypatch):
    monkeypatch.setenv("NO_COLOR", no_colour)
    monkeypatch.setenv("TERM", "xterm")
    child = pexpect.spawn(
        sys.executable, [str(ROOT / "run_grader.py"), "up", "-a", "."], cwd=course, timeout=120
    )
    assert (b"\x1b[32m" in child.read()) == coloured
    assert "\x1b" not in run_grader("up", "-a", ".", cwd=course).out


@pytest.mark.parametrize(
    "env",
    [
        {},
        {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_a_flaky_program_gets_the_same_feedback_in_any_locale(env, tmp_path):
    flaky = (
        "    print(clue)",
        "    random.seed()\n    print(random.choice([clue, *set('♥♡_ab')]))",
    )
    write(tmp_path, {"wordle.py": edited("wordle", flaky)})
    first, second = (
        run_grader("wordle.py", "--only", "game", cwd=tmp_path, env=e) for e in ({}, env)
    )
    assert first.status == 1 and stable(first) == stable(second)


def test_an_edit_of_the_reference_changes_the_answers(course):
    assert run_grader("up", "-a", ".", cwd=course).status == 0
    write(course, {"solution.py": DOUBLE.replace("2", "3")})
    assert run_grader("up", "-a", ".", cwd=course).score == 0


@pytest.mark.parametrize("pattern", ["*.py", "sums.py"])
def test_a_helper_that_the_reference_lacked_is_found_once_it_is_there(course, pattern):
    assignment = TENTHS.replace("main.py}", f'main.py, helpers: ["{pattern}"]}}')
    write(course, {"assignment.yaml": assignment, "solution.py": "import sums"})
    assert "No module named 'sums'" in run_grader("up", "-a", ".", cwd=course).err
    write(course, {"sums.py": DOUBLE})
    assert run_grader("up", "-a", ".", cwd=course).score == 0.3


@pytest.mark.parametrize("name", ["filter", "wordle"])
def test_a_damaged_cache_changes_no_grade(name, tmp_path):
    def grade():
        return run_grader(REFERENCES[name], cwd=tmp_path, env={"GRADER_CACHE": str(tmp_path / "c")})

    first = grade()
    for path in filter(lambda path: path.is_file(), (tmp_path / "c").rglob("*")):
        with path.open("r+b") as file:
            file.seek(path.stat().st_size // 2)
            file.write(b"damage")
    assert first.score == 100 and stable(grade()) == stable(first)


def test_a_cache_that_is_shared_or_unusable_changes_no_grade(course):
    def grade(cache):
        return run_grader("up", "-a", ".", cwd=course, env={"GRADER_CACHE": str(course / cache)})

    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(grade, ["shared", "shared", "shared", "solution.py/cache"]))
    assert [(ran.status, ran.err) for ran in runs] == [(0, "")] * 4
