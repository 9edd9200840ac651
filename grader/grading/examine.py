"""Run cases on one program, and say what came of each."""

import contextlib
import functools
import itertools
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from grader.grading.opening import open_program
from grader.grading.parallel import OverdueError, in_background, in_parallel, slowness
from grader.grading.time_budget import TimeBudget
from grader.languages import endings
from grader.languages.program import Program
from grader.model.assignment import VISIBILITIES, Assignment, Case, Trial
from grader.model.checks import Suite
from grader.model.errors import ToolMissingError
from grader.model.finding import Finding, Outcome, Reason
from grader.model.source import Source
from grader.rules.structure import share_written
from grader.stimuli import crashes
from grader.stimuli import table as stimuli
from grader.stimuli.context import TrialContext


class Examination(NamedTuple):
    # It lacks the cases that were not checked.
    outcomes: Mapping[str, Outcome]
    # Why the program could not be run at all.
    fatal: Finding | None = None
    # Why a case could not be checked on this machine, or in time.
    unchecked: Mapping[str, Finding] = {}

    @property
    def findings(self) -> dict[str, Finding | None]:
        return {name: outcome.finding for name, outcome in self.outcomes.items()}


# Hears of the visible cases before any other has started, and of all when they are over.
Investigate = Callable[[Program, Sequence[Case], Examination], None]


def examine(
    assignment: Assignment,
    source: Source,
    cases: Sequence[Case],
    cores: int,
    secrets: Sequence[str] = (),
    stop_early: bool = False,
    luck: int = 0,
    investigate: Investigate | None = None,
) -> Examination:
    """With `stop_early`, no case is started once one has failed. `luck` seeds its chance."""
    with contextlib.ExitStack() as stack:
        program = stack.enter_context(open_program(assignment, source, cases, cores, secrets))
        program.luck = luck
        # These run no student code, so no stage has to wait for them.
        stack.enter_context(in_background(program, program.slow_preparations()))
        examiner = _Examiner(assignment, program, stop_early)
        # Slow cases go first so that the cores finish together.
        order = sorted(cases, key=lambda case: (_secrecy(case), -slowness(case)))
        tasks: list[Callable[[], object]] = [program.build]
        tasks += stimuli.preparations(cases, program, assignment.code)
        try:
            # Programs that run at the same time can signal to each other. So no case starts
            # until all that students see sooner are over, and will not be run again.
            for secrecy, stage in itertools.groupby(
                enumerate(order), lambda pair: _secrecy(pair[1])
            ):
                examiner.run_stage(tasks, dict(stage))
                tasks = []
                if investigate and secrecy in (0, _secrecy(order[-1])) and not program.build():
                    started = time.monotonic()
                    so_far = Examination(dict(examiner.outcomes), None, dict(examiner.unchecked))
                    investigate(program, [c for c in cases if _secrecy(c) <= secrecy], so_far)
                    program.sandbox.extend(time.monotonic() - started)
            if fatal := program.build():
                return Examination({}, fatal)
        except OverdueError:
            for case in cases:
                if case.name not in {*examiner.outcomes, *examiner.unchecked}:
                    examiner.record(case, Outcome(Finding(Reason.DEADLINE)))
    outcomes = {c.name: examiner.outcomes[c.name] for c in order if c.name in examiner.outcomes}
    limited = [
        (n, o.finding) for n, o in outcomes.items() if o.finding and "limit" in o.finding.facts
    ]
    # These got less time than the first, so which limit they met says little.
    for name, finding in [pair for pair in limited if pair[1].is_runaway][1:]:
        again = finding._replace(reason=Reason.RAN_AWAY_AGAIN).having(limit=None)
        outcomes[name] = outcomes[name]._replace(finding=again)
    return Examination(outcomes, None, examiner.unchecked)


def _secrecy(case: Case) -> int:
    return VISIBILITIES.index(case.visibility)


class _Examiner:
    def __init__(self, assignment: Assignment, program: Program, stop_early: bool) -> None:
        self._assignment, self._program, self._stop_early = assignment, program, stop_early
        self._budget = TimeBudget()
        self.outcomes: dict[str, Outcome] = {}
        self.unchecked: dict[str, Finding] = {}

    def run_stage(self, first: Sequence[Callable[[], object]], cases: Mapping[int, Case]) -> None:
        """`cases` are by their rank. None of them is run after this returns."""
        ranks = list(cases)
        while ranks:
            tasks = list(first)
            tasks += [functools.partial(self._run, cases[rank], rank) for rank in ranks]
            in_parallel(self._program, tasks)
            over = self._stop_early or self._is_overdue()
            first, ranks = [], [] if over else self._budget.stopped_too_soon(cases)

    def record(self, case: Case, outcome: Outcome) -> None:
        costs = case.deduct or case.cap is not None
        if costs and outcome.finding and endings.is_deadline(outcome.finding):
            # A rule that was never looked at has not been broken.
            self.unchecked[case.name] = Finding(Reason.DEADLINE)
        else:
            self.outcomes[case.name] = outcome

    def _run(self, case: Case, rank: int) -> None:
        has_failed = self._stop_early and any(o.finding for o in list(self.outcomes.values()))
        if self._program.build() or has_failed:
            return
        self._budget.begin(rank, case)
        finding = None
        try:
            outcome = self._outcome(case, rank)
            finding = outcome.finding
        except ToolMissingError as error:
            if self._assignment.withheld is None:
                raise
            self.unchecked[case.name] = Finding(Reason.TOOL_MISSING, {"why": str(error)})
            return
        finally:
            # A loop that was proved endless has cost no time, so it cuts that of no other case.
            is_proved = finding and finding.reason is Reason.ENDLESS_LOOP
            self._budget.end(rank, bool(finding and finding.is_runaway and not is_proved))
        was_run = finding and finding.facts.keys() & {"stdin", "call", "dialogue"}
        if finding and was_run and not self._stop_early:
            warnings = crashes.warnings_for(finding, self._program)
            outcome = outcome._replace(finding=finding.having(warnings=warnings))
        self.record(case, outcome)

    def _outcome(self, case: Case, rank: int) -> Outcome:
        outcomes = []
        for trial in case.trials:
            outcomes.append(self._try(case, trial, rank))
            if outcomes[-1].finding and not trial.partial:
                break
        finding = next((each.finding for each in outcomes if each.finding), None)
        finding = finding and finding.having(trial=[bool(o.finding) for o in outcomes].index(True))
        time_used = max(each.time_used for each in outcomes)
        earned = sum(each.fraction if each.finding else 1 for each in outcomes) / len(case.trials)
        if finding and not case.trials[0].partial:
            earned = outcomes[-1].fraction if len(outcomes) == len(case.trials) else 0
        if (
            case.scaled_by
            and earned
            and (scaled := share_written(self._program, case.scaled_by)).finding
        ):
            finding, earned = finding or scaled.finding, earned * scaled.fraction
        return Outcome(finding, earned if finding else 0, time_used)

    def _try(self, case: Case, trial: Trial, rank: int) -> Outcome:
        if self._is_overdue():
            return Outcome(Finding(Reason.DEADLINE))
        # A suite runs once for all its tests, and keeps a budget of its own.
        is_shared = isinstance(trial.check, Suite)
        limited = (
            trial if is_shared else trial._replace(limits=self._budget.limits(rank, case, trial))
        )
        context = TrialContext(self._program, self._assignment, limited, not self._stop_early)
        outcome = stimuli.judge(context)
        self._budget.note(context.seconds)
        return outcome._replace(time_used=context.seconds / trial.limits.cpu_seconds)

    def _is_overdue(self) -> bool:
        return time.monotonic() > self._program.sandbox.deadline
