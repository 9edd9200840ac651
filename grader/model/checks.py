"""What a case does to a program, and what it demands of that which comes back.

Values that go to or come from a function are JSON text, one call to a line.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from grader.model.source import Source

# LEAKS asks for the sanitizers, and also that all memory is freed.
# No case asks for LOCATE, which also makes a variable without a value likely to crash.
Sanitize = bool | Literal["leaks", "locate"]
LOCATE: Sanitize = "locate"
LEAKS: Sanitize = "leaks"


class Demand(NamedTuple):
    """One channel of an `Observation`, held to what is expected by `grader.matchers.MATCHER`."""

    matcher: str
    channel: str
    # None until the reference has supplied it.
    expected: Any


class Checker(NamedTuple):
    """An author's function that judges an answer."""

    # As "FILE:FUNCTION".
    target: str
    parameters: Sequence[str]
    # Whether it has no `return` with a value, so that coming to its end is a pass.
    only_asserts: bool


class Part(NamedTuple):
    """A piece of a drawn standard input."""

    value: Any
    # 0 for a text that stands as it is.
    per_line: int
    # What a smaller value must keep to.
    bounds: Mapping[str, Any]


def stdin_of(parts: Sequence[Part]) -> str:
    def word(item: Any) -> str:
        inner = item.get("$tuple") if isinstance(item, dict) else item
        return " ".join(map(word, inner)) if isinstance(inner, list) else str(item)

    pieces: list[str] = []
    for value, width, _ in parts:
        items = [word(item) for item in (value if isinstance(value, list) else [value])]
        lines = (" ".join(items[n : n + width]) + "\n" for n in range(0, len(items), width or 1))
        pieces += lines if width else items
    return "".join(pieces)


class Io(NamedTuple):
    """Run the program once, with this on its standard input."""

    stdin: str
    demands: Sequence[Demand] = ()
    arguments: Sequence[str] = ()
    sanitize: Sanitize = False
    checker: Checker | None = None
    # What `stdin` was made of, if it can be made smaller.
    parts: Sequence[Part] = ()


class Call(NamedTuple):
    """Call one function on each line of `inputs`.

    A line is a list of arguments, or a mapping: `args` and `kwargs`, and for a step on the object
    that the first line made, its `method` or `attribute`.
    """

    function: str
    parameters: Sequence[str]
    inputs: str
    # For each call, its `result`: a list of the value and, if `in_place`, of the arguments as it
    # leaves them. Or else a mapping of any of `result`, `exception` and `stdout`.
    answers: str = ""
    # Until the reference has answered: the parts that the case states, for each call or for all.
    stated: Sequence[str] = ()
    # Whether the case states every answer, so that no type of the reference's stands behind them.
    is_stated: bool = False
    in_place: bool = False
    prints: bool = False
    # Exceptions that are expected of some call.
    raises: Sequence[str] = ()
    # Held against each call.
    demands: Sequence[Demand] = ()
    stdin: str = ""
    each_of: str = ""
    through: str = ""
    alternatives: Sequence[Source] = ()
    mix: bool = False
    sanitize: Sanitize = False
    checker: Checker | None = None
    # As JSON, for each drawn argument: what a smaller one must keep to. "" if none can be made.
    bounds: str = ""
    # How many items a pointer that it gives back has: a number, or the name of an argument.
    length: int | str | None = None

    @property
    def is_sequence(self) -> bool:
        """Whether the calls are steps on one object, so that none can be made alone."""
        return self.inputs.startswith('{"keep"')


class Expect(NamedTuple):
    text: str
    optional: bool = False


class Turn(NamedTuple):
    """What is typed, and what must come back. Nothing is typed in the first turn."""

    send: str | None
    expect: Sequence[Expect] = ()
    forbid: Sequence[str] = ()
    # All that is printed, but for the prompt. With this there is no `expect`.
    lines: Sequence[str] | None = None
    ends_input: bool = False


class Session(NamedTuple):
    """A dialogue with the program, or with one of its functions."""

    turns: Sequence[Turn]
    # What it must do after the last turn. With "any" the reference does not decide that either.
    then: Literal["", "any", "ends", "waits"] = ""
    call: Call | None = None
    dialogue_only: bool = False
    arguments: Sequence[str] = ()
    demands: Sequence[Demand] = ()
    # Whether it is all that the case asks, though it expects no output.
    is_complete: bool = False

    @property
    def is_stated(self) -> bool:
        return self.is_complete or any(turn.expect or turn.lines is not None for turn in self.turns)


class Rule(NamedTuple):
    """A demand on the source code."""

    name: str
    options: Any


class Script(NamedTuple):
    """An author's function plays the program."""

    # As "FILE:FUNCTION".
    target: str
    arguments: Sequence[str] = ()
    as_bytes: bool = False


class Suite(NamedTuple):
    """One test of a pytest or unittest file."""

    file: str
    # As pytest names it.
    test: str
    # Of its files, in `Assignment.suites`.
    key: str
    # What to say in place of how it failed.
    instead: str = ""


class Faulty(NamedTuple):
    # The behaviour that is wrong in it.
    name: str
    source: Source
    is_mutant: bool = False


class StudentTests(NamedTuple):
    """The student's own tests must pass on `program`, and fail on each of `faults`."""

    file: str
    # A kit has none.
    program: Source | None = None
    faults: Sequence[Faulty] = ()


Check = Io | Call | Session | Rule | Script | Suite | StudentTests


def call_of(check: Check) -> Call | None:
    """The call that it is, or that starts its dialogue."""
    call = check.call if isinstance(check, Session) else check
    return call if isinstance(call, Call) else None
