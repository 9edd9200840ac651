"""The `signals` mapping: the kinds of output that carry meaning."""

import re
from collections.abc import Sequence

from grader.assignment import templates
from grader.assignment.document import YamlNode
from grader.model.assignment import Signal


def read_signals(node: YamlNode, inherited: Sequence[Signal]) -> list[Signal]:
    """One with the name of an inherited signal takes its place."""
    signals = {signal.name: signal for signal in inherited}
    entries = {name: node.at(name) for name in (node.value if node.sound else ())}
    reserved = "".join(entry.get("symbols", {}).get("of", "") for entry in entries.values())
    for name, entry in entries.items():
        try:
            regex, loosely = _patterns(entry, reserved)
        except ValueError as error:
            entry.complain(str(error))
            continue
        signals[name] = Signal(
            name,
            regex,
            loosely,
            entry.get("last_counts", False),
            entry.get("optional", ()),
            is_linear=not entry.has("regex"),
            examples=entry.value.get("examples", {}),
        )
        if entry.has("optional") and not signals[name].last_counts:
            entry.at("optional").warn("optional has no effect without last_counts.")
    return list(signals.values())


def _patterns(entry: YamlNode, reserved: str) -> tuple[str, str]:
    way, loosely = entry.one_key_of("regex", "template", "symbols"), entry.at("loosely")
    if way == "template":
        strict = [each.value for each in entry.at(way).items()]
        wider = [*strict, *(each.value for each in loosely.items())]
        return templates.whole_line(strict, reserved), templates.anywhere(wider)
    if way == "symbols":
        if loosely.sound:
            loosely.complain("symbols already accepts any layout, so it takes no loosely.")
        symbols, length = entry.value[way]["of"], entry.value[way]["length"]
        return templates.row(symbols, length), templates.loose_row(symbols, length)
    if isinstance(loosely.value, list):
        raise ValueError("Beside a regex, loosely is one regex.")
    for pattern in (entry.at("regex"), loosely):
        try:
            if pattern.value and re.compile(pattern.value).search(""):
                pattern.complain("This regex matches an empty line, so it marks nothing.")
        except (re.error, RecursionError, OverflowError) as error:
            pattern.complain(f"Not a valid regex: {error}. Put \\ before a literal ? * + ( or [.")
    return entry.value.get("regex", ""), loosely.value or ""
