"""Grade a program so as to learn also whether its grade depends on the time limits, or on luck."""

from collections.abc import Callable
from typing import NamedTuple

from grader.grading import engine
from grader.languages import endings
from grader.model.assignment import Assignment, Case
from grader.model.finding import Finding
from grader.model.grade import Grade
from grader.model.source import Source
from grader.submission.choose import Submission

# A verdict must stay the same when every time limit is divided or multiplied by this.
MARGIN = 2


class Graded(NamedTuple):
    grade: Grade
    # Whether other time limits gave other verdicts.
    borderline: bool
    # Whether a second run gave other verdicts, with no limit to blame.
    unsteady: bool


def grade_with_margin(
    assignment: Assignment,
    source: Source,
    surprises: Callable[[Grade], list[str]],
    cores: int = 1,
    twice: bool = False,
) -> Graded:
    """One run with less time proves the grade and its margin, so most programs need no more."""

    def grade(times: float) -> Grade:
        # A repair changes neither a score nor the mistake that is named.
        timed = _with_time(assignment, times)
        return engine.grade(timed, Submission(source), cores, diagnosis="without repair")

    hurried = grade(1 / MARGIN)
    if any(was_stopped(result.finding) for result in hurried.results if result.finding):
        borderline = _verdicts(hurried) != _verdicts(grade(MARGIN))
        return Graded(grade(1) if borderline or surprises(hurried) else hurried, borderline, False)
    if twice or surprises(hurried):
        again = grade(1)
        return Graded(again, False, _verdicts(again) != _verdicts(hurried))
    return Graded(hurried, False, False)


def was_stopped(finding: Finding) -> bool:
    return finding.is_runaway or endings.is_deadline(finding)


def _with_time(assignment: Assignment, times: float) -> Assignment:
    def scale(case: Case) -> Case:
        trials = []
        for trial in case.trials:
            cpu, wall = trial.limits.cpu_seconds * times, trial.limits.wall_seconds * times
            limits = trial.limits._replace(cpu_seconds=cpu, wall_seconds=wall)
            trials.append(trial._replace(limits=limits))
        return case._replace(trials=trials)

    return assignment._replace(
        cases=list(map(scale, assignment.cases)),
        deadline_seconds=assignment.deadline_seconds * times,
        # The cache knows an assignment by these, and must not take this one for the true one.
        origins={path: f"{digest} x{times}" for path, digest in assignment.origins.items()},
    )


def _verdicts(grade: Grade) -> list[str]:
    return [result.status for result in grade.results]
