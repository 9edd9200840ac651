"""Bring the output folder up to date with a class."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom import canvas, pool, store
from grader.classroom.course import Course
from grader.classroom.entries import Entry, Roster
from grader.classroom.one_upload import Graded, NotGraded, Task
from grader.classroom.store import Score, Store
from grader.model.text import shorten
from grader.reports import marks, overview, spreadsheets
from grader.reports.marks import Mark, Row

_MOST_REASON = 400


class Summary(NamedTuple):
    """Numbers count students. Mappings are by the name of a student's folder."""

    graded: int
    unchanged: int
    reasons: Mapping[str, str]
    scores: Mapping[str, Score]
    earlier: Mapping[str, Score]
    edited: Sequence[Path]


def update(
    results: Store, course: Course, roster: Roster, jobs: int, advance: Callable[[], None]
) -> Summary:
    graded, reasons = 0, dict[str, str]()
    tasks = (Task(entry, _stored(results, entry)) for entry in roster.entries)
    with pool.outcomes(course, tasks, min(jobs, len(roster.entries))) as outcomes:
        for task, outcome in outcomes:
            for folder in map(store.folder_name, task.entry.students):
                if isinstance(outcome, Graded):
                    results.save(folder, *outcome)
                    graded += 1
                elif isinstance(outcome, NotGraded):
                    reasons[folder] = shorten(outcome.reason, _MOST_REASON)
            advance()

    def rows() -> Iterator[Row]:
        """Read afresh for each file, so that a large class is never in memory at once."""
        return _rows(results, roster, reasons)

    scores = {row.folder: Score(row.student.name, row.mark.score) for row in rows()}
    skipped = [marks.Skipped(*map(marks.legible, each)) for each in roster.skipped]
    files = {
        store.GRADES: spreadsheets.grades(course.assignments, rows()),
        store.CANVAS: spreadsheets.canvas(
            course.assignments, rows(), roster.layout == canvas.LAYOUT
        ),
        store.SKIPPED: spreadsheets.skipped(skipped),
        store.INDEX: overview.render(course.assignments, rows(), skipped),
    }
    results.keep_only(scores.keys() - reasons.keys())
    edited = results.finish(files, scores)
    unchanged = len(scores) - graded - len(reasons)
    return Summary(graded, unchanged, reasons, scores, results.earlier, edited)


def _stored(results: Store, entry: Entry) -> str:
    found = {results.fingerprint(store.folder_name(student)) for student in entry.students}
    return found.pop() if len(found) == 1 else ""


def _rows(results: Store, roster: Roster, reasons: Mapping[str, str]) -> Iterator[Row]:
    pairs = [(student, entry) for entry in roster.entries for student in entry.students]
    for student, entry in sorted(pairs, key=lambda pair: (pair[0].name.casefold(), pair[0].key)):
        folder = store.folder_name(student)
        if folder in reasons:
            mark, report = Mark(None, reasons[folder]), ""
        else:
            mark, report = results.mark(folder), f"{store.STUDENTS}/{folder}/{store.REPORT}"
        files = marks.legible("; ".join(sorted(entry.parts.values())))
        mark = mark._replace(reason=marks.legible(f"{mark.reason} {student.note}"))
        yield Row(student.shown(), folder, files, report, mark)
