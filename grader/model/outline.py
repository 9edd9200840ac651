"""Facts about source code, in the same shape for every language."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple


class TooComplexError(Exception):
    """Source that would take the grader too long to read. It counts against every rule."""


class Place(NamedTuple):
    file: str
    line: int


class Use(NamedTuple):
    """A name that the program uses and does not define."""

    name: str
    place: Place


class Function(NamedTuple):
    name: str
    place: Place
    body_lines: int
    # Pairs of name and declared type; a type that is not declared is "".
    parameters: Sequence[tuple[str, str]]
    returns: str
    commented: bool
    # Each statement of the body, as `Program.spell` gives it.
    statements: Sequence[tuple[str, Place]]
    asserts: bool
    # The names that it calls with arguments.
    exercises: Set[str]


class Outline(NamedTuple):
    functions: Sequence[Function]
    # For each function or global, the names that it mentions.
    mentions: Mapping[str, Set[str]]
    # The same, without assertions and calls whose value is thrown away.
    relies_on: Mapping[str, Set[str]]
    library_names: Sequence[Use]
    library_classes: Sequence[Use]

    def named(self, names: Sequence[str]) -> list[Function]:
        return [function for function in self.functions if function.name in names]
