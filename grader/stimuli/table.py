"""Every kind of check, and the code that carries it out."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.execution.searcher import TooSlowError
from grader.languages.program import Program
from grader.model.assignment import Case
from grader.model.checks import Call, Check, Io, Rule, Script, Session, StudentTests, Suite
from grader.model.finding import Finding, Outcome, Reason
from grader.rules import table as rules
from grader.stimuli import call_answers, calls, dialogue, run, script, student_tests, suite
from grader.stimuli.context import TrialContext


class _Stimulus(NamedTuple):
    # Runs the student's program, and says how it did.
    judge: Callable[[Any, TrialContext], Outcome]
    # Runs the reference, and gives the check with its answers in, or why that failed.
    with_answers: Callable[[Any, TrialContext], Check | Finding] = lambda check, context: check


_STIMULI: dict[type, _Stimulus] = {
    Io: _Stimulus(run.judge, run.with_answers),
    Call: _Stimulus(calls.judge, call_answers.with_answers),
    Session: _Stimulus(dialogue.judge, dialogue.with_answers),
    Rule: _Stimulus(lambda check, context: Outcome(rules.judge(check, context.program))),
    Script: _Stimulus(script.judge, script.with_answers),
    Suite: _Stimulus(suite.judge),
    StudentTests: _Stimulus(student_tests.judge, student_tests.with_answers),
}


def judge(context: TrialContext) -> Outcome:
    check = context.trial.check
    try:
        outcome = _STIMULI[type(check)].judge(check, context)
    except TooSlowError:
        return Outcome(Finding(Reason.SLOW_REGEX))
    if outcome.finding is None or isinstance(check, Rule):
        return outcome
    # A case's own files are a part of what was sent.
    return outcome._replace(finding=outcome.finding.having(case_files=context.trial.files))


def preparations(cases: Sequence[Case], program: Program) -> list[Callable[[], object]]:
    """What the cases will need, and is worth loading while the program is being built."""
    trials = [trial for case in cases for trial in case.trials]
    dialogues = [trial for trial in trials if isinstance(trial.check, Session)]
    tasks: list[Callable[[], object]] = []
    if any(not signal.is_linear for trial in dialogues for signal in trial.signals):
        tasks.append(program.searcher.start)
    if dialogues:
        tasks.append(lambda: importlib.import_module("grader.stimuli.child"))
    return tasks


def with_answers(context: TrialContext) -> Check | Finding:
    return _STIMULI[type(context.trial.check)].with_answers(context.trial.check, context)
