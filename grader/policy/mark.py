"""What goes into the gradebook, and how it came about."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.model.assignment import ManualCase, add_points
from grader.policy.lateness import Lateness


class Adjustment(NamedTuple):
    """What a person decided for one student."""

    extension_days: float = 0
    # By the name of a manual case.
    points: Mapping[str, float] = {}
    override: float | None = None
    comment: str = ""


class Mark(NamedTuple):
    # What the program earned, or None if it was not graded.
    program: float | None
    program_most: float
    manual: Sequence[ManualCase] = ()
    adjustment: Adjustment = Adjustment()
    lateness: Lateness | None = None

    @property
    def most(self) -> float:
        return add_points([self.program_most, *(case.points for case in self.manual)])

    @property
    def waiting(self) -> list[str]:
        """The manual cases that stand between this student and a score."""
        if self.program is None or self.adjustment.override is not None:
            return []
        return [case.name for case in self.manual if case.name not in self.adjustment.points]

    @property
    def raw(self) -> float | None:
        """All that was earned, before any penalty or override."""
        given = self.adjustment.points
        if self.program is None or any(case.name not in given for case in self.manual):
            return None
        return add_points([self.program, *given.values()])

    @property
    def penalty(self) -> float:
        if self.lateness is None or self.raw is None or self.adjustment.override is not None:
            return 0
        return self.lateness.penalty(self.raw)

    @property
    def score(self) -> float | None:
        if self.adjustment.override is not None:
            return self.adjustment.override
        return None if self.raw is None else add_points([self.raw, -self.penalty])
