"""Grade one submission for one assignment."""

from collections.abc import Sequence

from grader.grading import mistakes, verdicts
from grader.grading.examine import Examination, examine
from grader.model.assignment import VISIBLE, Assignment, Case
from grader.model.finding import Finding
from grader.model.grade import Grade, Result
from grader.model.text import printable, shorten
from grader.submission.choose import Submission

_MOST_NOTE = 600


def select(assignment: Assignment, only: str | None) -> list[Case]:
    """The case with exactly this name, or else all whose name or group contains it."""
    if only is None:
        return list(assignment.cases)
    return [case for case in assignment.cases if case.name == only] or [
        case
        for case in assignment.cases
        if any(only.casefold() in name.casefold() for name in (case.name, *case.groups))
    ]


def grade(
    assignment: Assignment,
    submission: Submission,
    cores: int,
    only: str | None = None,
    secrets: Sequence[str] = (),
) -> Grade:
    """`assignment` must have its answers in. `secrets` are paths that the program may not read."""
    chosen = {case.name for case in select(assignment, only)}
    cases = _with_prerequisites(assignment, chosen)
    if isinstance(submission.source, Finding):
        examination = Examination({}, fatal=submission.source)
    else:
        examination = examine(assignment, submission.source, cases, cores, secrets)

    def results(among: Sequence[Case]) -> list[Result]:
        judged = _explained(assignment, among, examination, cores)
        # A prerequisite that was not asked for is shown only if it stands in the way.
        shown = chosen | {result.cause for result in judged if result.name in chosen}
        return [result for result in judged if result.name in shown]

    return Grade(
        assignment.name,
        assignment.title,
        results(cases),
        results([case for case in cases if case.visibility == VISIBLE]),
        [shorten(printable(note.strip()), _MOST_NOTE) for note in submission.notes],
        assignment.withheld or 0,
        assignment.manual if only is None else (),
    )


def _explained(
    assignment: Assignment, cases: Sequence[Case], examination: Examination, cores: int
) -> list[Result]:
    """With no knowledge of any case but these."""
    outcomes = examination.outcomes
    found = {case.name: outcomes[case.name].finding for case in cases if case.name in outcomes}
    named = mistakes.diagnose(assignment, found, cores)
    judged = verdicts.judge(cases, examination, named)
    # Each would stand as an issue of its own, though a mistake that is named may be behind it.
    unexplained = {
        result.name: found.get(result.name)
        for result in judged
        if result.failed and not (result.cause or result.mistake or result.kind == "rule")
    }
    return verdicts.judge(
        cases, examination, mistakes.extend(assignment, named, unexplained, cores)
    )


def _with_prerequisites(assignment: Assignment, chosen: set[str]) -> list[Case]:
    names = set(chosen)
    for case in reversed(assignment.cases):
        if case.name in names:
            names.update(case.needs, *case.needs_any, case.waived_by)
    return [case for case in assignment.cases if case.name in names]
