"""Gradescope's export: a folder for each submission, and a file that says whose each is."""

from collections.abc import Mapping
from datetime import datetime, timezone
from typing import Any

from grader.classroom import ruby_yaml
from grader.classroom.download import Download, Kind, inside
from grader.classroom.entries import Entry, Roster
from grader.model.errors import GraderError, UploadError
from grader.model.text import decode
from grader.policy import times
from grader.reports.class_records import Skipped, Student

LAYOUT = "Gradescope export"
METADATA = "submission_metadata.yml"
_MOST_METADATA_BYTES = 512 << 20


def read(download: Download, folder: str, children: Mapping[str, Kind]) -> Roster:
    submitters = _submitters(download, inside(folder, METADATA))
    entries, skipped = [], []
    seen: dict[str, str] = {}
    for name in sorted(submitters, key=lambda each: _age(each, submitters[each]), reverse=True):
        location = inside(folder, name)
        students = [each for each in submitters[name] if seen.setdefault(each.key, name) == name]
        if not students:
            newer = seen[submitters[name][0].key]
            skipped.append(Skipped(location, f"It was replaced by the later {newer}."))
        elif name in children:
            entries.append(Entry(list({s.key: s for s in students}.values()), {"": location}))
        else:
            entries.append(Entry(students, {}, f"The download has no folder {name}."))
    for name, kind in children.items():
        if name in submitters or name == METADATA:
            continue
        if kind == "folder":
            note = f"{METADATA} does not say whose this is."
            entries.append(Entry([Student(name, name, note=note)], {"": inside(folder, name)}))
        else:
            skipped.append(Skipped(inside(folder, name), "It is in no submission's folder."))
    return Roster(LAYOUT, entries, skipped)


def _submitters(download: Download, location: str) -> dict[str, list[Student]]:
    found: dict[str, list[Student]] = {}
    try:
        data = download.read(location, _MOST_METADATA_BYTES + 1)
        if len(data) > _MOST_METADATA_BYTES:
            raise ValueError(f"it is larger than {_MOST_METADATA_BYTES >> 20} MB")
        for name, record in ruby_yaml.items(decode(data)):
            students = _students(name, record)
            if found.setdefault(name, students) != students:
                raise ValueError(f"it describes {name} twice")
        if not found:
            raise ValueError("it is empty")
    except (ValueError, UploadError) as error:
        reason = str(error).rstrip(".")
        raise GraderError(f"Cannot read {location}: {reason}. Export the class again.") from None
    return {name: students for name, students in found.items() if students}


def _students(folder: str, record: Any) -> list[Student]:
    people = (record.get("submitters") or []) if isinstance(record, dict) else None
    if not isinstance(people, list) or not all(isinstance(each, dict) for each in people):
        raise ValueError(f"{folder[:100]} has no list of :submitters")
    students = []
    for person in people:
        name, sid, email = (_text(person, key) for key in ("name", "sid", "email"))
        # Two students can share a name, so a name alone never makes one replace the other.
        key = email.lower() or f"{name} {sid or folder}"
        shown = name or email or sid or folder
        students.append(Student(shown, key, sid, email, submitted=_text(record, "created_at")))
    return students


def _text(record: Mapping[str, Any], key: str) -> str:
    value = record.get(key)
    if isinstance(value, dict):
        # Rails writes a time with its zone as a mapping.
        value = value.get("utc")
    return value.strip() if isinstance(value, str) else ""


def _age(folder: str, students: list[Student]) -> tuple[datetime, int, str]:
    """Later submissions sort last: by time, and then by their number."""
    text = students[0].submitted
    try:
        moment = times.parse(text) if times.is_written(text) else datetime.min
    except ValueError:
        raise GraderError(f"{METADATA} gives {folder} an impossible time: {text[:60]}") from None
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc), len(folder), folder
