"""The `signals` mapping: the kinds of output that carry meaning."""

import re
from collections.abc import Sequence

from grader.assignment.document import YamlNode
from grader.model.assignment import Signal


def read_signals(node: YamlNode, inherited: Sequence[Signal]) -> list[Signal]:
    """One with the name of an inherited signal takes its place."""
    signals = {signal.name: signal for signal in inherited}
    for name in node.value if node.sound else ():
        for pattern in (node.at(name).at("regex"), node.at(name).at("loosely")):
            try:
                if pattern.value and re.compile(pattern.value).search(""):
                    pattern.complain("This regex matches an empty line, so it marks nothing.")
            except (re.error, RecursionError, OverflowError) as error:
                pattern.complain(
                    f"Not a valid regex: {error}. Put \\ before a literal ? * + ( or [."
                )
        signals[name] = Signal(name, **node.value[name])
        if signals[name].optional and not signals[name].last_counts:
            node.at(name).at("optional").warn("optional has no effect without last_counts.")
    return list(signals.values())
