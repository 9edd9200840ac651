"""Hold data to the JSON Schema, and word each error for an author."""

import functools
import json
from collections.abc import Iterator, Mapping
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from grader.assignment.file_names import SCHEMA
from grader.assignment.strict_yaml import Where
from grader.model.text import shorten, suggestion

_KINDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping of keys to values",
    "null": "null",
}
_BOUNDS = {
    "minimum": "be at least {}",
    "exclusiveMinimum": "be more than {}",
    "maximum": "be at most {}",
    "minItems": "have at least {} item(s)",
    "maxItems": "have at most {} items",
    "minLength": "not be empty",
    "maxLength": "have at most {} characters",
}


def errors(data: Any, definition: str | None) -> Iterator[tuple[Where, str]]:
    """`definition` names a part of the schema; None is a whole assignment."""
    schema = _schema()
    part = {"$ref": f"#/$defs/{definition}", "$defs": schema["$defs"]}
    return errors_against(data, part if definition else schema)


def errors_against(data: Any, schema: Mapping[str, Any]) -> Iterator[tuple[Where, str]]:
    for error in _validator_class()(schema).iter_errors(data):
        where = tuple(error.absolute_path)
        if error.validator == "additionalProperties":
            yield from _unknown_keys(error, where)
        else:
            name = next((part for part in reversed(where) if isinstance(part, str)), "the file")
            subject = f"An item of {name}" if where and isinstance(where[-1], int) else name
            yield where, _explain(error, subject)


def keys_of(definition: str) -> dict[str, Any]:
    """The schema's entry for each key of a mapping."""
    found: dict[str, Any] = _schema()["$defs"][definition]["properties"]
    return found


@functools.cache
def _schema() -> Any:
    return json.loads(SCHEMA.read_text(encoding="utf-8"))


@functools.cache
def _validator_class() -> Any:
    # JSON Schema takes 2.0 for an integer, and Python cannot count with it.
    types = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, x: type(x) is int)
    return validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]


def _unknown_keys(error: Any, where: Where) -> Iterator[tuple[Where, str]]:
    known = list(error.schema["properties"])
    for key in error.instance.keys() - set(known):
        fix = suggestion(key, known, f"The keys here are: {', '.join(known)}.")
        if " " in key:
            fix = "If this line is text, put it in double quotes."
        yield (*where, key), f"Unknown key {shorten(key, 60)}. {fix}"


def _explain(error: ValidationError, subject: str) -> str:
    rule: Any = error.validator_value
    schema: Any = error.schema
    got = error.instance
    shown = shorten(json.dumps(got, ensure_ascii=False), 60)
    match error.validator:
        case "required":
            missing = error.message.split("'")[1]
            return (
                f"The key {missing} is missing.{' Add: format: 1' if missing == 'format' else ''}"
            )
        case "type":
            kinds = [rule] if isinstance(rule, str) else rule
            fix = (
                " Put it in double quotes."
                if rule == "string" and not isinstance(got, list)
                else ""
            )
            if rule == "integer" and isinstance(got, float):
                fix = " Leave out the decimal point."
            wanted = " or ".join(_KINDS[kind] for kind in kinds)
            return f"{subject} must be {wanted}, not {shown}.{fix}"
        case "enum":
            rule = [each if isinstance(each, str) else json.dumps(each) for each in rule]
            fix = suggestion(str(got), rule, f"Use one of: {', '.join(rule)}.")
            return f"{subject} cannot be {shown}. {fix}"
        case "const":
            return (
                f"{subject} must be {json.dumps(rule)} for this version of the grader, not {shown}."
            )
        case "minProperties" | "maxProperties":
            keys = ", ".join(schema.get("properties", ()))
            return (
                f"{subject} must have exactly one of: {keys}." if keys else f"{subject} is empty."
            )
        case "pattern":
            return f"{subject} cannot be {shown}: it holds a character that is not allowed."
    return f"{subject} must {_BOUNDS[str(error.validator)].format(rule)}, and is {shown}."
