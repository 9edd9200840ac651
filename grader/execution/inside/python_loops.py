"""Prove that a `while` loop never ends, so that it can be stopped at once.

Nothing is looked at until a program has run for a while. Then its loops are followed for a few
passes. If all that decides a loop's course is plain data, and is as before, it will be so again.
"""

import contextlib
import signal
import sys
import types
from collections.abc import Callable
from typing import NamedTuple

from . import signals
from .python_counters import Reading, stay_on_their_side
from .python_replies import endless, own_path
from .python_state import Files, Loop, State, UnknownError

_FIRST_LOOK_SECONDS = 0.008
# For one look: lines that are followed, and values that are read.
_MOST_LINES, _MOST_VALUES = 3000, 30_000
# It is given the reply that tells of the loop.
Stop = Callable[[str], None]


class _Pass(NamedTuple):
    # The instruction, and all that the loop can read apart from its counters.
    state: list[object]
    # For each variable of the condition.
    variables: dict[str, list[object]]
    counters: list[Reading]


class _Follower:
    """Follows one frame through the loops that it is in."""

    def __init__(self, watch: "LoopWatch", loops: list[Loop]) -> None:
        self._watch, self._loops = watch, loops
        # By the first line of each loop.
        self._passes: dict[int, list[_Pass]] = {}

    def __call__(self, frame: types.FrameType, event: str, _: object) -> "_Follower | None":
        line, watch = frame.f_lineno or 0, self._watch
        self._loops = [each for each in self._loops if each.first <= line <= each.last]
        watch.lines_left -= 1
        if event == "return" or not self._loops or min(watch.lines_left, watch.values_left) < 0:
            frame.f_trace = None
            watch.release()
            return None
        for loop in [each for each in self._loops if each.first == line and event == "line"]:
            try:
                self._passed(frame, loop)
            except (UnknownError, RecursionError, TypeError, ValueError, OverflowError):
                self._loops.remove(loop)
        return self

    def _passed(self, frame: types.FrameType, loop: Loop) -> None:
        watch, scopes = self._watch, (frame.f_locals, frame.f_globals)

        def state(names: list[str]) -> list[object]:
            parts = State(watch.files, watch.values_left).add_names(names, *scopes).parts
            watch.values_left -= len(parts) + 50
            return parts

        scope = {**frame.f_globals, **frame.f_locals}
        readings = loop.counters.read(scope)
        counters = set() if readings is None else loop.counters.names
        now = _Pass(
            [frame.f_lasti, *state([name for name in loop.names if name not in counters])],
            {name: state([name]) for name in loop.tested if not callable(scope.get(name, len))},
            readings or [],
        )
        passes = self._passes.setdefault(loop.first, [])
        alike = [position for position, each in enumerate(passes) if each.state == now.state]
        passes.append(now)
        cycle = passes[alike[-1] :] if alike else []
        if cycle and stay_on_their_side([each.counters for each in cycle]):
            same = [n for n, v in now.variables.items() if all(p.variables[n] == v for p in cycle)]
            away = [name for name in loop.counters.compared if name in counters - {*same}]
            place = [own_path(frame.f_code.co_filename), loop.first, frame.f_code.co_name]
            watch.stop(endless(place, same, away, is_counting=bool(counters)))


class LoopWatch:
    def __init__(self, own_files: list[str], stop: Stop) -> None:
        self.files, self.stop = Files(own_files), stop
        self.lines_left = self.values_left = self._following = 0
        self._pause = _FIRST_LOOK_SECONDS
        if sys.platform != "win32":
            signals.handle(signal.SIGVTALRM, self._look)
            signal.setitimer(signal.ITIMER_VIRTUAL, self._pause)

    def release(self) -> None:
        self._following -= 1
        if not self._following:
            sys.settrace(None)

    def _look(self, _: int, frame: types.FrameType | None) -> None:
        self._pause *= 2
        signal.setitimer(signal.ITIMER_VIRTUAL, self._pause)
        threading = sys.modules.get("threading")
        # Another thread could change anything at any time.
        if sys.gettrace() or (threading and threading.active_count() > 1):
            return
        self.lines_left, self.values_left, self._following = _MOST_LINES, _MOST_VALUES, 0
        with contextlib.suppress(RecursionError):
            for _ in range(20):
                if frame and (loops := self.files.loops_around(frame)):
                    frame.f_trace = _Follower(self, loops)
                    self._following += 1
                frame = frame and frame.f_back
        if self._following:
            sys.settrace(lambda *_: None)
