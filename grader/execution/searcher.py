"""Search lines for an author's regexes in another process, since only a process can be stopped."""

import contextlib
import json
import sys
import threading
from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING

from grader.execution import regexes
from grader.execution.regexes import Match, matches
from grader.model.errors import GraderError

if TYPE_CHECKING:
    import subprocess

_MOST_REMEMBERED = 50_000


class TooSlowError(GraderError):
    def __init__(self) -> None:
        super().__init__(
            "The regex of a signal is too slow on what the reference prints. Look for a repeat "
            "inside a repeat, such as (a+)+."
        )


class Searcher:
    """Safe to use from several threads. It remembers, since most runs print the same lines."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._found: dict[tuple[str, str], Sequence[Match]] = {}
        self._too_slow: set[tuple[tuple[str, str], ...]] = set()
        self._lock = threading.Lock()

    def start(self) -> None:
        with self._lock:
            self._running()

    def _running(self) -> "subprocess.Popen[bytes]":
        import subprocess

        self._process = self._process or subprocess.Popen(
            [sys.executable, "-I", "-S", regexes.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        return self._process

    def search(
        self, wanted: Iterable[str], lines: Sequence[str], seconds: float, linear: Container[str]
    ) -> dict[tuple[str, str], Sequence[Match]]:
        """The matches for each regex and line. Raises `TooSlowError` after `seconds`.

        Those that are known to be `linear` are run here.
        """
        pairs = [(regex, line) for regex in wanted for line in lines]
        with contextlib.suppress(KeyError):
            return {pair: self._found[pair] for pair in pairs}
        with self._lock:
            if len(self._found) > _MOST_REMEMBERED:
                self._found.clear()
            for pair in pairs:
                if pair not in self._found and pair[0] in linear:
                    self._found[pair] = matches(*pair)
            if fresh := tuple(dict.fromkeys(pair for pair in pairs if pair not in self._found)):
                self._found.update(zip(fresh, self._ask(fresh, seconds), strict=True))
            return {pair: self._found[pair] for pair in pairs}

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with contextlib.suppress(OSError):
                process.communicate()

    def _ask(self, pairs: tuple[tuple[str, str], ...], seconds: float) -> list[list[Match]]:
        if pairs in self._too_slow:
            raise TooSlowError
        process = self._running()
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps([seconds, pairs]).encode() + b"\n")
        process.stdin.flush()
        if reply := process.stdout.readline():
            return [[(start, end, text) for start, end, text in each] for each in json.loads(reply)]
        self.close()
        self._too_slow.add(pairs)
        raise TooSlowError
