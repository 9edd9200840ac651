"""The `signals` mapping: the kinds of output that carry meaning."""

import re
from collections.abc import Sequence

from grader.assignment.document import Spot
from grader.model.assignment import Signal


def read_signals(spot: Spot, inherited: Sequence[Signal]) -> list[Signal]:
    """One with the name of an inherited signal takes its place."""
    signals = {signal.name: signal for signal in inherited}
    for name in spot.value if spot.sound else ():
        for pattern in (spot.at(name).at("regex"), spot.at(name).at("loosely")):
            try:
                if pattern.value and re.compile(pattern.value).search(""):
                    pattern.complain("This regex matches an empty line, so it marks nothing.")
            except (re.error, RecursionError, OverflowError) as error:
                pattern.complain(
                    f"Not a valid regex: {error}. Put \\ before a literal ? * + ( or [."
                )
        signals[name] = Signal(name, **spot.value[name])
    return list(signals.values())
