"""The report as one web page that needs no other file."""

from collections.abc import Sequence

from grader.model.grade import Grade
from grader.policy.mark import Mark
from grader.reports import disclosure, mark_words, pages, view
from grader.reports.view import Invocation, View


def render(grades: Sequence[Grade], invocation: Invocation, student: str = "") -> bytes:
    return _page([view.view(grade, invocation) for grade in grades], student, is_whole=True)


def for_student(
    grades: Sequence[Grade], stage: str, student: str = "", mark: Mark | None = None
) -> bytes:
    """With nothing of the cases that are shown after `stage`."""
    if mark is None:
        return _page([view.for_student(grade, stage) for grade in grades], student)
    # The mark itself accounts for the manual cases.
    views = [view.for_student(grade._replace(manual=()), stage) for grade in grades]
    shown = disclosure.shown_at(stage)
    hidden = frozenset(case.name for case in mark.manual if case.visibility not in shown)
    late = mark.lateness if mark.adjustment.override is None else None
    reason = mark_words.lateness(late) if late else ""
    sums = list(mark_words.sums(mark, hidden))
    return _page(views, student, sums=sums, reason=reason, comment=mark.adjustment.comment)


def _page(
    views: Sequence[View],
    student: str,
    is_whole: bool = False,
    sums: Sequence[tuple[str, str]] = (),
    reason: str = "",
    comment: str = "",
) -> bytes:
    return pages.fill(
        "report.html",
        views=views,
        total=view.total(views),
        student=student,
        hidden=view.is_hidden if is_whole else lambda _: False,
        hidden_cause=disclosure.HIDDEN_CAUSE,
        sums=sums,
        reason=reason,
        comment=comment,
    )
