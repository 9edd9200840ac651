"""All that the instructor gives besides the download, read and checked before anything runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom import comparing, moodle, store
from grader.classroom.adjustments import Form
from grader.classroom.directory import Directory
from grader.classroom.entries import Roster
from grader.classroom.gradebook import export, filling, matching
from grader.classroom.gradebook.export import Export
from grader.classroom.gradebook.matching import Matches
from grader.classroom.marking import Scheme
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.policy import policy_file
from grader.reports import class_records


class Asked(NamedTuple):
    """The options of `class` that change no stored grade."""

    policy: Path | None
    show: str
    gradebook: Path | None
    column: str | None
    scale: bool
    roster: Path | None
    earlier: Sequence[Path]
    starter: Sequence[Path]


class Gradebook(NamedTuple):
    export: Export
    matches: Matches
    scale: float


class Settings(NamedTuple):
    assignments: Sequence[Assignment]
    roster: Roster
    # In the order of the reports.
    directory: Directory
    scheme: Scheme
    form: Form
    show: str
    gradebook: Gradebook | None
    others: comparing.Others


def read(asked: Asked, assignments: Sequence[Assignment], roster: Roster, out: Path) -> Settings:
    for path in filter(None, (asked.gradebook, asked.roster)):
        if store.is_output(path.resolve(), out):
            raise GraderError(f"{path} has a name that this command writes to. Rename it.")
    policy = policy_file.read(asked.policy) if asked.policy else None
    scheme = Scheme(
        class_records.max_score(assignments), class_records.manual_cases(assignments), policy
    )
    title = class_records.title(assignments)
    theirs = export.read(asked.gradebook, title, asked.column) if asked.gradebook else None
    if theirs and theirs.layout == roster.layout == moodle.LAYOUT:
        column = matching.group_column(theirs, _directory(roster).students.values())
        roster = moodle.taken_as(roster, are_groups=column is not None)
    directory = _directory(roster)
    gradebook = theirs and Gradebook(
        theirs,
        matching.match(theirs, roster.layout, directory, asked.roster),
        filling.factor(theirs, scheme.most, asked.scale),
    )
    form = Form(out, directory, scheme.manual, scheme.most)
    form.read()
    wanted = [each.wanted for each in assignments]
    others = comparing.read_others(asked.earlier, asked.starter, wanted, out)
    return Settings(assignments, roster, directory, scheme, form, asked.show, gradebook, others)


def _directory(roster: Roster) -> Directory:
    students = [student for entry in roster.entries for student in entry.students]
    students.sort(key=lambda student: (student.name.casefold(), student.key))
    return Directory({store.folder_name(student): student for student in students})
