"""A process for an author's Python, which is trusted, but may loop, print or exit.

Student code never runs in it. Requests and replies are lines of JSON. Where it can, an
interpreter forks a fresh host for each program, so that a class does not start one each time.
"""

import atexit
import contextlib
import functools
import json
import os
import queue
import re
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from grader.model.errors import GraderError, ToolMissingError
from grader.model.source import Files
from grader.storage.cache import ENGINE

if TYPE_CHECKING:
    from subprocess import Popen

# -I keeps the working folder, which may be full of students' modules, off the import path.
_START = "import sys; sys.path[:] = sys.argv[1:]; from grader.stimuli import hosted; hosted.serve()"


class Host:
    def __init__(self, code: Files) -> None:
        import tempfile

        self._code = code
        self._folder = tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)
        try:
            self._process = _idle_interpreters().get_nowait()
        except queue.Empty:
            self._process = _start()
        self._is_sound = hasattr(os, "fork")
        self._send({"folder": self._folder.name, "code": dict(code)})

    def ask(self, request: Mapping[str, Any], helper: Callable[[Any], Any] = lambda _: None) -> Any:
        """`helper` answers whatever the author's code asks of the grader meanwhile."""
        assert self._process.stdout
        was_sound, self._is_sound = self._is_sound, False
        self._send(request)
        while line := self._process.stdout.readline():
            reply = json.loads(line)
            if "asks" in reply:
                self._send(helper(reply["asks"]))
            elif "fault" in reply:
                raise (ToolMissingError if reply["is_import"] else GraderError)(reply["fault"])
            else:
                self._is_sound = was_sound
                return reply["done"]
        raise GraderError(self._why_it_ended(request["target"]))

    def close(self) -> None:
        assert self._process.stdout
        if self._is_sound:
            self._send(None)
        if self._is_sound and self._process.stdout.readline() == b"ended\n":
            _idle_interpreters().put(self._process)
        else:
            _end(self._process)
        self._folder.cleanup()

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def _why_it_ended(self, target: str) -> str:
        with contextlib.suppress(OSError), open(f"{self._folder.name}/.stuck") as file:
            for name, line in re.findall(r'File ".*?([^"/\\]+)", line (\d+)', file.read()):
                if name in self._code:
                    return f"{name}, line {line}: the assignment's own code ran too long here."
        return f"The assignment's own code, {target}, ended its process."


def _start() -> "Popen[bytes]":
    import subprocess

    path = [str(ENGINE.parent), *map(os.path.abspath, filter(None, sys.path))]
    return subprocess.Popen(
        [sys.executable, "-I", "-S", "-X", "utf8", "-c", _START, *path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _end(process: "Popen[bytes]") -> None:
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    with contextlib.suppress(OSError, ValueError):
        process.communicate()


@functools.cache
def _idle_interpreters() -> "queue.SimpleQueue[Popen[bytes]]":
    idle: queue.SimpleQueue[Popen[bytes]] = queue.SimpleQueue()

    @atexit.register
    def end_all() -> None:
        while not idle.empty():
            _end(idle.get())

    return idle


class Hosts:
    """One for each thread that needs one at the same time."""

    def __init__(self) -> None:
        self._idle: queue.SimpleQueue[Host] = queue.SimpleQueue()

    def start(self, code: Files) -> None:
        """Let one get ready meanwhile."""
        self._idle.put(Host(code))

    @contextlib.contextmanager
    def borrow(self, code: Files) -> Iterator[Host]:
        try:
            host = self._idle.get_nowait()
        except queue.Empty:
            host = Host(code)
        try:
            yield host
        except BaseException:
            host.close()
            raise
        self._idle.put(host)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()
