"""Take down all that a `while` loop can read, so that two of its passes can be compared."""

import _ast as ast
import builtins
import contextlib
import math
import types
from collections.abc import Iterator
from typing import Any, NamedTuple

from .python_counters import Counters
from .python_replies import own_path
from .python_steps import names_in, nodes_in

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


class UnknownError(Exception):
    """Something could change without our seeing it."""


class Loop(NamedTuple):
    first: int
    last: int
    names: list[str]
    # Those of its condition.
    tested: list[str]
    counters: Counters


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
        # With these two, it would be handed the counter that it is added to.
        elif kind is type and _is_in_python(value) and not {"__radd__", "__rsub__"} & {*dir(value)}:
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
                    tested = sorted(set(names_in(node.test)))
                    found.append(Loop(node.lineno, last, _names(node), tested, Counters(node)))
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
