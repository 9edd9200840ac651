"""Run cases on one program, and say what each found."""

import functools
import itertools
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from grader.checks import rule
from grader.checks.bench import Bench
from grader.checks.table import KINDS
from grader.grading.workshop import OverdueError, in_parallel, open_program
from grader.languages import endings
from grader.languages.program import Program
from grader.model.assignment import VISIBILITIES, Assignment, Case, Source, Trial
from grader.model.errors import ToolMissingError
from grader.model.grade import Finding

# After this many runaways, each cuts the time of later runs of its kind, down to the least share.
# They always get these multiples of what the reference and the program itself have needed.
_WHOLE_TIMEOUTS = 2
_CUT = 1 / 4
_LEAST_SHARE = 1 / 30
_TIMES_REFERENCE = 10
_TIMES_OWN = 4
_WORTH_A_RETRY = 1.9


class Examination(NamedTuple):
    """`findings` has None for each case that passed, and lacks those that were not checked."""

    findings: Mapping[str, Finding | None]
    # Why the program could not be run at all.
    fatal: Finding | None = None
    # Why a case could not be checked on this machine.
    unchecked: Mapping[str, str] = {}
    # For each case, the largest share of a time limit that one of its runs used.
    time_used: Mapping[str, float] = {}


def examine(
    assignment: Assignment,
    source: Source,
    cases: Sequence[Case],
    cores: int,
    secrets: Sequence[str] = (),
    stop_early: bool = False,
) -> Examination:
    """With `stop_early`, no case is started once one has failed."""
    with open_program(assignment, source, cases, cores, secrets) as program:
        examiner = _Examiner(assignment, program, stop_early)
        # Slow cases go first so that the cores finish together.
        order = sorted(cases, key=lambda case: (_secrecy(case), -_slowness(case)))
        tasks: list[Callable[[], object]] = [program.build, *program.slow_preparations()]
        if any(case.kind == "session" for case in cases):
            tasks.insert(1, program.sandbox.expect_dialogue)
        try:
            # Programs that run at the same time can signal to each other. So no case starts
            # until all that students see sooner are over, and will not be run again.
            for _, stage in itertools.groupby(enumerate(order), lambda pair: _secrecy(pair[1])):
                tasks += [functools.partial(examiner.run, case, rank) for rank, case in stage]
                in_parallel(program, tasks)
                while again := examiner.stopped_too_soon():
                    in_parallel(program, again)
                examiner.settle()
                tasks = []
            if fatal := program.build():
                return Examination({}, fatal)
        except OverdueError:
            for case in cases:
                if case.name not in {*examiner.findings, *examiner.unchecked}:
                    examiner.record(case, endings.limit("deadline"))
    findings = {c.name: examiner.findings[c.name] for c in order if c.name in examiner.findings}
    runaways = [(name, found) for name, found in findings.items() if found and found.runaway]
    for name, found in runaways[1:]:
        summary = found.summary.replace(found.runaway, endings.RAN_AWAY_AGAIN)
        findings[name] = found._replace(summary=summary)
    return Examination(findings, None, examiner.unchecked, examiner.time_used)


def _secrecy(case: Case) -> int:
    return VISIBILITIES.index(case.visibility)


def _slowness(case: Case) -> int:
    """By the size of the input, not by a timing: the order must be the same on every machine."""
    return sum(len(getattr(trial.check, "inputs", "")) for trial in case.trials) // 100_000


class _Examiner:
    def __init__(self, assignment: Assignment, program: Program, stop_early: bool) -> None:
        self._assignment, self._program, self._stop_early = assignment, program, stop_early
        self._runaways: dict[int, Case] = {}
        self._running: dict[int, Case] = {}
        # By rank: the last trial that ran, and the share of its time that it was given.
        self._given: dict[int, tuple[Trial, float]] = {}
        self._settled: set[int] = set()
        self._own_seconds = 0.0
        self.findings: dict[str, Finding | None] = {}
        self.unchecked: dict[str, str] = {}
        self.time_used: dict[str, float] = {}

    def run(self, case: Case, rank: int) -> None:
        if self._program.build() or (self._stop_early and any(list(self.findings.values()))):
            return
        self._running[rank] = case
        try:
            found = (self._try(case, trial, rank) for trial in case.trials)
            finding = next(filter(None, found), None)
            if case.scaled_by and not finding:
                finding = rule.share_written(self._program, case.scaled_by)
        except ToolMissingError as error:
            if self._assignment.withheld is None:
                raise
            self.unchecked[case.name] = str(error)
            return
        finally:
            del self._running[rank]
        if (
            finding
            and finding.evidence
            and not (finding.runaway or self._stop_early or case.kind == "rule")
        ):
            finding = finding._replace(evidence=[*finding.evidence, *self._program.warnings()])
        self.record(case, finding)
        if finding and finding.runaway:
            self._runaways[rank] = case
        else:
            self._runaways.pop(rank, None)

    def record(self, case: Case, finding: Finding | None) -> None:
        if endings.is_deadline(finding) and (case.deduct or case.cap is not None):
            # A rule that was never looked at has not been broken.
            self.unchecked[case.name] = endings.LIMIT_MESSAGES["deadline"]
        else:
            self.findings[case.name] = finding

    def stopped_too_soon(self) -> list[Callable[[], None]]:
        """Runs whose time was cut further than what is known now would justify."""
        if self._stop_early or time.monotonic() > self._program.sandbox.deadline:
            return []
        return [
            functools.partial(self.run, case, rank)
            for rank, case in sorted(self._runaways.items())
            for trial, given in [self._given[rank]]
            if rank not in self._settled and self._share(case, trial, rank) > _WORTH_A_RETRY * given
        ]

    def settle(self) -> None:
        """No case that has run so far will be run again."""
        self._settled = set(self._given)

    def _try(self, case: Case, trial: Trial, rank: int) -> Finding | None:
        if time.monotonic() > self._program.sandbox.deadline:
            return endings.limit("deadline")
        share, limits = self._share(case, trial, rank), trial.limits
        self._given[rank] = trial, share
        limits = limits._replace(
            cpu_seconds=share * limits.cpu_seconds, wall_seconds=share * limits.wall_seconds
        )
        bench = Bench(self._program, self._assignment, trial._replace(limits=limits))
        finding = KINDS[type(trial.check)].judge(trial.check, bench)
        self._own_seconds = max(self._own_seconds, bench.seconds)
        used = bench.seconds / trial.limits.cpu_seconds
        self.time_used[case.name] = max(self.time_used.get(case.name, 0), used)
        return finding

    def _share(self, case: Case, trial: Trial, rank: int) -> float:
        """A program that hangs everywhere must not cost one whole timeout for each case."""
        suspects = {
            earlier: other for earlier, other in self._runaways.copy().items() if earlier < rank
        }
        if suspects:
            # If one of these finishes after all, `stopped_too_soon` makes up for it.
            suspects |= self._running.copy()
        kinds = [suspects[earlier].kind for earlier in sorted(suspects) if earlier < rank]
        if len(kinds) < _WHOLE_TIMEOUTS:
            return 1
        needed = max(_TIMES_REFERENCE * trial.reference_seconds, _TIMES_OWN * self._own_seconds)
        cut = _CUT ** max(1, kinds[_WHOLE_TIMEOUTS - 1 :].count(case.kind))
        return min(1, max(_LEAST_SHARE, cut, needed / trial.limits.cpu_seconds))
