"""What a student's Python did, as lines of JSON. No object of theirs crosses to the grader."""

import builtins
import json
import os
from collections.abc import Iterator
from json.encoder import encode_basestring as _quote
from typing import Any

from .python_values import plain, restore
from .writing import write_all

_PIECE = 4000
_MOST_FRAMES = 40
_MOST_MESSAGE = 400
_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def read_inputs(lines: str) -> Iterator[Any]:
    """A piece at a time, since fresh memory for a hundred thousand lists is slow to get."""
    decode, start = json.JSONDecoder(object_hook=restore if '{"$' in lines else None).decode, 0
    while start < len(lines):
        end = lines.find("\n", start + _PIECE) + 1 or len(lines) + 1
        yield from decode("[" + lines[start : end - 1].replace("\n", ",") + "]")
        start = end


def take_step(function: Any, step: dict[str, Any], kept: list[object]) -> object:
    """A call with keywords, the making of an object, or something done to that object."""
    if "attribute" in step:
        if "set" in step:
            setattr(kept[0], step["attribute"], step["set"])
            return None
        return getattr(kept[0], step["attribute"])
    if "method" in step:
        function = getattr(kept[0], step["method"])
    value = function(*step["args"], **step.get("kwargs", {}))
    if "keep" not in step:
        return value
    kept.append(value)
    return None


def send(channel: int, lines: list[str]) -> None:
    write_all(channel, ("\n".join(lines) + "\n").encode("utf-8", "backslashreplace"))


def loaded(defined: list[str], error: str | None) -> str:
    """`error` is what kept the wanted function from being defined, if anything did."""
    return f'{{"defined":{_dumps(defined)},"error":{error or "null"}}}'


def returned(value: object, arguments: list[Any], in_place: bool) -> str:
    if in_place:
        return _dumps([plain(value), *map(plain, arguments)])
    if type(value) is str:
        return f"[{_quote(value)}]"
    if type(value) is bool:
        return "[true]" if value else "[false]"
    return _dumps([plain(value)])


def raised(error: BaseException, own_files: list[str], loading: bool = False) -> str:
    frames = []
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        file = own_path(code.co_filename)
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
        frames.append([own_path(error.filename or ""), error.lineno, ""])
    return _dumps(
        {
            "raised": type(error).__name__,
            "message": message[:_MOST_MESSAGE],
            "frames": frames[:_MOST_FRAMES],
            # A class that only takes the name of a built-in exception is not that exception.
            "bases": [
                kind.__name__
                for kind in type(error).__mro__
                if getattr(builtins, kind.__name__, kind) is kind
            ],
            "loading": loading,
        }
    )


def endless(frame: list[Any], unchanged: list[str], away: list[str], is_counting: bool) -> str:
    """In the form of an exception that nothing can expect. `away` move away from their bounds."""
    facts = {"message": " ".join(unchanged), "away": " ".join(away), "is_counting": is_counting}
    return _dumps({"raised": "$endless", "frames": [frame], "bases": [], **facts})


def own_path(file: str) -> str:
    home = os.environ.get("HOME", "") + os.sep
    return os.path.normpath(file).removeprefix(home).replace(os.sep, "/")
