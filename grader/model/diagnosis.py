"""Where a program is at fault, as far as experiments have shown it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from grader.model.finding import Place
from grader.model.source import Files

# How much a student is told.
Depth = Literal["line", "function", "nothing"]
Basis = Literal["build", "crash", "trace", "swap", "repair", "mistake"]


class Pointer(NamedTuple):
    """A line, and what is the matter there. `reports.pointers` has words for each idea."""

    place: Place
    basis: Basis
    idea: str
    # Of the student's own: a variable, a parameter, a function.
    names: Sequence[str] = ()


class Fault(NamedTuple):
    file: str
    # "" if no experiment has narrowed it down to one.
    function: str
    # The failed cases that it has a part in. The first shows it best.
    cases: Sequence[str]
    pointers: Sequence[Pointer] = ()
    # Whether `function` was found by putting the reference's in its place.
    is_swapped: bool = False
    # The cases that passed with only this put right, and what they added to the score.
    mended: Sequence[str] = ()
    gain: float = 0
    mistake: str = ""

    @property
    def basis(self) -> Basis:
        if self.pointers:
            return self.pointers[0].basis
        return "swap" if self.is_swapped else "mistake" if self.mistake else "trace"


class Diagnosis(NamedTuple):
    faults: Sequence[Fault] = ()
    # For staff only: the files that were changed, if that made every case of behaviour pass.
    repaired: Files | None = None
