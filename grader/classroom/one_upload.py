"""Grade one entry of a class, unless nothing that its grade depends on has changed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.classroom import attachments, store, stored_grade
from grader.classroom.course import Course
from grader.classroom.download import Download, Gathered
from grader.classroom.entries import OTHER_ARCHIVE, Entry
from grader.grading import engine
from grader.languages import endings
from grader.model.finding import Finding, Reason
from grader.reports import class_records, gradescope, html, view
from grader.reports.class_records import Brief
from grader.reports.view import Invocation
from grader.storage import cache
from grader.submission.choose import Submission, choose, likeness
from grader.submission.upload import Upload


class Task(NamedTuple):
    entry: Entry
    # The fingerprint of its stored grade.
    stored: str


class Graded(NamedTuple):
    fingerprint: str
    brief: Brief
    files: Mapping[str, bytes]


class Unchanged(NamedTuple):
    """The stored grade stands."""


class NotGraded(NamedTuple):
    reason: str


Outcome = Graded | Unchanged | NotGraded


def grade(course: Course, download: Download, task: Task) -> Outcome:
    if task.entry.fault:
        return NotGraded(task.entry.fault)
    with Gathered(download, task.entry.parts) as upload:
        submissions = [choose(upload, each.wanted) for each in course.assignments]
        if reason := _unopened(upload, course, submissions) or _other_work(upload, course):
            return NotGraded(reason)
        reminders = (name for each in course.assignments for name in each.wanted.reminders)
        attached, copies = attachments.find(upload, reminders)
    names = ", ".join(class_records.legible(student.name) for student in task.entry.students)
    fingerprint = cache.digest(
        course.version, names, ascii([submissions, attached]), *copies.values()
    )
    if fingerprint == task.stored:
        return Unchanged()
    grades = [
        engine.grade(assignment, submission, cores=1, secrets=course.secrets)
        for assignment, submission in zip(course.assignments, submissions, strict=True)
    ]
    if any(endings.is_deadline(result.finding) for each in grades for result in each.results):
        # A busy machine can cause this, so the next run tries again.
        fingerprint = cache.digest(fingerprint, "past the deadline")
    absent = [view.summary(each.source) for each in submissions if isinstance(each.source, Finding)]
    # The page is made from what is stored, so that a grade which cannot be read back fails here,
    # for one student, and not later for the whole class.
    whole = stored_grade.of(grades, submissions)
    stored = stored_grade.dumps(whole)
    # No timing and no path of the instructor's, so that the same work gives the same bytes.
    files = {
        store.RESULTS: gradescope.render(grades, Invocation(), seconds=0),
        store.REPORT: html.render(stored_grade.loads(stored).grades, Invocation(), names),
        store.GRADE: stored,
        **copies,
    }
    brief = class_records.summarise(grades, whole.files, " ".join(absent))._replace(
        attachments=attached
    )
    return Graded(fingerprint, brief, files)


def _unopened(upload: Upload, course: Course, submissions: Sequence[Submission]) -> str:
    """The work may well be in there, so a 0 could be wrong."""
    packed = [name for name in sorted(upload.files) if OTHER_ARCHIVE.search(name)]
    faults = [*upload.faults, *(f"{name} is not a zip. Unpack it first." for name in packed)]
    for assignment, (source, _) in zip(course.assignments, submissions, strict=True):
        if isinstance(source, Finding) and source.reason is Reason.UNREADABLE_UPLOAD:
            return view.summary(source)
        is_missing = isinstance(source, Finding) and source.reason is Reason.MISSING_FILE
        if faults and (is_missing or not likeness(upload, assignment.wanted)):
            return faults[0]
    return ""


def _other_work(upload: Upload, course: Course) -> str:
    if any(likeness(upload, each.wanted) for each in course.assignments):
        return ""
    for name, wanted in course.others.items():
        if likeness(upload, wanted) == 2:
            ours = course.assignments[0].name
            return f"It looks like work for {name}. Add -a {ours} to grade it as {ours} anyway."
    return ""
