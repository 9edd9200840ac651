"""A process for an author's Python, which is trusted, but may loop, print or exit.

Student code never runs in it. Requests and replies are lines of JSON.
"""

import contextlib
import json
import os
import queue
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from grader.model.errors import GraderError, ToolMissingError
from grader.model.source import Files
from grader.storage.cache import ENGINE

# -I keeps the working folder, which may be full of students' modules, off the import path.
_START = "import sys; sys.path[:] = sys.argv[1:]; from grader.stimuli import hosted; hosted.serve()"


class Host:
    def __init__(self, code: Files) -> None:
        import subprocess
        import tempfile

        self._code = code
        self._folder = tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)
        path = [str(ENGINE.parent), *map(os.path.abspath, filter(None, sys.path))]
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-X", "utf8", "-c", _START, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            start_new_session=True,
        )
        self._send(dict(code))

    def ask(self, request: Mapping[str, Any], helper: Callable[[Any], Any] = lambda _: None) -> Any:
        """`helper` answers whatever the author's code asks of the grader meanwhile."""
        assert self._process.stdout
        self._send(request)
        while line := self._process.stdout.readline():
            reply = json.loads(line)
            if "asks" in reply:
                self._send(helper(reply["asks"]))
            elif "fault" in reply:
                raise (ToolMissingError if reply["is_import"] else GraderError)(reply["fault"])
            else:
                return reply["done"]
        raise GraderError(self._why_it_ended(request["target"]))

    def close(self) -> None:
        self._process.kill()
        with contextlib.suppress(OSError, ValueError):
            self._process.communicate()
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


class Hosts:
    """One for each thread that needs one at the same time."""

    def __init__(self) -> None:
        self._idle: queue.SimpleQueue[Host] = queue.SimpleQueue()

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
