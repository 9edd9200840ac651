"""A policy and adjustments, applied to a student of a class. No file is read, and nothing runs."""

import contextlib
import zoneinfo
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from grader.model.assignment import ManualCase
from grader.model.text import count
from grader.policy import lateness, times
from grader.policy.lateness import Policy
from grader.policy.mark import Adjustment, Mark
from grader.reports.class_records import Student

_MOST_NAMED = 10


class Scheme(NamedTuple):
    program_most: float
    manual: Sequence[ManualCase]
    policy: Policy | None

    @property
    def most(self) -> float:
        return Mark(None, self.program_most, self.manual).most

    def mark(self, student: Student, program: float | None, adjustment: Adjustment) -> Mark:
        late = None
        if self.policy and (submitted := self._submitted(student)) and submitted.tzinfo:
            late = lateness.judge(self.policy, submitted, timedelta(adjustment.extension_days))
        return Mark(program, self.program_most, self.manual, adjustment, late)

    def caveats(
        self, students: Collection[Student], adjustments: Collection[Adjustment]
    ) -> Iterator[str]:
        """What was asked for, and could not be done."""
        policy = self.policy or Policy()
        if policy.attempts:
            yield "The limit on attempts holds only on Gradescope, and was not applied here."
        if not policy.due:
            if any(each.extension_days for each in adjustments):
                yield "Extensions have no effect without a --policy that has a due date."
            return
        moments = [(student, self._submitted(student)) for student in students]
        untimed = [student.name for student, moment in moments if not moment]
        if len(untimed) == len(students):
            late = count(sum(student.late for student in students), "student")
            flagged = f" It marks {late} as late." if any(each.late for each in students) else ""
            yield f"The download has no submission times, so nothing was deducted.{flagged}"
        elif untimed:
            more = " and others" if untimed[_MOST_NAMED:] else ""
            names = ", ".join(untimed[:_MOST_NAMED]) + more
            yield f"The download has no submission time for {names}, so they lose nothing."
        if any(moment and not moment.tzinfo for _, moment in moments):
            yield (
                "The download's times have no zone, so nothing was deducted. "
                "Add theirs to the policy, as timezone: America/New_York"
            )

    def _submitted(self, student: Student) -> datetime | None:
        with contextlib.suppress(ValueError):
            moment = times.parse(student.submitted)
            if moment.tzinfo is None and self.policy and self.policy.timezone:
                # An hour that the clocks pass twice is taken as the first.
                return moment.replace(tzinfo=zoneinfo.ZoneInfo(self.policy.timezone))
            return moment
        return None
