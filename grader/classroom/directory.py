"""Which student a row that a person wrote is about."""

import re
from collections import Counter
from collections.abc import Mapping

from grader.classroom.sheet import plain_id
from grader.model.text import did_you_mean, shorten
from grader.reports.class_records import Student, legible

# What Excel leaves of a long number.
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")


class Directory:
    def __init__(self, students: Mapping[str, Student]) -> None:
        """`students` are by the names of their folders, which is also what `find` gives."""
        self.students = students
        self._by_name: dict[str, set[str]] = {}
        self._by_id: dict[str, set[str]] = {}
        self._uses = Counter(map(_label, students.values()))
        for folder, student in students.items():
            self._by_name.setdefault(plain_id(legible(student.name)), set()).add(folder)
            for id_ in filter(None, (student.id, student.email, student.group, folder)):
                self._by_id.setdefault(plain_id(legible(id_)), set()).add(folder)

    def label(self, folder: str) -> tuple[str, str]:
        """A name and an id that `find` takes for this student alone."""
        student = self.students[folder].shown()
        is_alone = self._uses[_label(student)] == 1 and (
            student.id or student.email or len(self._by_name[plain_id(student.name)]) == 1
        )
        return student.name, (student.id or student.email) if is_alone else folder

    def find(self, name: str, id_: str) -> str | None:
        """None if nobody fits. Raises `ValueError` if that is in doubt."""
        named = self._by_name.get(plain_id(name), set())
        found = named
        if id_ and not _ROUNDED.fullmatch(id_):
            found = self._by_id.get(plain_id(id_), set())
            if found and named and found.isdisjoint(named):
                owner = self.students[min(found)].name
                raise ValueError(f"The id {id_} is that of {owner}, and not of {name}.")
            found = found & named or found
        if len(found) > 1:
            ids = " or ".join(self.label(folder)[1] for folder in sorted(found)[:5])
            raise ValueError(f"{len(found)} students fit {name or id_}. Give the id: {ids}.")
        return min(found, default=None)

    def why_nobody(self, name: str, id_: str) -> str:
        if id_ and not _ROUNDED.fullmatch(id_):
            return f"Nobody in the download has the id {shorten(id_, 60)}."
        if not name:
            return "This row names no student."
        guess = did_you_mean(name[:200], (student.name for student in self.students.values()))
        fix = f" Did you mean {guess}?" if guess else ""
        return f"Nobody in the download is named {shorten(name, 60)}.{fix}"


def _label(student: Student) -> tuple[str, str]:
    return plain_id(legible(student.name)), plain_id(legible(student.id or student.email))
