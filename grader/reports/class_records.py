"""What a class's reports need to know about each student."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.model.assignment import Assignment, ManualCase, add_points
from grader.model.diagnosis import Diagnosis, Fault
from grader.model.grade import Grade, Result
from grader.model.source import Files
from grader.policy.mark import Mark
from grader.reports import cause_titles, view
from grader.reports.layout import Line
from grader.reports.view import CaseView, Invocation
from grader.storage.cache import digest

_MOST_EVIDENCE = 20
# Controls, halves of characters, and marks that reorder text. Joiners belong to many scripts.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Student(NamedTuple):
    name: str
    # Tells this student from all others, and is the same after a resubmission.
    key: str
    id: str = ""
    email: str = ""
    submitted: str = ""
    late: bool = False
    note: str = ""
    # If this is a group in Moodle: its id, which is no participant's.
    group: str = ""
    # How the name of a file of feedback must start, for Canvas to give it to this student.
    feedback: str = ""

    def shown(self) -> "Student":
        name, key, id_, email, submitted = map(legible, self[:5])
        return Student(name, key, id_, email, submitted, self.late, legible(self.note))


class Skipped(NamedTuple):
    """Something in a download that is part of no graded upload."""

    path: str
    reason: str


class Failure(NamedTuple):
    """A failure that follows from no other. `case` is its position among all the cases."""

    case: int
    mistake: str
    hint: str
    behaviour: str
    summary: str
    evidence: Sequence[Line]
    # The same for all who went wrong in this way, or "" if the cause is not known.
    title: str = ""
    # The program around the fault, with its repair if there is one.
    listing: Sequence[Line] = ()


class Attachment(NamedTuple):
    """A file that a person grades."""

    wanted: str
    # Its path in the upload, or "" if it is missing.
    found: str
    # Its path in the student's folder, or "" if it could not be copied.
    copy: str


class Brief(NamedTuple):
    """A grade in brief. `score` is None for a student who was not graded."""

    score: float | None
    reason: str = ""
    # For each case: what it earned, less what it took away.
    points: Sequence[float] = ()
    failed: Sequence[int] = ()
    # What to fix first comes first.
    failures: Sequence[Failure] = ()
    attachments: Sequence[Attachment] = ()


class Row(NamedTuple):
    student: Student
    files: str
    # Paths in the output folder, or "".
    report: str
    handback: str
    brief: Brief
    mark: Mark


def legible(text: str) -> str:
    """One line in any script, which cannot drive a terminal."""
    line = re.sub(r"[ \t\r\n]+", " ", unicodedata.normalize("NFC", text)).strip()
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], line)


def title(assignments: Sequence[Assignment]) -> str:
    return " and ".join(each.title for each in assignments)


def max_score(assignments: Sequence[Assignment]) -> float:
    return add_points([each.max_score for each in assignments])


def case_names(assignments: Sequence[Assignment]) -> list[str]:
    return [
        f"{each.title}: {case.name}" if len(assignments) > 1 else case.name
        for each in assignments
        for case in each.cases
    ]


def manual_cases(assignments: Sequence[Assignment]) -> list[ManualCase]:
    return [
        case._replace(name=f"{each.title}: {case.name}") if len(assignments) > 1 else case
        for each in assignments
        for case in each.manual
    ]


def summarise(grades: Sequence[Grade], files: Files, reason: str) -> Brief:
    """`files` are those that were graded."""
    points: list[float] = []
    failed, failures = [], []
    for grade in grades:
        position = {result.name: len(points) + n for n, result in enumerate(grade.results)}
        failed += [position[result.name] for result in grade.results if result.failed]
        issues = view.view(grade, Invocation()).issues
        for case in (each.case for each in issues):
            plain = _failure(case, position[case.result.name])
            failures += _with_causes(plain, case.result, grade.diagnosis, files)
        points += _net_points(grade.results)
    return Brief(add_points([grade.score for grade in grades]), reason, points, failed, failures)


def _net_points(results: Sequence[Result]) -> Iterable[float]:
    total = add_points([result.score for result in results])
    for result in results:
        lost = 0.0
        if result.penalised:
            capped = total if result.cap is None else min(total, result.cap)
            lost, total = result.deduct + total - capped, capped
        yield add_points([result.score, -lost])


def _with_causes(failure: Failure, result: Result, found: Diagnosis, files: Files) -> list[Failure]:
    """One for each fault under it. Staff get all of each, whatever students are told."""
    told = [(each.file, each.cases) for each in result.faults]
    faults: list[Fault | None] = [f for f in found.faults if (f.file, f.cases) in told]
    if result.finding is None:
        return [failure]
    return [
        failure._replace(
            title=cause_titles.title(result.finding, fault),
            listing=cause_titles.listing(files, found.repaired or {}, fault) if fault else (),
        )
        for fault in faults or [None]
    ]


def _failure(case: CaseView, position: int) -> Failure:
    result, evidence = case.result, case.evidence
    behaviour = digest(result.finding.signature) if result.finding else ""
    if len(evidence) > _MOST_EVIDENCE:
        # The end of a dialogue is where it went wrong.
        evidence = [Line("", "..."), *evidence[-_MOST_EVIDENCE:]]
    hint = " ".join(result.hint.split())
    return Failure(position, result.mistake, hint, behaviour, case.summary, evidence)
