"""Values that functions take and give, as JSON. A `$` key marks what JSON has no form for."""

import json
from collections.abc import Iterator
from typing import Any

# In an expected value: a list of values, of which each is accepted.
ANY = "$any"
# Stands for a value whose content could not be read. It equals nothing.
OPAQUE = "$opaque"
_MOST_CHARACTERS = 1_000_000

dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def parse_reply(line: str) -> Any:
    """None for a line that no honest child would have sent."""
    try:
        return json.loads(line) if len(line) <= _MOST_CHARACTERS else None
    except (ValueError, RecursionError):
        return None


def tag_of(value: Any) -> str:
    """Such as "$set", or "" for a value that JSON has a form for."""
    first = next(iter(value), "") if isinstance(value, dict) else ""
    return first if first.startswith("$") else ""


def kind(value: Any) -> str:
    """The name of its type."""
    tag = tag_of(value)
    if tag in ("$object", "$enum", OPAQUE):
        return str(value[tag]).partition(".")[0]
    return tag[1:] or type(value).__name__


def parts(value: Any) -> Iterator[Any]:
    pending = [value]
    while pending:
        yield (part := pending.pop())
        pending += part.values() if isinstance(part, dict) else part if type(part) is list else ()
