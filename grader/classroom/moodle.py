"""Moodle's download: `Full Name_participantid_assignsubmission_file`, as folders or flat."""

import re
from collections.abc import Mapping

from grader.classroom.download import Kind, inside
from grader.classroom.entries import Entry, Roster
from grader.reports.marks import Skipped, Student

_NAME = re.compile(r"(.*?)_([0-9]+)_assignsubmission_([a-z]+)(?:_(.*))?", re.DOTALL)


def read(folder: str, children: Mapping[str, Kind]) -> Roster:
    uploads: dict[Student, dict[str, str]] = {}
    skipped = []
    for child, kind in children.items():
        location = inside(folder, child)
        if not (found := _NAME.fullmatch(child)):
            skipped.append(Skipped(location, "Its name is not one that Moodle gives."))
            continue
        name, participant, plugin, file = found.groups()
        student = Student(name or participant, f"{name} {participant}", id=participant)
        parts = uploads.setdefault(student, {})
        part = file or ("" if (plugin, kind) == ("file", "folder") else plugin)
        parts[child if part in parts else part] = location
    entries = [Entry([student], parts) for student, parts in uploads.items()]
    return Roster("Moodle download", entries, skipped)
