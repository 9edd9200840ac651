"""The report as one web page that needs no other file."""

from collections.abc import Sequence

from grader.model.assignment import VISIBLE, add_points
from grader.model.grade import Grade, Result
from grader.reports import feedback, pages
from grader.reports.feedback import Invocation


def render(grades: Sequence[Grade], invocation: Invocation, student: str = "") -> bytes:
    return pages.fill(
        "report.html",
        grades=grades,
        invocation=invocation,
        student=student,
        feedback=feedback,
        groups=_groups,
        add_points=add_points,
        visible=VISIBLE,
    )


def _groups(results: Sequence[Result]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.group or "General", []).append(result)
    return groups
