"""Grade one submission for one assignment."""

from collections.abc import Sequence

from grader.grading import causes, verdicts
from grader.grading.examine import Examination, examine
from grader.grading.investigator import Effort, Investigator, of_build
from grader.model.assignment import VISIBLE, Assignment, Case
from grader.model.diagnosis import Diagnosis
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
    diagnosis: Effort = "whole",
) -> Grade:
    """`assignment` must have its answers in. `secrets` are paths that the program may not read."""
    chosen = {case.name for case in select(assignment, only)}
    cases = _with_prerequisites(assignment, chosen)
    with Investigator(assignment, cores, secrets, diagnosis) as investigator:
        if isinstance(submission.source, Finding):
            examination = Examination({}, fatal=submission.source)
        else:
            hook = None if diagnosis == "none" else investigator.investigate
            examination = examine(
                assignment, submission.source, cases, cores, secrets, investigate=hook
            )
    whole = of_build(examination.fatal, cases) if examination.fatal else investigator.whole
    whole = causes.with_gains(whole, cases, examination)
    if len(cases) < len(assignment.cases):
        # It has not met the other cases.
        whole = whole._replace(repaired=None)

    def results(among: Sequence[Case], found: Diagnosis) -> list[Result]:
        """With no knowledge of any case but these."""
        judged = causes.explained(assignment, among, verdicts.judge(among, examination), found)
        # A prerequisite that was not asked for is shown only if it stands in the way.
        shown = chosen | {result.cause for result in judged if result.name in chosen}
        return [result for result in judged if result.name in shown]

    visible = [case for case in cases if case.visibility == VISIBLE]
    return Grade(
        assignment.name,
        assignment.title,
        results(cases, whole),
        results(visible, causes.with_gains(investigator.visible, visible, examination)),
        [shorten(printable(note.strip()), _MOST_NOTE) for note in submission.notes],
        assignment.withheld or 0,
        assignment.manual if only is None else (),
        diagnosis=whole,
    )


def _with_prerequisites(assignment: Assignment, chosen: set[str]) -> list[Case]:
    names = set(chosen)
    for case in reversed(assignment.cases):
        if case.name in names:
            names.update(case.needs, *case.needs_any, case.waived_by)
    return [case for case in assignment.cases if case.name in names]
