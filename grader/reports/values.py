"""Values and calls, as a student would write them."""

import json
from collections.abc import Iterable
from typing import Any

from grader.model.values import dumps, tag_of

_MOST_DEPTH = 20
_MAKERS = {"$fraction": "Fraction", "$decimal": "Decimal", "$table": "DataFrame", "$path": "Path"}


def show(value: Any, notation: str, depth: int = 0) -> str:
    """`notation` is "python", or "json" for a language with true and false."""

    def each(items: Iterable[Any]) -> str:
        return ", ".join(show(item, notation, depth + 1) for item in items)

    match value:
        case _ if depth > _MOST_DEPTH:
            return "..."
        case str():
            return dumps(value)
        case list():
            return f"[{each(value)}]"
        case {"$tuple": list(items)}:
            return f"({each(items)}{',' if len(items) == 1 else ''})"
        case {"$set": list(items)}:
            return f"{{{each(items)}}}" if items else "set()"
        case {"$dict": list(items)} if all(isinstance(i, list) and len(i) == 2 for i in items):
            return "{" + ", ".join(f"{each(i[:1])}: {each(i[1:])}" for i in items) + "}"
        case {"$object": str(name), "fields": dict(fields)}:
            return f"{name}({', '.join(f'{key}={each([x])}' for key, x in fields.items())})"
        case {"$iterator": list(items)}:
            return f"<yields {each(items) or 'nothing'}>"
        case {"$bytes": str(text)}:
            return repr(text.encode("latin-1", "replace"))
        case {"$float": float(number) | int(number)}:
            return f"{number:.7g}"
        case {"$enum": str(name)}:
            return name
        case {"$opaque": str(name)}:
            return f"<{name}>"
        case {"$cycle": _}:
            return "..."
        case dict() if tag := tag_of(value):
            return f"{_MAKERS.get(tag, tag[1:])}({each([value[tag]])})"
        case dict():
            return "{" + ", ".join(f"{each([k])}: {each([v])}" for k, v in value.items()) + "}"
    if notation == "python":
        return repr(value)
    return "nothing" if value is None else json.dumps(value)


def call_parts(function: str, call: Any, notation: str) -> tuple[str, list[str] | None]:
    """What stands before the brackets, and the arguments. Those are None if it has no brackets."""
    step = call if isinstance(call, dict) else {"args": call}
    owner = function[:1].lower() + function[1:] if function[:1].isupper() else "it"
    if "attribute" in step:
        value = f" = {show(step['set'], notation)}" if "set" in step else ""
        return f"{owner}.{step['attribute']}{value}", None
    arguments = [show(each, notation) for each in step["args"]]
    arguments += [f"{name}={show(x, notation)}" for name, x in step.get("kwargs", {}).items()]
    if "method" in step:
        return f"{owner}.{step['method']}", arguments
    return f"{owner} = {function}" if "keep" in step else function, arguments
