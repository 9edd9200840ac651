"""The report as text, in colour where a person is watching."""

import os
import sys
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.model.assignment import add_points
from grader.model.grade import Grade, Line, Result
from grader.model.text import count
from grader.reports import feedback
from grader.reports.feedback import Invocation, Issue

_WIDTH = 96
_LABEL = 12
_MOST_FOLLOWERS = 6
_MOST_ISSUES = 10
# Written out because importing a library for five colours would add a third to a grading run.
_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_LABEL_STYLES = {"expected": "green", "got": "red", "closest": "red", "typed": "cyan"}


class Paint(NamedTuple):
    colour: bool = False

    def __call__(self, text: str, style: str | None) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.colour and style else text


def paint_for_stdout() -> Paint:
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    if wanted and os.name == "nt":
        os.system("")  # Turns on escape sequences in the old Windows console.
    return Paint(wanted and os.environ.get("TERM") != "dumb")


def render(grades: Sequence[Grade], invocation: Invocation, paint: Paint) -> str:
    lines = [line for grade in grades for line in _grade(grade, invocation, paint)]
    if len(grades) > 1:
        score = add_points([grade.score for grade in grades])
        most = add_points([grade.max_score for grade in grades])
        lines.append(paint(f"Total: {feedback.number(score)}/{feedback.number(most)}", "bold"))
    return "\n".join(lines).rstrip() + "\n"


def explanation(result: Result, again: str, paint: Paint) -> list[str]:
    """All that is said about one case. `again` is the command that runs it."""
    lines = _wrap(feedback.summary(result))
    if result.finding and result.finding.evidence:
        lines += ["", *_evidence(result.finding.evidence, paint), ""]
    if hint := feedback.hint(result):
        lines += [paint(line, "yellow") for line in _wrap(f"Hint: {hint}")]
    return [*lines, paint(f"Run it again: {again}", "dim")] if result.failed else lines


def _grade(grade: Grade, invocation: Invocation, paint: Paint) -> Iterator[str]:
    score = f"{feedback.number(grade.score)}/{feedback.number(grade.max_score)}"
    yield paint(f"{grade.title}: {score}", "bold")
    yield ""
    found = feedback.issues(grade.results)
    for position, issue in enumerate(found[:_MOST_ISSUES]):
        yield from _issue(issue, position, invocation.again(grade, issue.result), paint)
    if rest := found[_MOST_ISSUES:]:
        yield paint("Also failing. Add --only NAME to see one:", "bold")
        yield from (f"  {issue.result.name}" for issue in rest)
        yield ""
    yield from _groups(grade.results, paint)
    yield ""
    for result in grade.results:
        if result.status in ("unchecked", "waived"):
            yield from _wrap(f"{result.name}: {feedback.summary(result)}")
    for remark in feedback.remarks(grade):
        yield from (paint(line, "yellow") for line in _wrap(f"Note: {remark}"))
    yield paint(f"Score: {score}", "green" if grade.full_marks else "red")
    yield ""


def _issue(issue: Issue, position: int, again: str, paint: Paint) -> Iterator[str]:
    result, followers = issue
    worth = feedback.worth(result)
    heading = f"{'Then' if position else 'Fix this first'}: {result.name}"
    yield paint(heading, "red") + (f"  ({worth})" if worth else "")
    yield from (f"  {line}".rstrip() for line in explanation(result, again, paint))
    if followers:
        lost = feedback.number(add_points([follower.points for follower in followers]))
        yield f"  Fixing this may also fix {count(len(followers), 'other case')} ({lost} points):"
        yield from (paint(f"    {each.name}", "dim") for each in followers[:_MOST_FOLLOWERS])
        if len(followers) > _MOST_FOLLOWERS:
            yield paint(f"    and {len(followers) - _MOST_FOLLOWERS} more", "dim")
    yield ""


def _groups(results: Sequence[Result], paint: Paint) -> Iterator[str]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.group or result.name, []).append(result)
    width = max(map(len, groups), default=0)
    for name, members in groups.items():
        checked = [result for result in members if result.status != "unchecked"]
        passed = sum(not result.failed for result in checked)
        most = add_points([result.max_score for result in members])
        points = [
            f"{feedback.number(add_points([r.score for r in members]))}/{feedback.number(most)}"
        ]
        costs = [feedback.worth(result) for result in members if result.penalised]
        mark = paint("ok  ", "green") if passed == len(checked) else paint("FAIL", "red")
        tally = f"{passed} of {len(checked)} passed" if checked else "not checked"
        row = f"{name:<{width}}  {tally:<16} {', '.join(points * bool(most) + costs)}"
        yield f"{mark if checked else '--  '}  {row}".rstrip()


def _evidence(lines: Sequence[Line], paint: Paint) -> Iterator[str]:
    for label, text, mark in lines:
        shown = paint(text, _LABEL_STYLES.get(label))
        yield f"{paint(label.rjust(_LABEL), 'dim')}  {shown}".rstrip()
        if mark is not None:
            yield " " * (_LABEL + 2 + sum(map(_columns, text[:mark]))) + paint("^", "red")


def _columns(character: str) -> int:
    wide = unicodedata.east_asian_width(character) in "WF"
    return 0 if unicodedata.combining(character) else 1 + wide


def _wrap(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, break_on_hyphens=False, break_long_words=False)
