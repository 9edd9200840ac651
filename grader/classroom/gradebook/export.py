"""A gradebook as a course platform exports it: its people, and our column."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom import blackboard, canvas, moodle, sheet
from grader.classroom.sheet import Record, Sheet, heading
from grader.model.errors import GraderError

_MOST_LISTED = 40
# In any language, as "Participant 123".
_PARTICIPANT = re.compile(r"[^\d@]+?(\d+)")
_NOT_POINTS = re.compile(r"\[Total Pts: (?![\d.,]+( Score)?\])", re.IGNORECASE)


class _Platform(NamedTuple):
    # The download whose ids are those of `own_key`.
    layout: str
    # Any of these sets of headings tells it from the others.
    signs: Sequence[set[str]]
    own_key: str
    names: Sequence[str]
    # A heading of grades. Its first group is the title, and its second what they are out of.
    grades: re.Pattern[str]


_CANVAS = _Platform(
    canvas.LAYOUT,
    [{"student", "id", "section"}, {"lastname", "firstname", "id", "section"}],
    "ID",
    ["Student", "FirstName", "LastName"],
    re.compile(r"(.+) \(\d+\)()"),
)
_BRIGHTSPACE = _Platform(
    "",
    [{"end-of-line indicator"}],
    "",
    ["First Name", "Last Name"],
    re.compile(r"(.+) Points Grade(?: <.*?MaxPoints:([\d.,]+).*>)?", re.IGNORECASE),
)
_BLACKBOARD = _Platform(
    blackboard.LAYOUT,
    [{"username", "last name", "first name"}],
    "Username",
    ["First Name", "Last Name"],
    re.compile(r"(.+?)(?: \[Total Pts: ([\d.,]*)[^\]]*\])? ?\|\d+", re.IGNORECASE),
)
# Ids that the school gives, and which so mean the same on every platform.
_SCHOOL_IDS = ["SIS User ID", "Student ID", "OrgDefinedId", "Org Defined ID", "ID number"]
_LOGINS = ["SIS Login ID", "Username", "Email", "Email address"]
_EXPECTED = (
    "It should be an export of the gradebook of Canvas, Blackboard or Brightspace, "
    "or the grading worksheet of a Moodle assignment."
)


class Person(NamedTuple):
    record: Record
    name: str
    # The id that the platform's own download has too.
    own_id: str
    school_ids: Sequence[str]
    logins: Sequence[str]


class Export(NamedTuple):
    table: Sheet
    layout: str
    people: Sequence[Person]
    column: int
    # What the column is out of, as written there.
    most: str


def read(path: Path, title: str, named: str | None) -> Export:
    """`named` is the column that was asked for. Without it, the assignment's title must fit."""
    table = sheet.read(path, lambda rows: bool(_platform(rows[0])) or _is_moodle(rows), _EXPECTED)
    if platform := _platform(table.header):
        return _gradebook(table, platform, title, named)
    return _worksheet(table, named)


def _platform(header: Record) -> _Platform | None:
    headings = set(map(heading, header.cells))
    platforms = (_CANVAS, _BRIGHTSPACE, _BLACKBOARD)
    return next((p for p in platforms if any(sign <= headings for sign in p.signs)), None)


def _is_moodle(rows: Sequence[Record]) -> bool:
    """Its headings are translated, so it is known by its shape."""
    header, *below = rows
    words = {re.sub(r"\d+$", "", row.cell(0)) for row in below}
    is_numbered = len(words) == 1 and all(_PARTICIPANT.fullmatch(row.cell(0)) for row in below)
    is_wide = len(list(filter(None, header.cells))) > 4
    return {"identifier", "grade"} <= set(map(heading, header.cells)) or (is_wide and is_numbered)


def _gradebook(table: Sheet, platform: _Platform, title: str, named: str | None) -> Export:
    cells = enumerate(table.header.cells)
    graded = {n: found for n, cell in cells if (found := platform.grades.fullmatch(cell.strip()))}
    titles = {column: found[1] for column, found in graded.items()}
    column = _column(table, titles, named or title)
    if _NOT_POINTS.search(table.header.cell(column)):
        raise GraderError(f"{table.header.cell(column)} does not take points. Show it as Score.")
    own, name = _cells(table, [platform.own_key]), _cells(table, platform.names)
    ids, logins = _cells(table, _SCHOOL_IDS), _cells(table, _LOGINS)
    people, most = [], graded[column][2] or ""
    for record in table.records:
        if platform is _CANVAS and "points possible" in map(heading, record.cells):
            most = record.cell(column)
        elif own(record) or ids(record) or logins(record):
            shown = " ".join(name(record) or logins(record) or ids(record))
            people.append(Person(record, shown, "".join(own(record)), ids(record), logins(record)))
    return Export(table, platform.layout, people, column, most)


def _worksheet(table: Sheet, named: str | None) -> Export:
    titles = {n: cell.strip() for n, cell in enumerate(table.header.cells) if n and cell.strip()}
    column = _column(table, titles, named or "Grade")
    identifier, name = table.column("Identifier") or 0, table.column("Full name")
    is_english = table.column("Identifier") is not None
    ids = _cells(table, _SCHOOL_IDS)
    people = []
    for record in table.records:
        if found := _PARTICIPANT.fullmatch(record.cell(identifier)):
            shown = record.cell(name if is_english else 1) or found[0]
            emails = [cell.strip() for cell in record.cells if re.fullmatch(r" *\S+@\S+ *", cell)]
            people.append(Person(record, shown, found[1], ids(record), emails))
    # The maximum stands beside the grade. A scale has its words there instead.
    beside = table.column("Maximum grade") or column + 1
    most = {person.record.cell(beside) for person in people}
    if len(most) > 1 or not re.fullmatch(r"[\d.,]+", min(most, default="")):
        raise GraderError(
            f"In {table.path}, no maximum stands beside {table.header.cell(column)}. "
            "Give the column of grades with --column, of an assignment that is graded in points."
        )
    return Export(table, moodle.LAYOUT, people, column, min(most))


def _column(table: Sheet, titles: dict[int, str], name: str) -> int:
    found = [
        column
        for column, title in titles.items()
        if heading(name) in (heading(title), heading(table.header.cell(column)))
    ]
    if len(found) == 1:
        return found[0]
    choices = [f"  {table.header.cell(column)}" for column in found or titles][:_MOST_LISTED]
    fix = "Name one with --column:" if choices else "Make the column there, and export again."
    what = "several columns" if found else "no column"
    raise GraderError("\n".join([f'{table.path} has {what} for "{name}". {fix}', *choices]))


def _cells(table: Sheet, headings: Sequence[str]) -> Callable[[Record], list[str]]:
    columns = [table.column(name) for name in headings if name]
    return lambda record: [cell for cell in map(record.cell, columns) if cell.strip("#")]
