"""Values that functions take and give, as JSON. A `$` key marks what JSON has no form for."""

import json
import math
from collections.abc import Callable, Sequence
from typing import Any

_MOST_CHARACTERS = 1_000_000
_TOLERANCE = 1e-9
ANY = "$any"


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def parse_reply(line: str) -> Any:
    """None for a line that no honest child would have sent."""
    try:
        return json.loads(line) if len(line) <= _MOST_CHARACTERS else None
    except (ValueError, RecursionError):
        return None


def matches(expected: Any, got: Any, truth_is_a_number: bool = False) -> bool:
    def same(wanted: Any, found: Any) -> bool:
        if isinstance(wanted, dict) and ANY in wanted:
            return any(same(option, found) for option in wanted[ANY])
        if isinstance(wanted, list):
            sized = isinstance(found, list) and len(wanted) == len(found)
            return sized and all(map(same, wanted, found))
        if isinstance(wanted, dict):
            keyed = isinstance(found, dict) and wanted.keys() == found.keys()
            return keyed and all(same(wanted[key], found[key]) for key in wanted)
        if isinstance(wanted, bool) != isinstance(found, bool) and not truth_is_a_number:
            return False
        if {type(wanted), type(found)} in ({float}, {int, float}):
            return _close(wanted, found)
        return bool(wanted == found)

    return same(expected, got)


def either(options: Sequence[Any], mix: bool) -> Any:
    """An expected value that accepts each option; with `mix`, item by item."""
    distinct = list({dumps(option): option for option in options}.values())
    if len(distinct) == 1:
        return distinct[0]
    if mix and all(isinstance(o, list) and len(o) == len(options[0]) for o in options):
        return [either(items, mix) for items in zip(*options, strict=True)]
    return {ANY: distinct}


def nearest(expected: Any, got: Any) -> Any:
    """The accepted value that is most like `got`, so that the real difference shows."""
    if isinstance(expected, dict) and ANY in expected:
        return nearest(max(expected[ANY], key=lambda option: _likeness(option, got)), got)
    if isinstance(expected, list):
        others = got if isinstance(got, list) else []
        return [nearest(e, others[i] if i < len(others) else None) for i, e in enumerate(expected)]
    return expected


def show(value: Any, scalar: Callable[[object], str], depth: int = 0) -> str:
    """As a student would write it."""

    def each(items: Any) -> str:
        return ", ".join(show(item, scalar, depth + 1) for item in items)

    match value:
        case _ if depth > 20:
            return "..."
        case str():
            return dumps(value)
        case list():
            return f"[{each(value)}]"
        case {"$tuple": list(items)}:
            return f"({each(items)}{',' * (len(items) == 1)})"
        case {"$set": list(items)}:
            return f"{{{each(items)}}}" if items else "set()"
        case {"$dict": list(items)}:
            return f"dict([{each(items)}])"
        case {"$object": str(name)}:
            return f"<an object of type {name}>"
        case dict():
            return "{" + ", ".join(f"{each([k])}: {each([v])}" for k, v in value.items()) + "}"
    return scalar(value)


def kind(value: Any) -> str:
    match value:
        case {"$object": str(name)}:
            return name
        case {"$tuple": _} | {"$set": _} | {"$dict": _}:
            return str(next(key for key in value if key.startswith("$")))[1:]
    return type(value).__name__


def _likeness(expected: Any, got: Any) -> float:
    """From 0, for nothing in common, to 1 for a match."""
    if matches(expected, got):
        return 1
    if not (isinstance(expected, list) and isinstance(got, list)):
        return 0
    return sum(map(_likeness, expected, got)) / (1 + max(len(expected), len(got)))


def _close(wanted: float, found: float) -> bool:
    try:
        both_nan = math.isnan(wanted) and math.isnan(found)
        return both_nan or math.isclose(wanted, found, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
    except OverflowError:
        return False
