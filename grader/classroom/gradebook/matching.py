"""Which rows of a gradebook are whose. Ids decide, and a name alone never does."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom import blackboard, gradescope, layouts, moodle, sheet
from grader.classroom.directory import Directory
from grader.classroom.gradebook.export import Export, Person
from grader.classroom.sheet import Record, plain, plain_id
from grader.reports.class_records import Student

ROSTER_COLUMNS = ("student", "id", "gradebook_id")


class Matches(NamedTuple):
    """By the names of students' folders."""

    people: Mapping[str, Sequence[Person]]
    # Why the others have no row.
    reasons: Mapping[str, str]


class _Index:
    def __init__(self, people: Iterable[Person], ids: Callable[[Person], Iterable[str]]) -> None:
        self._people: dict[str, list[Person]] = {}
        for person in people:
            for id_ in filter(None, set(map(plain_id, ids(person)))):
                self._people.setdefault(id_, []).append(person)

    def __getitem__(self, id_: str) -> list[Person]:
        return self._people.get(plain_id(id_), [])


def group_column(export: Export, students: Iterable[Student]) -> int | None:
    """Of a Moodle worksheet, the column that has the download's names, if those are of groups."""
    names = {_letters(student.name) for student in students} - {""}
    own = {_letters(person.name) for person in export.people}
    columns = range(1, len(export.table.header.cells))
    hits = {
        column: len({_letters(p.record.cell(column)) for p in export.people} & names - own)
        for column in columns
    }
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] else None


def match(export: Export, layout: str, directory: Directory, roster: Path | None) -> Matches:
    students = directory.students
    listed = _roster(roster, export, directory) if roster else {}
    find = _finder(export, layout, list(students.values()))
    people, reasons = {}, {}
    for folder, student in students.items():
        try:
            people[folder] = listed.get(folder) or find(student)
        except LookupError as error:
            reasons[folder] = error.args[0]
    claims: dict[int, list[str]] = {}
    for folder, found in people.items():
        for person in found:
            claims.setdefault(person.record.line, []).append(folder)
    for line, folders in claims.items():
        for folder in folders if len(folders) > 1 else ():
            reasons[folder] = f"{len(folders)} uploads fit the gradebook's line {line}."
    return Matches({f: found for f, found in people.items() if f not in reasons}, reasons)


def namesakes(export: Export) -> Callable[[Student], str]:
    """For a person to check: an id of the one row that has the same name."""
    index = _Index(export.people, lambda person: [" ".join(sorted(_words(person.name)))])

    def namesake(student: Student) -> str:
        found = index[" ".join(sorted(_words(student.name)))]
        return next(filter(None, _ids(found[0]))) if len(found) == 1 else ""

    return namesake


def _finder(
    export: Export, layout: str, students: Sequence[Student]
) -> Callable[[Student], list[Person]]:
    """What it returns raises `LookupError` with the reason."""
    own = _Index(export.people, lambda person: [person.own_id])
    school = _Index(export.people, lambda person: person.school_ids)
    logins = _Index(export.people, lambda person: person.logins)
    is_moodle = layout == export.layout == moodle.LAYOUT
    column = group_column(export, students) if is_moodle else None
    members = _Index(export.people, lambda person: [f"g{_letters(person.record.cell(column))}"])

    def find(student: Student) -> list[Person]:
        if student.group:
            if found := column and members[f"g{_letters(student.name)}"]:
                return found
            raise LookupError("It is a group's, and the gradebook does not name its members.")
        if layout == export.layout:
            ids, found = [student.id], own[student.id]
        elif layout == gradescope.LAYOUT:
            ids, found = [student.id, student.email], school[student.id] + logins[student.email]
        elif layout in (layouts.PLAIN, blackboard.LAYOUT):
            ids = [student.id or student.name]
            found = school[ids[0]] + logins[ids[0]]
        else:
            raise LookupError("The download's ids are not this gradebook's.")
        person = _one(found, " or ".join(filter(None, ids)))
        if is_moodle and not _could_be(student, person):
            raise LookupError(f"In the worksheet, {student.id} is {person.name}.")
        return [person]

    return find


def _one(found: Sequence[Person], ids: str) -> Person:
    lines = sorted({person.record.line for person in found})
    if len(lines) == 1:
        return found[0]
    if lines:
        raise LookupError(f"The gradebook has {ids} on lines {' and '.join(map(str, lines))}.")
    raise LookupError(f"The gradebook has no row for {ids}." if ids else "The download has no id.")


def _could_be(student: Student, person: Person) -> bool:
    """A group's id can equal a participant's, so here the names must not disagree either."""
    ours, theirs = _words(student.name), _words(person.name)
    is_anonymous = ours <= _words(person.record.cell(0))
    return is_anonymous or ours <= theirs or theirs <= ours


def _roster(path: Path, export: Export, directory: Directory) -> dict[str, list[Person]]:
    """It serves a whole term, so a row for somebody who handed in nothing is no error."""

    def is_header(records: Sequence[Record]) -> bool:
        headings = set(map(sheet.heading, records[0].cells))
        return "gradebook id" in headings and not headings.isdisjoint(ROSTER_COLUMNS[:2])

    table = sheet.read(path, is_header, f"It should be: {','.join(ROSTER_COLUMNS)}")
    columns, rows = list(map(table.column, ROSTER_COLUMNS)), _Index(export.people, _ids)
    listed: dict[str, list[Person]] = {}
    problems = []
    for record in table.records:
        name, id_, key = map(record.cell, columns)
        try:
            if key and (folder := directory.find(name, id_)):
                person = _one(rows[key], key)
                people = listed.setdefault(folder, [])
                if person not in people:
                    people.append(person)
        except (ValueError, LookupError) as error:
            problems.append(table.problem(record, error.args[0]))
    if problems:
        sheet.refuse(problems)
    return listed


def _ids(person: Person) -> list[str]:
    return [*person.logins, *person.school_ids, person.own_id]


def _words(name: str) -> set[str]:
    """Moodle leaves some punctuation out of the names of files."""
    return set(re.findall(r"[^\W_]+", re.sub(r"[^\w\s,-]", "", plain(name))))


def _letters(name: str) -> str:
    return re.sub(r"""[\s_&<>"`|':\\/]""", "", plain(name))
