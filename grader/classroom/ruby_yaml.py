"""Read a mapping that Ruby wrote, one item at a time, keeping every scalar as text."""

import base64
import re
from collections.abc import Iterator
from typing import Any

import yaml

from grader.model.text import decode

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def items(text: str) -> Iterator[tuple[str, Any]]:
    """Symbol keys lose their colon, and tags are ignored. Raises `ValueError`."""
    # Records that were dumped one by one have document markers between them.
    events = yaml.parse(re.sub(r"(?m)^(\.\.\.|---)[ \t]*$", "", text), _LOADER)
    anchors: dict[str, Any] = {}
    try:
        for event in events:
            if isinstance(event, yaml.MappingStartEvent):
                yield from _pairs(events, anchors)
            elif isinstance(event, yaml.NodeEvent):
                raise ValueError("it is not a mapping")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ValueError(f"line {line}: {error.problem}") from None
    except yaml.YAMLError:
        raise ValueError("it holds characters that YAML does not allow") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _pairs(events: Iterator[Any], anchors: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    while not isinstance(event := next(events), yaml.MappingEndEvent):
        key, value = _value(event, events, anchors), _value(next(events), events, anchors)
        if isinstance(key, str):
            yield key.removeprefix(":"), value


def _value(event: Any, events: Iterator[Any], anchors: dict[str, Any]) -> Any:
    value: Any
    if isinstance(event, yaml.AliasEvent):
        return anchors.get(event.anchor or "")
    if isinstance(event, yaml.MappingStartEvent):
        value = dict(_pairs(events, anchors))
    elif isinstance(event, yaml.SequenceStartEvent):
        value = []
        while not isinstance(item := next(events), yaml.SequenceEndEvent):
            value.append(_value(item, events, anchors))
    elif (event.tag or "").endswith("binary"):
        value = decode(base64.b64decode(event.value))
    else:
        value = "" if not event.style and event.value in ("~", "null") else event.value
    if event.anchor:
        anchors[event.anchor] = value
    return value
