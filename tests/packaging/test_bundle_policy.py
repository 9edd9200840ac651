"""A bundle with a policy, given the metadata that Gradescope gives it."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from helpers import write
from shipping import (
    CORRECT,
    WRONG,
    WRONG_WHERE_HIDDEN,
    doubling,
    seen_by_students,
    ship,
    valid_results,
)

from grader.reports import gradescope

pytestmark = pytest.mark.slow

DUE = "2027-03-11T20:59:00.000000-08:00"
POLICY = """
    format: 1
    due: 2027-03-11T23:59:00-05:00
    late: {percent_per_day: 10}
    cutoff: 2027-03-15T23:59:00-05:00
    attempts: 3
"""


@pytest.fixture(scope="module")
def autograder(public_folder):
    with tempfile.TemporaryDirectory(dir=public_folder) as name:
        root = Path(name)
        first = "- name: Python reads it"
        manual = first, f"- {{name: Essay, points: 5, manual: true}}\n          {first}"
        write(root, {"policy.yaml": POLICY})
        assignment = doubling(root / "course", manual)
        yield ship("bundle", assignment, root / "a/source", "--policy", root / "policy.yaml").parent


class Student:
    """Keeps a history as Gradescope does: only the latest entry has its results."""

    def __init__(self, autograder, due_dates=(DUE,)):
        self.autograder, self.previous = autograder, []
        self.users = [{"assignment": {"due_date": due}} for due in due_dates]

    def submit(self, program, day, metadata=None):
        time, folder = self._time(day), self.autograder
        told = {"created_at": time, "assignment": {"due_date": DUE}, "users": self.users}
        told["previous_submissions"] = self.previous
        shutil.rmtree(folder / "submission", ignore_errors=True)
        files = {"submission/double.py": program}
        write(folder, {**files, "submission_metadata.json": metadata or json.dumps(told)})
        command = ["-m", "grader.packaging.container", "grade", folder / "submission"]
        subprocess.run([sys.executable, "-E", *command, folder / "r.json"], cwd=folder / "source")
        return self.record(valid_results(folder / "r.json"), day)

    def record(self, results, day):
        entry = {"submission_time": self._time(day), "autograder_error": results is None}
        entry |= {"score": results["score"] if results else 0, "results": results}
        self.previous = [*({**each, "results": None} for each in self.previous), entry]
        return results

    def _time(self, day):
        return f"2027-03-{day:02}T12:{len(self.previous):02}:00.365935-08:00"


def test_late_work_is_told_the_reason_and_nothing_of_the_hidden_cases(autograder):
    right = Student(autograder).submit(CORRECT, 13)
    assert right["score"] == 8
    assert "2 days late, which costs 20% of the score earned." in right["output"]
    assert '"Essay" (5 points) is graded by a person' in right["output"]
    penalty = right["tests"][-1]
    assert (penalty["name"], penalty["visibility"]) == ("Late penalty", "after_published")
    assert penalty["output"].endswith("Raw score: 10/10\nLate penalty: -2\nScore: 8/10")
    wrong = Student(autograder).submit(WRONG_WHERE_HIDDEN, 13)
    assert wrong["score"] == 3.2 and seen_by_students(wrong) == seen_by_students(right)


def test_a_members_own_due_date_moves_the_due_date_and_the_cutoff(autograder):
    group = Student(autograder, [DUE, "2027-03-16T20:59:00.000000-08:00"])
    on_time = group.submit(CORRECT, 16)
    assert on_time["score"] == 10
    assert "due 2027-03-16 23:59:00 UTC-05:00, with your extension." in on_time["output"]
    assert group.submit(CORRECT, 17)["score"] == 9


def test_work_after_the_cutoff_earns_nothing_and_replaces_nothing(autograder):
    only = Student(autograder).submit(CORRECT, 16)
    assert only["score"] == 0 and "after the cut-off of 2027-03-15" in only["output"]
    student = Student(autograder)
    student.submit(WRONG_WHERE_HIDDEN, 10)
    second = student.submit(CORRECT, 16)
    assert second["score"] == 4
    assert second["output"].startswith("This submission was not graded, because it came after")


def test_attempts_run_out_and_the_last_results_stand(autograder):
    student = Student(autograder)
    assert student.submit(WRONG, 1)["output"].startswith("This is attempt 1 of 3.")
    student.submit(WRONG, 2)
    third = student.submit(WRONG_WHERE_HIDDEN, 3)
    fourth, fifth = student.submit(CORRECT, 4), student.submit(CORRECT, 5)
    assert (fourth["score"], fourth["tests"]) == (4, third["tests"])
    assert "you have used all 3 attempts" in fourth["output"] and fifth == fourth
    student.record(None, 6)
    assert student.submit(CORRECT, 7)["score"] == 4


def test_a_fault_of_ours_never_uses_up_an_attempt(autograder):
    student = Student(autograder)
    student.submit(WRONG_WHERE_HIDDEN, 1)
    killed = json.loads(gradescope.render_failure("killed"))
    for day, fault in enumerate([killed, None, killed], 2):
        student.record(fault, day)
    failed = student.submit(CORRECT, 5, metadata="{}")
    assert failed["extra_data"]["grader_error"] and "This is not a grade" in failed["output"]
    assert student.submit(WRONG, 6)["output"].startswith("This is attempt 2 of 3.")
    assert student.submit(CORRECT, 7)["output"].startswith("This is attempt 3 of 3.")
