"""Prove that a `while` loop never ends, so that it can be stopped at once.

Nothing is looked at until a program has run for a while. Then its loops are followed for a few
passes. If all that a loop can read is plain data, and is just as before, it will be so again.
"""

import _ast as ast
import builtins
import contextlib
import math
import signal
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .python_replies import own_path
from .python_steps import names_in, nodes_in

_FIRST_LOOK_SECONDS = 0.015
# For one look: lines that are followed, and values that are read.
_MOST_LINES, _MOST_VALUES = 3000, 30_000
_ATOMS = (int, str, bool, bytes, type(None), range)
_HEAP_TYPE = 1 << 9
_SEQUENCES = (list, tuple, set, frozenset)
_PURE = {
    id(math),
    *map(id, vars(math).values()),
    *(
        id(getattr(builtins, name))
        for name in "abs all any bool chr dict divmod enumerate filter float format int isinstance "
        "len list map max min object ord pow print range repr reversed round set sorted str sum "
        "tuple type zip".split()
    ),
    *(id(v) for v in vars(builtins).values() if isinstance(v, type) and issubclass(v, Exception)),
}
# It is given the file, the line and the function of the loop, and the names that never change.
Stop = Callable[[list[Any], list[str]], None]


class UnknownError(Exception):
    """Something could change without our seeing it."""


class Loop(NamedTuple):
    first: int
    last: int
    names: list[str]
    # Those of its condition.
    tested: list[str]


class State:
    """All that some names can reach, as a list that is equal only if that is."""

    def __init__(self, files: "Files", room: int) -> None:
        self._files, self._room = files, room
        self._seen: dict[int, int] = {}
        self.parts: list[object] = []

    def add_names(self, names: list[str], *scopes: Any) -> "State":
        for name in names:
            scope = next((each for each in (*scopes, vars(builtins)) if name in each), None)
            self.parts.append(name)
            self._add(None if scope is None else scope[name])
        return self

    def _add(self, value: Any) -> None:
        kind = type(value)
        if len(self.parts) > self._room:
            raise UnknownError
        if kind in _ATOMS or kind is float:
            self.parts.append((kind, repr(value) if kind is float else value))
        elif id(value) in _PURE:
            self.parts.append(id(value))
        elif id(value) in self._seen:
            self.parts.append(("again", self._seen[id(value)]))
        else:
            self._seen[id(value)] = len(self._seen)
            self.parts.append(kind)
            for part in self._inside(value, kind):
                self._add(part)
            self.parts.append("end")

    def _inside(self, value: Any, kind: type) -> Iterator[Any]:
        if kind in _SEQUENCES:
            yield from value
        elif kind is dict:
            yield from (part for pair in value.items() for part in pair)
        elif kind is types.FunctionType:
            self.add_names(self._files.names_of(value.__code__), value.__globals__)
            yield from (value.__defaults__, value.__kwdefaults__, vars(value))
            yield from (cell.cell_contents for cell in value.__closure__ or ())
        elif kind is type and _is_in_python(value):
            members = vars(value).items()
            yield from value.__bases__
            yield from (v for name, v in members if name[:2] != "__" or callable(v))
        elif _is_in_python(kind) and not hasattr(kind, "__slots__"):
            yield from (kind, vars(value))
        else:
            raise UnknownError


class Files:
    """The student's source, read only when a loop is to be looked at."""

    def __init__(self, own: list[str]) -> None:
        self._own = own
        self._nodes: dict[str, list[ast.AST]] = {}

    def is_own(self, code: types.CodeType) -> bool:
        return own_path(code.co_filename) in self._own

    def loops_around(self, frame: types.FrameType) -> list[Loop]:
        found = []
        for node in self._read(frame.f_code):
            if isinstance(node, ast.While):
                last = node.body[-1].end_lineno or 0
                if node.lineno <= (frame.f_lineno or 0) <= last:
                    tested = list(dict.fromkeys(names_in(node.test)))
                    found.append(Loop(node.lineno, last, _names(node), sorted(tested)))
        return found

    def names_of(self, code: types.CodeType) -> list[str]:
        found = [
            node
            for node in self._read(code)
            if isinstance(node, ast.FunctionDef | ast.Lambda) and node.lineno == code.co_firstlineno
        ]
        if not found:
            raise UnknownError
        return [name for node in found for name in _names(node)]

    def _read(self, code: types.CodeType) -> list[ast.AST]:
        name = code.co_filename
        if name not in self._nodes:
            self._nodes[name] = []
            with contextlib.suppress(OSError, SyntaxError, ValueError):
                if self.is_own(code):
                    with open(name, encoding="utf-8") as file:
                        tree = compile(file.read(), name, "exec", ast.PyCF_ONLY_AST, True)
                    self._nodes[name] = list(nodes_in(tree))
        return self._nodes[name]


def _is_in_python(kind: type) -> bool:
    """A subclass of list keeps its items where its fields do not show them."""
    return all(each.__flags__ & _HEAP_TYPE for each in kind.__mro__[:-1])


def _names(root: ast.AST) -> list[str]:
    """An import could bring in anything, so it counts as a name that is not pure."""
    imports = any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes_in(root))
    return sorted({*names_in(root), *(["__import__"] if imports else [])})


class _Follower:
    """Follows one frame through the loops that it is in."""

    def __init__(self, watch: "LoopWatch", loops: list[Loop]) -> None:
        self._watch, self._loops = watch, loops
        # For each place in a loop's condition: the state at each pass, and that of each name.
        self._passes: dict[int, list[tuple[list[object], list[object]]]] = {}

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
            except (UnknownError, RecursionError, TypeError, ValueError):
                self._loops.remove(loop)
        return self

    def _passed(self, frame: types.FrameType, loop: Loop) -> None:
        watch, scopes = self._watch, (frame.f_locals, frame.f_globals)

        def state(names: list[str]) -> list[object]:
            parts = State(watch.files, watch.values_left).add_names(names, *scopes).parts
            watch.values_left -= len(parts) + 50
            return parts

        variables = [
            name
            for name in loop.tested
            if any(name in scope and not callable(scope[name]) for scope in scopes)
        ]
        now, passes = state(loop.names), self._passes.setdefault(frame.f_lasti, [])
        passes.append((now, [state([name]) for name in variables]))
        first = next(n for n, (earlier, _) in enumerate(passes) if earlier == now)
        if first < len(passes) - 1:
            cycle = [values for _, values in passes[first:]]
            same = [v for n, v in enumerate(variables) if all(c[n] == cycle[0][n] for c in cycle)]
            code = frame.f_code
            watch.stop([own_path(code.co_filename), loop.first, code.co_name], same)


class LoopWatch:
    def __init__(self, own_files: list[str], stop: Stop) -> None:
        self.files, self.stop = Files(own_files), stop
        self.lines_left = self.values_left = self._following = 0
        self._pause = _FIRST_LOOK_SECONDS
        if sys.platform != "win32":
            signal.signal(signal.SIGVTALRM, self._look)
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
