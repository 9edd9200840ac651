"""A class's CSV files, written so that Excel reads any script and runs nothing."""

import csv
import io
import itertools
from collections.abc import Iterable, Sequence

from grader.model.assignment import Assignment
from grader.model.text import number
from grader.reports import marks
from grader.reports.marks import Row, Skipped

Cell = str | float | None
_COLUMNS = "student score id email submitted late max_score reason files report".split()


def grades(assignments: Sequence[Assignment], rows: Iterable[Row]) -> bytes:
    cases = [f"{n} (case)" if n in _COLUMNS else n for n in marks.case_names(assignments)]
    most = marks.max_score(assignments)

    def cells(row: Row) -> list[Cell]:
        student, mark = row.student, row.mark
        who = [student.id, student.email, student.submitted, "late" if student.late else ""]
        points: Sequence[Cell] = mark.points or [None] * len(cases)
        return [student.name, mark.score, *who, most, mark.reason, row.files, row.report, *points]

    return _csv([*_COLUMNS, *cases], map(cells, rows))


def canvas(assignments: Sequence[Assignment], rows: Iterable[Row], has_ids: bool) -> bytes:
    """Another platform's id could be a different student's in Canvas, so it is left out."""
    lines = (
        (row.student.name, row.student.id if has_ids else "", "", row.mark.score) for row in rows
    )
    return _csv(["Student", "ID", "Section", marks.title(assignments)], lines)


def skipped(files: Iterable[Skipped]) -> bytes:
    return _csv(["file", "reason"], files)


def _csv(header: Sequence[Cell], lines: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, line) for line in itertools.chain([header], lines))
    # Without the byte order mark, Excel reads the file in the local code page.
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: Cell) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return number(value)
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
