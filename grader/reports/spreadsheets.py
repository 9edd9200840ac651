"""A class's CSV files, written so that Excel reads any script and runs nothing."""

import csv
import io
import itertools
from collections.abc import Iterable, Sequence

from grader.model.assignment import Assignment
from grader.model.text import number
from grader.reports import class_records
from grader.reports.class_records import Row, Skipped
from grader.reports.likeness import Likeness

Cell = str | float | None
_COLUMNS = "student score id email submitted late max_score reason files report".split()
_STEPS = "status program_score raw_score extension_days days_late penalty override comment".split()


def grades(assignments: Sequence[Assignment], rows: Iterable[Row]) -> bytes:
    manual = [case.name for case in class_records.manual_cases(assignments)]
    automatic = class_records.case_names(assignments)
    cases = [f"{n} (case)" if n in _COLUMNS else n for n in (*automatic, *manual)]
    # Last, and second to a case's name, so that every other column stays where and as it was.
    steps = [f"{name} (mark)" if name in cases else name for name in _STEPS]

    def cells(row: Row) -> list[Cell]:
        student, brief, mark = row.student, row.brief, row.mark
        adjustment, late = mark.adjustment, mark.lateness
        points: Sequence[Cell] = brief.points or [None] * len(automatic)
        is_late = bool(late.days) if late else student.late
        waiting = f"Unfinished: no points for {', '.join(mark.waiting)}." if mark.waiting else ""
        status = "unfinished" if waiting else "not graded" if mark.score is None else "finished"
        return [
            *(student.name, mark.score, student.id, student.email, student.submitted),
            *("late" if is_late else "", mark.most, f"{waiting} {brief.reason}".strip()),
            *(row.files, row.report, *points),
            *map(adjustment.points.get, manual),
            *(status, mark.program, mark.raw, adjustment.extension_days or None),
            *(late.days if late else None, mark.penalty if late else None, adjustment.override),
            class_records.legible(adjustment.comment),
        ]

    return table([*_COLUMNS, *cases, *steps], map(cells, rows))


def canvas(assignments: Sequence[Assignment], rows: Iterable[Row], most: float) -> bytes:
    """Canvas erases a grade for a blank score, and goes by the name for a blank id."""
    lines = (
        (row.student.name, row.student.id, "", row.mark.score)
        for row in rows
        if row.student.id and row.mark.score is not None
    )
    header = ["Student", "ID", "Section", class_records.title(assignments)]
    return table(header, [("Points Possible", "", "", most), *lines])


def skipped(files: Iterable[Skipped]) -> bytes:
    return table(["file", "reason"], files)


def similarity(likenesses: Iterable[Likeness]) -> bytes:
    lines = (
        (one.name, other.name, score, one.id, other.id, passages, "yes" if is_earlier else "")
        for score, passages, is_earlier, one, other in likenesses
    )
    return table("student_a student_b score id_a id_b passages earlier".split(), lines)


def table(header: Sequence[Cell], lines: Iterable[Sequence[Cell]]) -> bytes:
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
