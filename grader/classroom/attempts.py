"""One upload from a student's several attempts, in a download that holds them all."""

import fnmatch
import posixpath
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.classroom.download import Kind
from grader.classroom.entries import Entry, Roster, is_archive, is_program
from grader.model.text import count
from grader.reports.class_records import Skipped, Student
from grader.submission.tree import without_copy_number


class Item(NamedTuple):
    # On the platform's clock, without a zone.
    time: datetime
    name: str
    location: str
    kind: Kind


def roster(
    layout: str,
    uploads: Iterable[tuple[Student, Sequence[Item]]],
    wanted: Collection[str],
    skipped: Sequence[Skipped],
) -> Roster:
    merged = [_merge(student, items, wanted) for student, items in uploads]
    replaced = (each for _, older in merged for each in older)
    return Roster(layout, [entry for entry, _ in merged], [*skipped, *replaced])


def _merge(
    student: Student, items: Sequence[Item], wanted: Collection[str]
) -> tuple[Entry, list[Skipped]]:
    """The latest program, and the latest of each other file. The time is that of the code."""
    if not items:
        return Entry([student], {}), []
    times = sorted({item.time for item in items}, reverse=True)
    kept: list[Item] = []
    skipped = []
    for time in times:
        taken: Mapping[str, Item] = {without_copy_number(item.name): item for item in kept}
        program = next((item for item in kept if _may_be_program(item, wanted)), None)
        for item in (item for item in items if item.time == time):
            newer = taken.get(without_copy_number(item.name))
            newer = newer or (program if _may_be_program(item, wanted) else None)
            if newer:
                skipped.append(Skipped(item.location, f"It was replaced by {newer.location}."))
            else:
                kept.append(item)
    code = [i for i in kept if _may_be_program(i, wanted) or is_program(i.name, wanted)] or kept
    note = f"The latest of {count(len(times), 'attempt')} was graded." if skipped else ""
    student = student._replace(submitted=str(code[0].time), note=note)
    return Entry([student], {item.name: item.location for item in kept}), skipped


def _may_be_program(item: Item, wanted: Collection[str]) -> bool:
    name = item.name.lower()
    if item.kind == "folder" or is_archive(name):
        return True
    patterns = ("*{}*{}*".format(*posixpath.splitext(file.lower())) for file in wanted)
    return is_program(name, wanted) and any(fnmatch.fnmatchcase(name, each) for each in patterns)
