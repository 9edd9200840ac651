"""Bring the stored grades up to date with a class. This is the only step that runs anything."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from grader.classroom import pool, store
from grader.classroom.course import Course
from grader.classroom.entries import Entry, Roster
from grader.classroom.one_upload import Graded, NotGraded, Task
from grader.classroom.store import Store
from grader.model.text import shorten

_MOST_REASON = 400


class Updated(NamedTuple):
    # How many students were graded anew.
    graded: int
    # Why others have no grade, by the names of their folders.
    reasons: Mapping[str, str]


def update(
    results: Store, course: Course, roster: Roster, jobs: int, advance: Callable[[], None]
) -> Updated:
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
    return Updated(graded, reasons)


def _stored(results: Store, entry: Entry) -> str:
    found = {results.fingerprint(store.folder_name(student)) for student in entry.students}
    return found.pop() if len(found) == 1 else ""
