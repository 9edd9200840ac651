"""The report as text, in colour where a person is watching."""

import os
import sys
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.model.grade import Grade
from grader.reports import view
from grader.reports.layout import Line
from grader.reports.view import CaseView, Group, Invocation, Issue, View

_WIDTH = 96
_LABEL = 12
_MOST_FOLLOWERS = 6
_MOST_ISSUES = 10
# Written out because importing a library for five colours would add a third to a grading run.
_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_LABEL_STYLES = {"expected": "green", "missing": "green", "typed": "cyan"}
_LABEL_STYLES |= dict.fromkeys(("got", "closest", "extra"), "red")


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
    views = [view.view(grade, invocation) for grade in grades]
    lines = [line for each in views for line in _grade(each, paint)]
    if len(views) > 1:
        lines.append(paint(f"Total: {view.total(views)}", "bold"))
    return "\n".join(lines).rstrip() + "\n"


def explanation(case: CaseView, paint: Paint) -> list[str]:
    """All that is said about one case."""
    lines = _wrap(case.summary)
    if case.evidence:
        lines += ["", *_evidence(case.evidence, paint), ""]
    if case.hint:
        lines += [paint(line, "yellow") for line in _wrap(f"Hint: {case.hint}")]
    return [*lines, paint(f"Run it again: {case.again}", "dim")] if case.again else lines


def _grade(shown: View, paint: Paint) -> Iterator[str]:
    yield paint(f"{shown.grade.title}: {shown.score}", "bold")
    yield ""
    for issue in shown.issues[:_MOST_ISSUES]:
        yield from _issue(issue, paint)
    if rest := shown.issues[_MOST_ISSUES:]:
        yield paint("Also failing. Add --only NAME to see one:", "bold")
        yield from (f"  {issue.case.result.name}" for issue in rest)
        yield ""
    yield from _groups(shown.groups, paint)
    yield ""
    yield from _uncounted(shown.cases)
    for note in shown.notes:
        yield from (paint(line, "yellow") for line in _wrap(f"Note: {note}"))
    yield paint(f"Score: {shown.score}", "green" if shown.grade.full_marks else "red")
    yield ""


def _uncounted(cases: Sequence[CaseView]) -> Iterator[str]:
    """A reason that several cases share is given once."""
    names: dict[str, list[str]] = {}
    for case in cases:
        if case.result.status in ("unchecked", "waived"):
            names.setdefault(case.summary, []).append(case.result.name)
    for reason, (first, *others) in names.items():
        yield from _wrap(f"{first}: {reason}")
        if others:
            yield "  The same goes for:"
            yield from (f"    {name}" for name in others)


def _issue(issue: Issue, paint: Paint) -> Iterator[str]:
    heading, case, followers = issue
    yield paint(heading, "red") + (f"  ({case.worth})" if case.worth else "")
    yield from (f"  {line}".rstrip() for line in explanation(case, paint))
    if followers:
        yield f"  {issue.prospect}:"
        yield from (paint(f"    {each.result.name}", "dim") for each in followers[:_MOST_FOLLOWERS])
        if len(followers) > _MOST_FOLLOWERS:
            yield paint(f"    and {len(followers) - _MOST_FOLLOWERS} more", "dim")
    yield ""


def _groups(groups: Sequence[Group], paint: Paint) -> Iterator[str]:
    width = max((len(group.name) for group in groups), default=0)
    for group in groups:
        verdict = paint("ok  ", "green") if group.passed == group.checked else paint("FAIL", "red")
        row = f"{group.name:<{width}}  {group.tally:<16} {group.worth}"
        yield f"{verdict if group.checked else '--  '}  {row}".rstrip()


def _evidence(lines: Sequence[Line], paint: Paint) -> Iterator[str]:
    for label, text, column in lines:
        shown = paint(text, _LABEL_STYLES.get(label))
        yield f"{paint(label.rjust(_LABEL), 'dim')}  {shown}".rstrip()
        if column is not None:
            yield " " * (_LABEL + 2 + sum(map(_columns, text[:column]))) + paint("^", "red")


def _columns(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _wrap(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, break_on_hyphens=False, break_long_words=False)
