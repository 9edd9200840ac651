"""How strict a comparison is. Every matcher gets the same options."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from grader.model.assignment import Signal, Tolerance

# For some regexes and some lines: where each matches in each, and the text of its groups.
Search = Callable[
    [Sequence[str], Sequence[str]], Mapping[tuple[str, str], Sequence[tuple[int, int, str]]]
]


class Options(NamedTuple):
    ignore: Sequence[str] = ()
    tolerance: Tolerance | None = None
    # Whether every byte counts, also spaces at line ends and the last newline.
    exact: bool = False
    signals: Sequence[Signal] = ()
    search: Search = lambda regexes, lines: {}
    # Whether `true` and `1` are the same answer.
    truth_is_a_number: bool = False
    # Whether a number of single precision may answer for an expected one of unknown precision.
    allows_single: bool = False

    def tolerates(self, wanted: float, found: float) -> bool:
        if self.tolerance is None:
            return False
        # A little more, or 0.1 + 0.001 would not be within 0.001 of 0.1.
        absolute, relative = (bound * (1 + 1e-9) for bound in self.tolerance)
        return math.isfinite(wanted) and abs(wanted - found) <= max(
            absolute, relative * abs(wanted)
        )
