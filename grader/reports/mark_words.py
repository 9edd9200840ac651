"""A mark in words: the raw score, the penalty and the reason."""

from collections.abc import Iterator
from datetime import datetime

from grader.model.text import count, number
from grader.policy.lateness import Lateness
from grader.policy.mark import Mark
from grader.policy.standing import Standing
from grader.reports.layout import out_of


def moment(time: datetime) -> str:
    text = time.isoformat(" ", "seconds")
    return f"{text[:19]} UTC{text[19:]}".removesuffix("+00:00")


def lateness(late: Lateness) -> str:
    """It says nothing of any score, so it is safe while cases are hidden."""
    own = ", with your extension" if late.is_extended else ""
    submitted = f"Submitted {moment(late.submitted)}"
    if late.missed_cutoff:
        cutoff = moment(late.missed_cutoff)
        return f"{submitted}, after the cut-off of {cutoff}{own}, so it earns nothing."
    times = f"{submitted}, and due {moment(late.due)}{own}."
    if not late.days:
        return f"{times} That counts as on time."
    cost = f"{number(late.percent)}% of the score earned" if late.percent else "nothing"
    return f"{times} That counts as {count(late.days, 'day')} late, which costs {cost}."


def sums(mark: Mark, hidden: frozenset[str] = frozenset()) -> Iterator[tuple[str, str]]:
    """Each step to the score, with its figure. `hidden` names manual cases to leave unsaid."""

    def share(points: float | None, most: float, otherwise: str = "not graded yet") -> str:
        return otherwise if points is None else out_of(points, most)

    if mark.manual:
        yield "Program", share(mark.program, mark.program_most, "not graded")
    for case in mark.manual:
        if case.name not in hidden:
            yield case.name, share(mark.adjustment.points.get(case.name), case.points)
    is_set = mark.adjustment.override is not None
    if mark.raw is not None and (mark.penalty or is_set):
        yield "Raw score", share(mark.raw, mark.most)
    if mark.penalty:
        yield "Late penalty", f"-{number(mark.penalty)}"
    label = "Score, set by the course staff" if is_set else "Score"
    yield label, share(mark.score, mark.most, "unfinished")


def for_staff(mark: Mark) -> list[str]:
    """In brief: why the score is not just the program's."""
    late, (extension, _, override, _) = mark.lateness, mark.adjustment
    words = [f"{count(extension, 'day')} of extension"] if extension else []
    if late and late.days:
        when = "after the cut-off" if late.missed_cutoff else f"{count(late.days, 'day')} late"
        cost = f": {number(mark.raw or 0)} less {number(mark.penalty)}" if mark.penalty else ""
        words.append(when + cost)
    return [*words, "overridden"] if override is not None else words


def not_graded(standing: Standing) -> str:
    if standing.is_over_limit:
        why = f"you have used all {count(standing.limit or 0, 'attempt')}"
        why = "you have used your one attempt" if standing.limit == 1 else why
    else:
        assert standing.lateness and standing.lateness.missed_cutoff
        why = f"it came after the cut-off of {moment(standing.lateness.missed_cutoff)}"
    return f"This submission was not graded, because {why}. Your last graded one still counts."
