"""What a student's Python did, as lines of JSON. No object of theirs crosses to the grader."""

import gc
import json
import os
from json.encoder import encode_basestring as _quote
from typing import Any

from .writing import write_all

_MOST_FRAMES = 40
_MOST_DEPTH = 50
_MOST_MESSAGE = 400
_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def read_inputs(lines: str) -> list[list[Any]]:
    # Collections while a hundred thousand lists are made would double the time.
    gc.disable()
    hook = _untag if '{"$' in lines else None
    inputs: list[list[Any]] = json.loads("[" + lines.replace("\n", ",") + "]", object_hook=hook)
    gc.freeze()
    gc.enable()
    return inputs


def send(channel: int, lines: list[str]) -> None:
    write_all(channel, ("\n".join(lines) + "\n").encode("utf-8", "backslashreplace"))


def loaded(defined: list[str], first_error: str | None) -> str:
    return f'{{"defined":{_dumps(defined)},"error":{first_error or "null"}}}'


def returned(value: object, arguments: list[Any], in_place: bool) -> str:
    if in_place:
        return _dumps([_plain(value), *map(_plain, arguments)])
    if type(value) is str:
        return f"[{_quote(value)}]"
    if type(value) is bool:
        return "[true]" if value else "[false]"
    return _dumps([_plain(value)])


def raised(error: BaseException, own_files: list[str]) -> str:
    frames = []
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        file = _own_path(code.co_filename)
        if file in own_files:
            frames.append([file, trace.tb_lineno, code.co_name])
        trace = trace.tb_next
    # The frames keep the program's data alive, and it may have filled the memory.
    error.__traceback__ = None
    try:
        message = str(error)
    except Exception:
        message = ""
    if isinstance(error, SyntaxError) and error.lineno:
        message = str(error.msg)
        frames.append([_own_path(error.filename or ""), error.lineno, ""])
    return _dumps(
        {
            "raised": type(error).__name__,
            "message": message[:_MOST_MESSAGE],
            "frames": frames[:_MOST_FRAMES],
        }
    )


def _own_path(file: str) -> str:
    home = os.environ.get("HOME", "") + os.sep
    return os.path.normpath(file).removeprefix(home).replace(os.sep, "/")


def _plain(value: Any, depth: int = 0) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if depth < _MOST_DEPTH:
        if isinstance(value, list):
            return [item if type(item) is str else _plain(item, depth + 1) for item in value]
        if isinstance(value, tuple):
            return {"$tuple": _plain(list(value), depth)}
        if isinstance(value, set | frozenset):
            return {"$set": sorted(_plain(list(value), depth), key=_dumps)}
        if isinstance(value, dict):
            if all(isinstance(key, str) and not key.startswith("$") for key in value):
                return {key: _plain(value[key], depth + 1) for key in value}
            return {"$dict": sorted((_plain(list(x), depth) for x in value.items()), key=_dumps)}
    return {"$object": type(value).__name__}


def _untag(mapping: dict[str, Any]) -> object:
    for tag, kind in (("$tuple", tuple), ("$set", set), ("$dict", dict)):
        if tag in mapping:
            return kind(mapping[tag])
    return mapping
