"""Every kind of check, and the code that carries it out."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any

from grader.execution.searcher import TooSlowError
from grader.languages.program import Program
from grader.model.assignment import Case
from grader.model.checks import Call, Check, Io, Rule, Script, Session, StudentTests, Suite
from grader.model.finding import Finding, Outcome, Reason
from grader.model.source import Files
from grader.stimuli.context import TrialContext

# For each kind, the module whose `judge` runs the student's program, and the one whose
# `with_answers` runs the reference. Only those that an assignment uses are loaded.
_MODULES: dict[type, tuple[str, str | None]] = {
    Io: ("run", "run"),
    Call: ("calls", "call_answers"),
    Session: ("dialogue", "dialogue"),
    Rule: ("rule", None),
    Script: ("script", "script"),
    Suite: ("suite", None),
    StudentTests: ("student_tests", "student_tests"),
}


def judge(context: TrialContext) -> Outcome:
    check = context.trial.check
    try:
        outcome: Outcome = _load(_MODULES[type(check)][0]).judge(check, context)
    except TooSlowError:
        return Outcome(Finding(Reason.SLOW_REGEX))
    if outcome.finding is None or isinstance(check, Rule):
        return outcome
    # A case's own files are a part of what was sent.
    return outcome._replace(finding=outcome.finding.having(case_files=context.trial.files))


def preparations(
    cases: Sequence[Case], program: Program, code: Files
) -> list[Callable[[], object]]:
    """What the cases will need, and is worth loading while the program is being built."""
    trials = [trial for case in cases for trial in case.trials]
    dialogues = [trial for trial in trials if isinstance(trial.check, Session)]
    tasks: list[Callable[[], object]] = []
    if any(not signal.is_linear for trial in dialogues for signal in trial.signals):
        tasks.append(program.searcher.start)
    if code and any(isinstance(trial.check, Script) for trial in trials):
        tasks.append(lambda: program.hosts.start(code))
    names = {_MODULES[type(trial.check)][0] for trial in trials}
    names |= {"child"} if dialogues else set()
    return [*tasks, lambda: [_load(name) for name in sorted(names)]]


def with_answers(context: TrialContext) -> Check | Finding:
    """The check with its answers in, or why the reference gave none."""
    check = context.trial.check
    name = _MODULES[type(check)][1]
    return _load(name).with_answers(check, context) if name else check


def _load(name: str) -> Any:
    return importlib.import_module(f"grader.stimuli.{name}")
