"""Run small probes on many edits of a program, all in one process, or trace the program itself.

This only screens: what passes here is run again in the ordinary way. The program comes as its
top-level statements, so that an edit costs no more than compiling one of them.
"""

import contextlib
import io
import itertools
import json
import os
import random
import re
import signal
import sys
import types
from collections.abc import Iterator, Sequence
from typing import Any

from . import python_replies as replies
from .python_tracer import Coverer, Tracer
from .python_world import World, new_module

Task = dict[str, Any]

# Loops draw on a count of steps, so that an endless one is stopped without a look at the clock.
_WHILE = re.compile(r"^([ \t]*while\b)(.*?):[ \t]*(#.*)?$", re.MULTILINE)
_FOR = re.compile(r"^([ \t]*for\b.*?\bin\b)(.*?):[ \t]*(#.*)?$", re.MULTILINE)
# For what the steps do not count, such as a huge power.
_BACKSTOP_SECONDS = 0.1
_SPARE_MEMORY = 48 << 20
_MOST_OUTPUT = 20_000


class _StoppedError(BaseException):
    pass


class _WaitsError(BaseException):
    pass


class _Keyboard(io.TextIOBase):
    def __init__(self, text: str, is_typed: bool, screen: io.StringIO) -> None:
        self._lines, self._is_typed, self._screen = iter(text.splitlines(True)), is_typed, screen
        # How much had been printed at each read, up to the one that found nothing.
        self.reads: list[int] = []
        self.has_waited = False

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        line = next(self._lines, "")
        if self._is_typed and not self.has_waited:
            self.reads.append(self._screen.tell())
        if self._is_typed and not line:
            self.has_waited = True
            raise _WaitsError
        return line

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))


class _Stage:
    def __init__(self, task: Task) -> None:
        World(task)
        self._task, self._home = task, os.getcwd()
        self._folder, self._uses_chance = "", any("random" in text for text in task["chunks"])
        self._compiled: dict[tuple[str, int], types.CodeType] = {}
        # Only a diagnosis pays for this import.
        import pickle

        self._copy = pickle.loads
        self._inputs = {
            each["inputs"]: [pickle.dumps(row) for row in replies.read_inputs(each["inputs"])]
            for each in task["probes"]
            if each["function"]
        }
        self._loaded = vars(new_module(task["file"].removesuffix(".py"), task["file"]))
        self.has_run_away = False

    def compile(self, text: str, line: int = 1) -> types.CodeType:
        if (text, line) not in self._compiled:
            counted = _FOR.sub(r"\1 _counted((\2)):", _WHILE.sub(r"\1 _step() and (\2):", text))
            name = self._task["file"]
            self._compiled[text, line] = compile("\n" * (line - 1) + counted, name, "exec")
        return self._compiled[text, line]

    def load(self, codes: Sequence[types.CodeType]) -> None:
        """For calls. A statement that fails or asks for input is left behind."""
        for code in codes:
            self._prepare("", True, self._task["loading_steps"], self._loaded)
            with contextlib.suppress(BaseException):
                exec(code, self._loaded)

    def run(self, probe: Task, codes: Sequence[types.CodeType]) -> list[Any]:
        """The status (None if it waits), the output, where it read, and the replies."""
        if probe["folder"] != self._folder:
            self._folder = probe["folder"]
            os.chdir(os.path.join(self._home, self._folder))
        names = self._loaded if probe["function"] else {"__name__": "__main__"}
        keyboard, screen = self._prepare(probe["stdin"], probe["is_typed"], probe["steps"], names)
        status: int | None = 0
        lines: list[str] = []
        try:
            if probe["function"]:
                lines += self._calls(probe)
            else:
                sys.argv[1:] = probe["arguments"]
                for code in codes:
                    exec(code, names)
        except SystemExit as stop:
            status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        except BaseException as error:
            status, lines = 1, [self._raised(error)]
        printed = screen.getvalue()[:_MOST_OUTPUT] if probe["prints"] else ""
        if keyboard.has_waited:
            return [None, printed[: keyboard.reads[-1]], keyboard.reads, []]
        return [status, printed, keyboard.reads, lines]

    def _calls(self, probe: Task) -> Iterator[str]:
        kept: list[object] = []
        for row in map(self._copy, self._inputs[probe["inputs"]]):
            try:
                function = self._loaded[probe["function"]]
                if type(row) is list:
                    yield replies.returned(function(*row), row, probe["in_place"])
                else:
                    value = replies.take_step(function, row, kept)
                    yield replies.returned(value, row.get("args", []), probe["in_place"])
            except Exception as error:
                yield self._raised(error)

    def _raised(self, error: BaseException) -> str:
        self.has_run_away |= isinstance(error, _StoppedError | MemoryError | RecursionError)
        return replies.raised(error, [])

    def _prepare(
        self, stdin: str, is_typed: bool, steps: int, names: dict[str, Any]
    ) -> tuple[_Keyboard, io.StringIO]:
        sys.stdout = sys.stderr = screen = io.StringIO()
        sys.stdin = keyboard = _Keyboard(stdin, is_typed, screen)
        count = itertools.chain(itertools.repeat(True, steps), iter(_stop, None))
        names.update(_step=count.__next__, _counted=lambda items: itertools.compress(items, count))
        if self._uses_chance:
            random.seed(0)
        return keyboard, screen


def screen(task: Task, channel: int) -> int:
    """Replies with a line for each candidate: what each probe did, up to one that ran away."""
    stage, chunks = _Stage(task), task["chunks"]
    originals = [stage.compile(text) for text in chunks]
    _limit_self()
    stage.load(originals if any(each["function"] for each in task["probes"]) else [])
    for changes in task["candidates"]:
        records, stage.has_run_away = [], False
        try:
            _allow(_BACKSTOP_SECONDS * task["slowness"])
            edited = {index: stage.compile(text) for index, text in changes}
            codes = [edited.get(index, code) for index, code in enumerate(originals)]
            stage.load([codes[n] for n in edited if task["is_definition"][n]])
            for probe in task["probes"]:
                records.append(stage.run(probe, codes))
                if stage.has_run_away:
                    break
        except (SyntaxError, ValueError, RecursionError, MemoryError, _StoppedError):
            pass
        _allow(0)
        stage.load([originals[n] for n, _ in changes if task["is_definition"][n]])
        replies.send(channel, [json.dumps(records)])
    return 0


def trace(task: Task, channel: int) -> int:
    """Replies with a line for each probe: what `Tracer` saw."""
    stage = _Stage(task)
    codes = [stage.compile(*pair) for pair in zip(task["chunks"], task["lines"], strict=True)]
    _limit_self()
    stage.load(codes if any(each["function"] for each in task["probes"]) else [])
    for probe in task["probes"]:
        tracer = (Tracer if task["closely"] else Coverer)(
            task["file"], probe["function"], _StoppedError
        )
        sys.settrace(tracer.on_call)
        try:
            record = stage.run({**probe, "prints": True}, codes)
        finally:
            sys.settrace(None)
        replies.send(channel, [json.dumps({**tracer.report(record[1]), "replies": record[3]})])
    return 0


def _stop(*_: object) -> None:
    raise _StoppedError


def _allow(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)


def _limit_self() -> None:
    """So that an edit which fills the memory ends in an error, and the others go on."""
    sys.setrecursionlimit(250)
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGPROF, _stop)
        with contextlib.suppress(OSError, ValueError), open("/proc/self/statm") as sizes:
            most = int(sizes.read().split()[5]) * resource.getpagesize() + _SPARE_MEMORY
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))
