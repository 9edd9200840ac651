"""Start a diagnosis if there is a failure to explain, and see that it costs the grade nothing."""

import contextlib
import os
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from grader.grading.examine import Examination
from grader.grading.opening import open_sandbox
from grader.languages import endings
from grader.languages.program import Program
from grader.model.assignment import VISIBLE, Assignment, Case
from grader.model.diagnosis import Diagnosis, Fault, Pointer
from grader.model.finding import Finding, Reason

if TYPE_CHECKING:
    from grader.grading.diagnosis.investigation import Investigation
    from grader.grading.diagnosis.reruns import Reruns

# For each of the two. Its work is bounded by tries; this is for a machine that has stalled.
_DEADLINE_SECONDS = 20
# "for staff" tells a student the same as "whole", and also seeks a repair for an endless loop.
Effort = Literal["none", "without repair", "whole", "for staff"]


class Investigator(contextlib.ExitStack):
    def __init__(
        self, assignment: Assignment, cores: int, secrets: Sequence[str], effort: Effort
    ) -> None:
        super().__init__()
        self._effort = effort
        self._assignment, self._cores, self._secrets = assignment, cores, secrets
        self._started: tuple[Reruns, Investigation] | None = None
        # From the visible cases alone, and from all.
        self.visible = self.whole = Diagnosis()

    def investigate(
        self, program: Program, cases: Sequence[Case], examination: Examination
    ) -> None:
        outcomes = examination.outcomes
        tried = [case for case in cases if case.is_behaviour and case.name in outcomes]
        findings = {
            c.name: found for c in tried if (found := _of_behaviour(outcomes[c.name].finding))
        }
        self.whole = Diagnosis()
        if findings and not any(map(endings.is_deadline, findings.values())):
            try:
                reruns, investigation = self._started = self._started or self._start(program)
                reruns.sandbox.extend(
                    time.monotonic() + _DEADLINE_SECONDS - reruns.sandbox.deadline
                )
                for case in tried:
                    seconds = outcomes[case.name].time_used * case.trials[0].limits.cpu_seconds
                    reruns.own_seconds[case.name] = seconds
                self.whole = investigation.run(tried, findings)
                is_last = len(cases) == len(self._assignment.cases)
                is_stuck = any(finding.is_runaway for finding in findings.values())
                if self._effort == "for staff" and is_last and is_stuck:
                    repaired = investigation.in_full(tried, findings).repaired
                    self.whole = self.whole._replace(repaired=repaired)
            except Exception:
                # The grade is known already, and must not be lost for want of a hint.
                if os.environ.get("GRADER_DEBUG"):
                    raise
                self._started = None
        if all(case.visibility == VISIBLE for case in cases):
            self.visible = self.whole

    def _start(self, program: Program) -> "tuple[Reruns, Investigation]":
        # A correct program never pays for these imports.
        from grader.grading.diagnosis.investigation import Investigation
        from grader.grading.diagnosis.reruns import Reruns

        sandbox = self.enter_context(open_sandbox(self._assignment, self._cores, self._secrets))
        reruns = Reruns(self._assignment, program, sandbox)
        return reruns, Investigation(reruns, self._effort != "without repair")


def of_build(fatal: Finding, cases: Sequence[Case]) -> Diagnosis:
    names = [case.name for case in cases if case.is_behaviour]
    pointers = [Pointer(place, "build", "shown") for place in fatal.places[:1]]
    return Diagnosis([Fault(each.place.file, "", names, [each]) for each in pointers])


def _of_behaviour(finding: Finding | None) -> Finding | None:
    return None if finding and finding.reason is Reason.NOT_WRITTEN else finding
