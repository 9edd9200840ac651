"""Follow one probe line by line, and keep the little that a diagnosis can use."""

import sys
import types
from typing import Any

_MOST_EVENTS = 60_000
# How many of a loop's last passes are compared.
_LAST_PASSES = 50
_MOST_PRINTS = 200


class Coverer:
    """Only which lines ran, and how many times in all."""

    def __init__(self, file: str, function: str, stop: type[BaseException]) -> None:
        self._file, self._stop = file, stop
        self._lines: list[int] = []

    def on_call(self, frame: types.FrameType, event: str, _: object) -> Any:
        lines = self._lines

        def on_line(frame: types.FrameType, event: str, _: object) -> Any:
            lines.append(frame.f_lineno)
            if len(lines) > _MOST_EVENTS:
                raise self._stop
            return on_line

        return on_line if frame.f_code.co_filename == self._file else None

    def report(self, printed: str) -> dict[str, Any]:
        count = len(self._lines)
        covered = sorted(filter(None, set(self._lines)))
        return {"covered": covered, "events": count, "stopped": count > _MOST_EVENTS}


class Tracer:
    def __init__(self, file: str, function: str, stop: type[BaseException]) -> None:
        self._file, self._function, self._stop = file, function, stop
        self._events = 0

        # Of the first call of `function`: its frame, and each line in turn.
        self._top: types.FrameType | None = None
        self._path: list[int] = []
        # For each frame that is still running: how often it has come to each line.
        self._counts: dict[types.FrameType, dict[int, int]] = {}
        self._unchanged: dict[int, dict[str, str]] = {}
        self._passes: dict[int, int] = {}
        self._prints: list[tuple[int, int]] = []
        self._line = self._printed = 0
        self._stopped: list[int] = []

    def on_call(self, frame: types.FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != self._file:
            return None
        if self._top is None and frame.f_code.co_name == self._function:
            self._top = frame
        return self._on_line

    def report(self, printed: str) -> dict[str, Any]:
        starts = [0, *(end for _, end in self._prints)]
        return {
            # The line of each frame that was running, if it had to be stopped.
            "stopped": self._stopped,
            "path": self._path[-2000:],
            "prints": [
                [line, printed[start:end][:500]]
                for start, (line, end) in zip(starts, self._prints, strict=False)
            ],
            # By line, if it had run that often in one frame: the variables that kept their value.
            "loops": [
                [line, self._passes[line], sorted(names)] for line, names in self._unchanged.items()
            ],
        }

    def _on_line(self, frame: types.FrameType, event: str, _: object) -> Any:
        if (printed := sys.stdout.tell()) > self._printed and len(self._prints) < _MOST_PRINTS:
            self._prints.append((self._line, printed))
        self._printed = printed
        if event == "return":
            self._counts.pop(frame, None)
            self._line = (frame.f_back and frame.f_back.f_lineno) or 0
        elif event == "line":
            self._events += 1
            self._line = line = frame.f_lineno

            if frame is self._top:
                self._path.append(line)
            counts = self._counts.setdefault(frame, {})
            counts[line] = counts.get(line, 0) + 1
            if 10 * _LAST_PASSES <= counts[line] < 11 * _LAST_PASSES:
                self._compare(frame, line)
            self._passes[line] = max(counts[line], self._passes.get(line, 0))
            if self._events > _MOST_EVENTS:
                self._stopped = [each.f_lineno for each in self._counts]
                raise self._stop
        return self._on_line

    def _compare(self, frame: types.FrameType, line: int) -> None:
        plain = (int, float, str, bool, list, tuple, dict, set, type(None))
        now = {
            name: repr(value)
            for name, value in frame.f_locals.items()
            if type(value) in plain and len(value if hasattr(value, "__len__") else ()) < 2000
        }
        before = self._unchanged.get(line, now)
        self._unchanged[line] = {
            name: text for name, text in before.items() if now.get(name) == text
        }
