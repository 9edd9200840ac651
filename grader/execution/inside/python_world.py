"""The surroundings of a student's Python: streams that signal, no pauses, and seeded chance."""

import _sitebuiltins
import builtins
import contextlib
import io
import os
import random
import sys
import time
import types
from collections.abc import Callable, Iterator
from typing import Any

from .python_clock import Clock, set_date
from .python_own_tests import HAS_READ

_SEED = 2026
_EXIT, _QUIT = (_sitebuiltins.Quitter(name, "Ctrl-D (i.e. EOF)") for name in ("exit", "quit"))


class _WantsInput(BaseException):
    """Ends a top-level statement that starts the program while we only want its functions."""


class _Keyboard(io.RawIOBase):
    name = "<stdin>"
    mode = "rb"

    def __init__(self, before_read: Callable[[], None]) -> None:
        self._before_read = before_read

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def isatty(self) -> bool:
        return os.isatty(0)

    def readinto(self, buffer: Any) -> int:
        self._before_read()
        data = os.read(0, len(buffer))
        buffer[: len(data)] = data
        return len(data)


class World:
    def __init__(self, task: dict[str, Any]) -> None:
        self._wait_notice: bytes = task.get("wait_notice", b"")
        self._screen = os.dup(1)
        self.is_loading = self._has_read = False
        vars(builtins)[HAS_READ] = lambda: self._has_read
        self._seed = _SEED + 2 * task["luck"]
        self._chance = random.Random(self._seed + 1)
        self._clock = Clock(task["today"])
        if task["luck"] and not task["today"]:
            # A program that takes its chance from the clock gets another course too.
            self._clock.skip(self._chance.uniform(0, 1e8))
            if b"datetime" in task.get("code", b""):
                set_date(time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(time.time())))
        sys.argv = [task["file"], *task.get("arguments", ())]
        sys.path += task["packages"]
        if task.get("is_silent"):
            _point_at_nothing(1, 2)
        self._replace_streams()
        self._replace_chance()
        vars(builtins).update(exit=_EXIT, quit=_QUIT)

    @contextlib.contextmanager
    def loading(self) -> Iterator[None]:
        """Nothing that is printed shows, and asking for input ends the statement."""
        saved = [os.dup(number) for number in range(3)]
        _point_at_nothing(0, 1, 2)
        self.is_loading = True
        yield
        self.is_loading = False
        self.flush()
        for number, original in enumerate(saved):
            os.dup2(original, number)
        if sys.stdin.closed:  # `exit()` closes it
            self._replace_streams()

    def let_time_pass(self) -> None:
        """So that a function which draws on the clock gives different results."""
        self._clock.skip(self._chance.uniform(1, 100))

    def flush(self) -> None:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            with contextlib.suppress(Exception):
                stream.flush()  # type: ignore[union-attr]

    def _before_read(self) -> None:
        if self.is_loading:
            raise _WantsInput
        self._has_read = True
        if self._wait_notice:
            self.flush()
            os.write(self._screen, self._wait_notice)

    def _replace_streams(self) -> None:
        keyboard = io.BufferedReader(_Keyboard(self._before_read))
        streams: dict[str, object] = {"stdin": io.TextIOWrapper(keyboard, "utf-8")}
        for name, number in (("stdout", 1), ("stderr", 2)):
            by_line = bool(self._wait_notice) or number == 2
            raw = io.BufferedWriter(io.FileIO(number, "w", closefd=False))
            streams[name] = io.TextIOWrapper(raw, "utf-8", "backslashreplace", "\n", by_line)
        for name, stream in streams.items():
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
        # On a terminal the built-in goes around `sys.stdin`.
        builtins.input = _input

    def _replace_chance(self) -> None:
        real_seed = random.seed

        def seed(a: Any = None, version: int = 2) -> None:
            real_seed(self._chance.random() if a is None else a, version)

        real_seed(self._seed)
        vars(random).update(seed=seed, _urandom=self._chance.randbytes)
        vars(os).update(urandom=self._chance.randbytes)


def new_module(name: str, file: str) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = os.path.abspath(file)
    # Last, so that a submitted random.py cannot stand in for the standard one.
    with contextlib.suppress(OSError):
        sys.path.append(os.getcwd())
    return module


def _input(prompt: object = "", /) -> str:
    sys.stdout.write(str(prompt))
    line: str = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def _point_at_nothing(*descriptors: int) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nothing, descriptor)
    os.close(nothing)
