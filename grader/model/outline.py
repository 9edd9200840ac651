"""Facts about source code, in the same shape for every language."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import NamedTuple


class TooComplexError(Exception):
    """Source that would take the grader too long to read. It counts against every rule."""


class Position(NamedTuple):
    file: str
    line: int


class Use(NamedTuple):
    """A name that the program uses and does not define."""

    name: str
    position: Position


class Function(NamedTuple):
    name: str
    position: Position
    body_lines: int
    # Pairs of name and declared type; a type that is not declared is "".
    parameters: Sequence[tuple[str, str]]
    returns: str
    commented: bool
    # Each statement of the body, as `Program.spell` gives it.
    statements: Sequence[tuple[str, Position]]
    asserts: bool
    # The names that it calls with arguments.
    exercises: Set[str]
    # Whether it only stands in for a function that is still to be written.
    is_stub: bool
    # Whether it lies in a class or in another function.
    is_inner: bool = False
    # Whether this is only another name for one of the others.
    is_alias: bool = False


class Outline(NamedTuple):
    functions: Sequence[Function]
    # For each function or global, the names that it mentions in code that can run.
    mentions: Mapping[str, Set[str]]
    # The same, without assertions and calls whose value is thrown away.
    relies_on: Mapping[str, Set[str]]
    library_names: Sequence[Use]
    library_classes: Sequence[Use] = ()
    library_containers: Sequence[Use] = ()

    asserts_off: bool = False

    def only_of(self, files: Collection[str]) -> "Outline":
        """Without what stands in other files. Who uses whom is kept whole."""
        kept = {
            name: [each for each in getattr(self, name) if each.position.file in files]
            for name in ("functions", "library_names", "library_classes", "library_containers")
        }
        return self._replace(**kept)  # type: ignore[arg-type]

    def named(self, names: Collection[str]) -> list[Function]:
        """A method counts only where no plain function has its name."""
        found = [function for function in self.functions if function.name in names]
        plain = {function.name for function in found if not function.is_inner}
        return [each for each in found if not (each.is_inner and each.name in plain)]
