"""Run cases again on changed programs, in a sandbox apart from the one that grades."""

import functools
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from grader.execution.sandbox import Sandbox
from grader.grading.parallel import OverdueError, in_parallel
from grader.languages import endings
from grader.languages.experiments import SWAP
from grader.languages.program import Program
from grader.model.assignment import Assignment, Case, Trial
from grader.model.finding import Finding
from grader.model.source import Source
from grader.stimuli import table as stimuli
from grader.stimuli.context import TrialContext

T = TypeVar("T")
# A run gets these multiples of what the reference and the program itself have needed.
_LEAST_SECONDS, _TIMES_REFERENCE, _TIMES_OWN = 0.2, 10, 4


class Reruns:
    def __init__(self, assignment: Assignment, graded: Program, sandbox: Sandbox) -> None:
        self.assignment, self.graded, self.sandbox = assignment, graded, sandbox
        # By the name of each case: the longest that a finished run of the student's took.
        self.own_seconds: dict[str, float] = {}
        # Of the program as it was graded.
        self.findings: Mapping[str, Finding] = {}
        self._programs: dict[object, Program] = {}

    def program(self, source: Source) -> Program:
        key, graded = tuple(source.files.items()), self.graded
        if key not in self._programs:
            is_ours = any(SWAP in path for path in source.files)
            program = graded.with_source(source, is_lenient=is_ours)
            program.original, program.sandbox = graded, self.sandbox
            self._programs.setdefault(key, program)
        return self._programs[key]

    def context(self, program: Program, trial: Trial, own_seconds: float = 0) -> TrialContext:
        if time.monotonic() > self.sandbox.deadline:
            raise OverdueError
        limits = trial.limits
        needed = max(
            _LEAST_SECONDS, _TIMES_REFERENCE * trial.reference_seconds, _TIMES_OWN * own_seconds
        )
        share = min(1, needed / limits.cpu_seconds)
        limits = limits._replace(
            cpu_seconds=share * limits.cpu_seconds, wall_seconds=share * limits.wall_seconds
        )
        return TrialContext(program, self.assignment, trial._replace(limits=limits), explains=False)

    def failure(self, source: Source, case: Case) -> tuple[Trial, Finding] | None:
        if source is self.graded.source and (known := self.findings.get(case.name)):
            return case.trials[known.facts.get("trial", 0)], known
        program = self.program(source)

        def run() -> tuple[Trial, Finding] | None:
            for trial in (
                each for each in case.trials if case._replace(trials=[each]).is_behaviour
            ):
                context = self.context(
                    program, trial._replace(partial=False), self.own_seconds.get(case.name, 0)
                )
                if finding := program.build() or stimuli.judge(context).finding:
                    if endings.is_deadline(finding):
                        raise OverdueError
                    return trial, finding
            return None

        return program.once(("case", case.name, case.size), run)

    def passing(self, source: Source, cases: Sequence[Case]) -> list[Case]:
        failures = self.each([functools.partial(self.failure, source, case) for case in cases])
        return [case for case, failure in zip(cases, failures, strict=True) if not failure]

    def first_failure(self, source: Source, cases: Sequence[Case]) -> tuple[Trial, Finding] | None:
        at = self.first_failing(source, cases)
        return None if at is None else self.failure(source, cases[at])

    def first_failing(self, source: Source, cases: Sequence[Case]) -> int | None:
        """Its position, which is the same however many run at once."""
        failed: list[int] = []

        def run(position: int) -> None:
            if all(position < other for other in failed) and self.failure(source, cases[position]):
                failed.append(position)

        self.each([functools.partial(run, n) for n in range(len(cases))])
        return min(failed, default=None)

    def each(self, tasks: Sequence[Callable[[], T]]) -> list[T]:
        return in_parallel(self.program(self.graded.source), tasks)
