"""handback/: what students may see, and the same packed as their platform takes feedback."""

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.classroom import canvas, moodle, store
from grader.classroom.gradebook.export import Person
from grader.reports.class_records import Student
from grader.storage.zipping import write_zip

_ZIPS = {canvas.LAYOUT: "canvas.zip", moodle.LAYOUT: "moodle.zip"}


def link(folder: str) -> str:
    return f"{store.HANDBACK}/{folder}/{store.REPORT}"


def names_in_zip(layout: str, student: Student, people: Sequence[Person] | None) -> list[str]:
    """`people` are the student's rows in a Moodle worksheet, or None if there is no worksheet."""
    if layout == canvas.LAYOUT and student.feedback:
        return [f"{student.feedback}_{store.REPORT}"]
    if layout == moodle.LAYOUT and people is not None:
        return [moodle.feedback_name(each.name, each.own_id, store.REPORT) for each in people]
    if layout == moodle.LAYOUT and student.id:
        return [moodle.feedback_name(student.name, student.id, store.REPORT)]
    return []


def is_packed(layout: str) -> bool:
    return layout in _ZIPS


def write(
    out: Path, pages: Mapping[str, bytes], layout: str, names: Mapping[str, Sequence[str]]
) -> str:
    """Both mappings are by folder. Returns the zip's path in `out`, or "" if there is none."""
    zipped = {name: page for folder, page in pages.items() for name in names[folder]}
    for name in _ZIPS.values():
        # First, so that a run which is cut short leaves no zip that shows too much.
        (out / store.HANDBACK / name).unlink(missing_ok=True)
    for page in (out / store.HANDBACK).glob(f"*/{store.REPORT}"):
        if page.parent.name not in pages:
            page.unlink()
            with contextlib.suppress(OSError):
                page.parent.rmdir()
    for folder, data in pages.items():
        store.write_if_changed(out / link(folder), data)
    if not zipped:
        return ""
    write_zip(out / store.HANDBACK / _ZIPS[layout], zipped)
    return f"{store.HANDBACK}/{_ZIPS[layout]}"
