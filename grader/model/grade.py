"""What a submission earned. Text in a finding may be a student's, and is not safe to show."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from grader.model.assignment import VISIBLE, ManualCase, add_points
from grader.model.diagnosis import Diagnosis, Fault
from grader.model.finding import Finding

# blocked: a prerequisite failed. waived: it failed, but the same fault is charged elsewhere.
Status = Literal["passed", "failed", "blocked", "waived", "unchecked"]


class Result(NamedTuple):
    """The verdict on one case. `cause` names the failed case under which this one folds."""

    name: str
    group: str
    kind: str
    visibility: str
    points: float
    deduct: float
    cap: float | None
    status: Status
    finding: Finding | None = None
    cause: str = ""
    mistake: str = ""
    hint: str = ""
    # The share of its points that a failed case earns all the same.
    fraction: float = 0
    number: str = ""
    # Those that this case shows best, as far as a student may be told of them.
    faults: Sequence[Fault] = ()

    @property
    def failed(self) -> bool:
        return self.status in ("failed", "blocked")

    @property
    def score(self) -> float:
        if self.status in ("passed", "waived"):
            return self.points
        # Down, so that what has failed never rounds to full marks.
        return math.floor(round(100 * self.points * self.fraction, 6)) / 100 if self.fraction else 0

    @property
    def max_score(self) -> float:
        return 0 if self.status == "unchecked" else self.points

    @property
    def penalised(self) -> bool:
        """Whether this is a broken rule that deducts or caps."""
        return self.status == "failed" and (self.deduct > 0 or self.cap is not None)


class Grade(NamedTuple):
    """One submission's grade for one assignment."""

    assignment: str
    title: str
    results: Sequence[Result]
    # The visible cases again, explained without any knowledge of the hidden ones.
    visible_results: Sequence[Result]
    notes: Sequence[str] = ()
    withheld: int = 0
    # What is left for a person to grade.
    manual: Sequence[ManualCase] = ()

    # From every case, so it is for staff only.
    diagnosis: Diagnosis = Diagnosis()

    @property
    def score(self) -> float:
        broken = [result for result in self.results if result.penalised]
        earned = add_points([result.score for result in self.results])
        capped = min([earned, *(result.cap for result in broken if result.cap is not None)])
        return max(0.0, add_points([capped, *(-result.deduct for result in broken)]))

    @property
    def max_score(self) -> float:
        return add_points([result.max_score for result in self.results])

    @property
    def full_marks(self) -> bool:
        lost = any(r.penalised or r.status == "blocked" for r in self.results)
        return self.score == self.max_score and not lost

    @property
    def hidden_count(self) -> int:
        return self.withheld + sum(result.visibility != VISIBLE for result in self.results)
