"""results.json is valid on every path, and what students see of it says nothing of hidden cases."""

import json

import pytest
from helpers import run_grader, without_pointers, write
from hypothesis import given, settings
from hypothesis import strategies as st
from shipping import CORRECT, WRONG, WRONG_WHERE_HIDDEN, doubling, seen_by_students, valid_results

from grader.model.finding import Finding, Reason
from grader.model.grade import Grade, Result
from grader.reports import gradescope
from grader.reports.view import Invocation


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return doubling(tmp_path_factory.mktemp("assignment"))


def graded(folder, assignment, files, env=None):
    (folder / "work").mkdir(parents=True)
    write(folder / "work", files)
    run_grader("work", "-a", assignment, cwd=folder, env=env)
    return valid_results(folder / "results.json")


@pytest.mark.parametrize(
    ("files", "score", "words"),
    [
        ({"double.py": CORRECT}, 10, "4 of 4 visible cases passed"),
        ({"double.py": WRONG}, 0, "Fix this first: Small numbers"),
        ({}, 0, "could not find double.py"),
        ({"double.py": "def double(:"}, 0, "Python cannot read double.py"),
        ({"double.py": "import os; os.write(1, b'\\xff\\0\\x1b')"}, 0, "Fix this first"),
        ({"double.py": "raise Exception('\\ud800\\0' * 5_000_000)"}, 0, "Fix this first"),
    ],
    ids=["correct", "wrong", "missing file", "syntax error", "raw bytes", "huge exception"],
)
def test_results_are_valid(tmp_path, assignment, files, score, words):
    results = graded(tmp_path, assignment, files)
    assert results["score"] == score
    assert words in results["output"]
    assert sum(test["max_score"] for test in results["tests"]) == 10


def test_a_failed_build_gives_valid_results(tmp_path):
    results = graded(tmp_path, "filter", {"filter.cpp": "int main() { return missing; }"})
    assert results["score"] == 0
    assert "missing" in results["tests"][0]["output"]


def test_a_fault_of_the_machine_is_not_a_grade(tmp_path):
    results = graded(tmp_path, "filter", {"filter.cpp": ""}, env={"CXX": "no-such-compiler"})
    assert (results["score"], results["extra_data"]["grader_error"]) == (0, True)
    assert "not a grade" in results["output"] and "tell the course staff" in results["output"]
    assert "no-such-compiler" in results["tests"][0]["output"]
    assert seen_by_students(results)["tests"] == []


def test_failing_a_hidden_case_changes_nothing_that_students_see(tmp_path, assignment):
    passing = graded(tmp_path / "a", assignment, {"double.py": CORRECT})
    failing = graded(tmp_path / "b", assignment, {"double.py": WRONG_WHERE_HIDDEN})
    assert (passing["score"], failing["score"]) == (10, 4)
    assert seen_by_students(failing) == seen_by_students(passing)
    assert "1 hidden case" in failing["output"]


def test_a_visible_failure_is_not_explained_by_a_hidden_one(tmp_path, assignment):
    both = graded(tmp_path / "a", assignment, {"double.py": WRONG})
    only_visible = WRONG.replace("number * 3", "number * (3 if number > 0 else 2)")
    one = graded(tmp_path / "b", assignment, {"double.py": only_visible})
    assert (both["score"], one["score"]) == (0, 6)
    # The two programs differ in the line that is pointed at, and in nothing else that is shown.
    for test in (*both["tests"], *one["tests"]):
        test["output"] = without_pointers(test["output"])
    assert seen_by_students(both) == seen_by_students(one)
    assert "it triples" in json.dumps(seen_by_students(both))
    assert "secret" not in json.dumps(seen_by_students(both))


def result(name, visibility, lines=0, cause=""):
    long = {"tool": "compiler", "meaning": "", "messages": ["♥" * 200] * lines}
    finding = Finding(Reason.NO_COMPILE, long) if lines else None
    status = "failed" if lines else "passed"
    return Result(name, "", "io", visibility, 0.1, 0, None, status, finding, cause)


def rendered(results):
    visible = [each for each in results if each.visibility == "visible"]
    return gradescope.render([Grade("a", "A", results, visible)], Invocation(), 0)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(shown=st.integers(1, 60), hidden=st.integers(1, 60), lines=st.integers(30, 60))
def test_long_hidden_feedback_does_not_shorten_the_visible(shown, hidden, lines):
    visible = [result(f"v{n}", "visible", lines) for n in range(shown)]
    passing, failing = (
        rendered(visible + [result(f"h{n}", "hidden", size) for n in range(hidden)])
        for size in (0, 60)
    )
    assert len(failing) < 1_000_000
    assert seen_by_students(json.loads(failing)) == seen_by_students(json.loads(passing))


@pytest.mark.parametrize("status", ["failed", "blocked"])
def test_a_case_shown_later_does_not_name_one_that_is_never_shown(status):
    later = result("later", "after_due_date", 1, cause="secret")._replace(status=status)
    tests = json.loads(rendered([result("secret", "hidden", 1), later]))["tests"]
    assert "secret" not in json.dumps(tests[1])


def test_tenths_add_up_without_noise():
    assert b'"score": 0.3,' in rendered([result(name, "visible") for name in "abc"])
