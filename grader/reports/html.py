"""The report as one web page that needs no other file."""

from collections.abc import Sequence

from grader.model.grade import Grade
from grader.reports import pages, view
from grader.reports.view import Invocation


def render(grades: Sequence[Grade], invocation: Invocation, student: str = "") -> bytes:
    views = [view.view(grade, invocation) for grade in grades]
    return pages.fill(
        "report.html", views=views, total=view.total(views), student=student, hidden=view.is_hidden
    )
