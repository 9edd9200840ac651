"""Canvas's download: flat files named name[_LATE]_userid_attachmentid_filename."""

import re
import statistics
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from grader.classroom.download import Kind, inside
from grader.classroom.entries import Entry, Roster
from grader.reports.class_records import Skipped, Student
from grader.submission.tree import without_copy_number

LAYOUT = "Canvas download"
_ANONYMOUS = re.compile(r"(LATE_)?(anon_[A-Za-z0-9]+)_([0-9]{1,20})_(.+)")
_ANONYMOUS_TEXT = re.compile(r"(LATE_)?(anon_[A-Za-z0-9]+)_((?:text|link)\.html)")
_TEXT_ENTRY = re.compile(r"(.*?)(_LATE)?_([0-9]+)_((?:text|link)\.html)")
# A lookahead finds overlapping readings too.
_IDS = re.compile(r"(?=_([0-9]{1,20})_([0-9]{1,20})_(.+))")


class _Reading(NamedTuple):
    name: str
    late: bool
    user: str
    attachment: str
    file: str


def read(folder: str, children: Mapping[str, Kind], wanted: Collection[str]) -> Roster:
    readings = _decide({n: _readings(n) for n, kind in children.items() if kind != "folder"})
    # One prefix on every file, as in hw_1_2_NAME.py, is somebody's own naming scheme.
    if len(readings) > 1 and len({reading[:4] for reading in readings.values()}) == 1:
        readings = {}
    stray = "Its name is not one that Canvas gives."
    skipped = [Skipped(inside(folder, name), stray) for name in children if name not in readings]
    uploaded = {(reading.name, reading.user, reading.file) for reading in readings.values()}
    by_student: dict[tuple[str, str], dict[str, str]] = {}
    for name in sorted(readings, key=lambda each: -int(readings[each].attachment)):
        reading = readings[name]
        files = by_student.setdefault((reading.name, reading.user), {})
        first = without_copy_number(reading.file)
        # stage-2.cpp is no second copy, unless there is or should be a stage.cpp.
        is_copy = first in wanted or (reading.name, reading.user, first) in uploaded
        newest = files.setdefault(
            first if is_copy and reading.file not in wanted else reading.file, name
        )
        if newest != name:
            skipped.append(Skipped(inside(folder, name), f"It was replaced by {newest}."))
    entries = []
    for (name, user), files in by_student.items():
        late = any(readings[each].late for each in files.values())
        feedback = _feedback(readings[next(iter(files.values()))])
        student = Student(name or user, f"{name} {user}", id=user, late=late, feedback=feedback)
        entries.append(Entry([student], {file: inside(folder, n) for file, n in files.items()}))
    return Roster(LAYOUT, entries, skipped)


def could_name(name: str) -> bool:
    return bool(_readings(name))


def _feedback(reading: _Reading) -> str:
    """Canvas takes the first two numbers for the ids, so the name must hold none."""
    if reading.attachment == "0":
        return ""
    if not reading.user:
        return f"{reading.name}_{reading.attachment}"
    name = "".join(filter(str.isalpha, reading.name))
    return f"{name if name not in ('', 'anon') else 'student'}_{reading.user}_{reading.attachment}"


def _readings(name: str) -> list[_Reading]:
    if found := _ANONYMOUS.fullmatch(name):
        return [_Reading(found[2], bool(found[1]), "", found[3], found[4])]
    if found := _ANONYMOUS_TEXT.fullmatch(name):
        return [_Reading(found[2], bool(found[1]), "", "0", found[3])]
    readings = []
    for found in _IDS.finditer(name):
        start = name[: found.start()]
        late = start.endswith("_LATE")
        readings.append(_Reading(start.removesuffix("_LATE"), late, found[1], found[2], found[3]))
    if not readings and (found := _TEXT_ENTRY.fullmatch(name)):
        return [_Reading(found[1], bool(found[2]), found[3], "0", found[4])]
    return [reading for reading in readings if reading.late][:1] or readings


def _decide(options: Mapping[str, Sequence[_Reading]]) -> dict[str, _Reading]:
    """Names and files can hold numbers too. The ids are those that look like the others' ids."""
    sure = [found[0] for found in options.values() if len(found) == 1 and found[0].user]
    known = {(reading.name, reading.user) for reading in sure}
    user = statistics.median([len(reading.user) for reading in sure] or [20])
    attachment = statistics.median([len(reading.attachment) for reading in sure] or [20])

    def oddness(reading: _Reading) -> tuple[bool, float]:
        distance = (len(reading.user) - user) ** 2 + (len(reading.attachment) - attachment) ** 2
        return (reading.name, reading.user) not in known, distance

    return {name: min(found, key=oddness) for name, found in options.items() if found}
