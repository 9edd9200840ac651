"""Moodle's download: `Full Name_participantid_assignsubmission_file`, as folders or flat.

A group's has the same shape, with an id that may equal some participant's.
"""

import re
from collections.abc import Mapping

from grader.classroom.download import Kind, inside
from grader.classroom.entries import Entry, Roster
from grader.reports.class_records import Skipped, Student

LAYOUT = "Moodle download"
_NAME = re.compile(r"(.*?)(?:_([0-9]+))?_assignsubmission_([a-z]+)(?:_(.*))?", re.DOTALL)
_GROUP = re.compile(r"(group|team)(?![a-z])", re.IGNORECASE)
# Stands for the id of the default group, which has none.
_DEFAULT = "default"


def read(folder: str, children: Mapping[str, Kind]) -> Roster:
    uploads: dict[Student, dict[str, str]] = {}
    skipped = []
    for child, kind in children.items():
        location = inside(folder, child)
        if not (found := _NAME.fullmatch(child)) or not (found[1] or found[2]):
            skipped.append(Skipped(location, "Its name is not one that Moodle gives."))
            continue
        name, number, plugin, file = found.groups("")
        student = Student(name or number, f"{name} {number}", id=number)
        parts = uploads.setdefault(student, {})
        part = file or ("" if (plugin, kind) == ("file", "folder") else plugin)
        parts[child if part in parts else part] = location
    entries = [Entry([student], parts) for student, parts in uploads.items()]
    has_default = not all(student.id for student in uploads)
    are_groups = has_default or all(_GROUP.match(student.name) for student in uploads)
    return taken_as(Roster(LAYOUT, entries, skipped), are_groups)


def taken_as(roster: Roster, are_groups: bool) -> Roster:
    """The names in a download can only suggest which it is. A worksheet knows."""

    def taken(student: Student) -> Student:
        number = student.id or student.group or _DEFAULT
        if are_groups or number == _DEFAULT:
            return student._replace(id="", group=number)
        return student._replace(id=number, group="")

    entries = [each._replace(students=list(map(taken, each.students))) for each in roster.entries]
    return roster._replace(entries=entries)


def feedback_name(name: str, participant: str, file: str) -> str:
    """Moodle takes what follows the first underscore for the id."""
    bare = " ".join(re.sub(r"[^\w-]|_", " ", name).split()) or "Participant"
    return f"{bare}_{participant}_assignsubmission_file/{file}"
