"""The other side of `execution.host`: it runs an author's scripts, checkers and draws."""

import contextlib
import faulthandler
import importlib
import json
import os
import random
import sys
import time
import types
from collections.abc import Callable, Mapping
from typing import Any

from grader.execution.inside.python_values import plain, restore
from grader.model.text import encode

Request = Mapping[str, Any]

# Of the author's own work. Waiting for the student's program is not counted.
_MOST_SECONDS = 20
# An exit status that an author's code is unlikely to use.
_DISMISSED = 117


class _Line:
    def __init__(self) -> None:
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        first = json.loads(self._requests.readline() or os._exit(0))
        os.chdir(first["folder"])
        self.code: dict[str, str] = first["code"]
        self._stuck = os.open(".stuck", os.O_WRONLY | os.O_CREAT)
        self._left = float(_MOST_SECONDS)
        self._since = time.monotonic()

    def receive(self) -> Any:
        line = self._requests.readline()
        if not line:
            os._exit(0)
        self._since = time.monotonic()
        faulthandler.dump_traceback_later(max(self._left, 0.01), exit=True, file=self._stuck)
        return json.loads(line)

    def send(self, message: Request) -> None:
        faulthandler.cancel_dump_traceback_later()
        spent = time.monotonic() - self._since
        self._left = self._left - spent if "asks" in message else _MOST_SECONDS
        self._replies.write(json.dumps(message).encode() + b"\n")
        self._replies.flush()

    def ask(self, *question: object) -> Any:
        self.send({"asks": question})
        return self.receive()


def serve() -> None:
    """Where it can fork, it serves one program after another, until a host ends badly."""
    with contextlib.suppress(ImportError):
        importlib.import_module("grader.stimuli.script_child")
    while hasattr(os, "fork") and (host := os.fork()):
        if os.waitstatus_to_exitcode(os.waitpid(host, 0)[1]) != _DISMISSED:
            os._exit(1)
        os.write(1, b"ended\n")
    _serve_one_program()
    os._exit(_DISMISSED)


def _serve_one_program() -> None:
    line = _Line()
    code = line.code
    _write(code)
    sys.path.insert(0, os.getcwd())
    sys.dont_write_bytecode = True
    # The grader knows when a program waits, so a script's pauses are only a loss of time.
    vars(time).update(sleep=lambda seconds: None)
    while request := line.receive():
        try:
            _write(request.get("files", {}))
            random.seed(request.get("seed", 0))
            if request["task"] == "play":
                vars(importlib.import_module("pexpect")).update(spawn=_NoSpawn, spawnu=_NoSpawn)
            file, _, name = request["target"].rpartition(":")
            function = getattr(importlib.import_module(file.removesuffix(".py")), name)
            line.send({"done": _TASKS[request["task"]](function, request, line)})
        except BaseException as error:
            where, said = _where(error, code, request["target"]), f"{type(error).__name__}: {error}"
            fault = f"{where}: the assignment's own code failed with {said}"
            line.send({"fault": fault, "is_import": isinstance(error, ModuleNotFoundError)})


class _NoSpawn:
    """A class, so that `pexpect.spawn` still serves as a type hint."""

    def __init__(self, *_: object, **__: object) -> None:
        raise RuntimeError("Delete this spawn. Use the child that is given, and child.restart().")


def _write(files: Mapping[str, str]) -> None:
    for name, text in files.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "wb") as file:
            file.write(encode(text))


def _where(error: BaseException, code: Mapping[str, str], target: str) -> str:
    trace, where = error.__traceback__, target
    while trace:
        name = os.path.relpath(trace.tb_frame.f_code.co_filename).replace(os.sep, "/")
        where = f"{name}, line {trace.tb_lineno}" if name in code else where
        trace = trace.tb_next
    return where


def _draw(function: Callable[..., Any], request: Request, line: _Line) -> list[Any]:
    chance = random.Random(request["seed"])
    given = [chance][: function.__code__.co_argcount]
    return [plain(function(*given)) for _ in range(request["times"])]


def _check(function: Callable[..., Any], request: Request, line: _Line) -> list[Any]:
    """A fraction and a message."""

    def restored(mapping: dict[str, Any]) -> object:
        if "$object" in mapping and isinstance(mapping.get("fields"), dict):
            return types.SimpleNamespace(**mapping["fields"])
        try:
            return mapping["$float"] if "$float" in mapping else restore(mapping)
        except (ValueError, TypeError, ArithmeticError, AttributeError):
            return mapping

    code = function.__code__
    given = json.loads(request["given"], object_hook=restored)
    try:
        verdict = function(*(given[name] for name in code.co_varnames[: code.co_argcount]))
    except AssertionError as error:
        return [0, str(error)]
    fraction, message = verdict if isinstance(verdict, tuple) else (verdict, "")
    if fraction is None:
        # One that only asserts has passed. One that has a verdict on other paths forgot this one.
        fraction = 1 if request["only_asserts"] else None
    if not isinstance(fraction, int | float) or not 0 <= fraction <= 1:
        raise TypeError(f"it returned {verdict!r}, and not True, False or a fraction from 0 to 1")
    return [float(fraction), str(message)]


def _play(function: Callable[..., Any], request: Request, line: _Line) -> Request | None:
    """Why the case failed, if it did."""
    from grader.stimuli.script_child import ScriptChild

    return ScriptChild(line.ask, request["as_bytes"]).play(function)


_TASKS: dict[str, Callable[[Callable[..., Any], Request, _Line], Any]] = {
    "draw": _draw,
    "check": _check,
    "play": _play,
}
