"""What kinds of value a call passes, for languages whose parameters have types."""

import json
import re
from collections.abc import Sequence
from typing import Any

from grader.model.checks import Call
from grader.model.finding import Finding, Place, Reason

_SAMPLE_LINES = 200


def kinds(inputs: str) -> list[str]:
    """For each argument, the narrowest that fits it in every call."""
    # Texts are all alike, but any one number may be the large or the broken one.
    lines = (
        inputs.split("\n")
        if re.search(r"\d", inputs)
        else inputs.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    )
    return [kind(column) for column in zip(*json.loads(f"[{','.join(lines)}]"), strict=False)]


def kind(values: Sequence[Any]) -> str:
    types = set(map(type, values)) - {type(None)}
    if types == {list}:
        return f"array<{kind([item for value in values for item in value or ()])}>"
    if types == {str}:
        return "char" if all(value and len(value) == 1 for value in values) else "string"
    if types == {bool}:
        return "bool"
    if dict in types:
        return "struct"
    if float in types:
        return "double"
    fits = all(-(1 << 31) <= value < 1 << 31 for value in values if isinstance(value, int))
    return "int" if fits else "long long"


def wrong_signature(call: Call, places: Sequence[Place] = ()) -> Finding:
    facts = {"function": call.function, "types": ", ".join(kinds(call.inputs))}
    return Finding(Reason.WRONG_SIGNATURE, facts, places)
