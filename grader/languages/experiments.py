"""What a diagnosis can do with a program of some language. By default, nothing."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from typing import Any, NamedTuple

from grader.execution.records import Job
from grader.languages.program import Launch, Program
from grader.model.diagnosis import Pointer
from grader.model.finding import Finding
from grader.model.source import Source

# All that a swap adds to a student's file has this name in it, as a line or between two comments.
SWAP = "_grader_swap"
_INLINE = re.compile(rf"/\*{SWAP}\*/.*?/\*\*/")


class Definition(NamedTuple):
    """A function, a class or a global, at the top level of a file."""

    file: str
    first: int
    last: int
    text: str
    mentions: Set[str]
    is_function: bool


class Edit(NamedTuple):
    """New text for a span of characters."""

    start: int
    end: int
    new: str
    # Where it points, and the key of what is said there.
    line: int
    idea: str
    # 1 for the likeliest and smallest, up to 4.
    cost: int
    names: Sequence[str] = ()
    # If no failing run has come to this line, the edit alone can mend nothing.
    needs_line: int = 0


# Edits of one file that do not overlap.
Candidate = tuple[Edit, ...]


class Probe(NamedTuple):
    """One small run."""

    launch: Launch
    stdin: str
    # The course's, and the case's own.
    files: Mapping[str, str]
    # Makes its job in the ordinary way, for a program.
    job: Callable[[Program, Launch], Job | Finding]
    # From 0 for a crash to 1 for a pass: of a program, and of what `inside.python_probes` recorded.
    try_on: Callable[[Program], float]
    judge: Callable[[Sequence[Any]], float]


class Coverage(NamedTuple):
    lines: Set[int]
    # In microseconds, reckoned from what was done and not from a clock.
    cost: int
    # Whether it took more steps than a probe may.
    is_cut: bool = False


class Editor:
    """Tries edits of one file. Results are in the order of what was asked."""

    # What one search may cost, and each candidate besides its probes, as `Coverage.cost` does.
    budget = overhead = 0
    # How many probes are worth making at once, and candidates giving to one process.
    probes_at_once = least_batch = 1
    edits: Sequence[Edit] = ()

    def few(self, probes: Sequence[Probe]) -> Sequence[Probe]:
        """As many of the first as are worth their cost."""
        return probes[:5]

    def fit(self, one: Edit, other: Edit) -> bool:
        """Whether both can be made at once."""
        if one.start == other.start:
            return one.end == other.end == one.start and _indent(one) != _indent(other)
        return one.end <= other.start or other.end <= one.start

    def cover(self, probes: Sequence[Probe]) -> list[Coverage]:
        raise NotImplementedError

    def score(self, candidates: Sequence[Candidate], probes: Sequence[Probe]) -> list[list[float]]:
        raise NotImplementedError


class Experiments:
    # Whether a trace is worth its time only where no repair was found.
    is_trace_slow = False

    def __init__(self, grammar: str) -> None:
        self._definitions: dict[object, dict[str, Definition]] = {}

    def definitions(self, source: Source) -> dict[str, Definition]:
        own = {path: text for path, text in source.files.items() if not path.startswith(SWAP)}
        key = tuple(own.items())
        if key not in self._definitions:
            self._definitions[key] = self.find_definitions(source._replace(files=own))
        return self._definitions[key]

    def find_definitions(self, source: Source) -> dict[str, Definition]:
        return {}

    def swapped(
        self, source: Source, reference: Source, names: Collection[str], shared: Collection[str]
    ) -> Source | None:
        """With the reference's functions of these `names`. Its others of `shared` go unused."""
        return None

    def editor(
        self, program: Program, file: str, lines: Collection[int], material: Source | None
    ) -> Editor | None:
        """For edits on these lines, with the expressions of `material`."""
        return None

    def trace(self, program: Program, probe: Probe, finding: Finding) -> list[Pointer]:
        """What a closer look at a failing run shows."""
        return []


def edited(text: str, candidate: Candidate, offset: int = 0) -> str:
    for edit in sorted(candidate, key=lambda each: (*each[:2], -_indent(each)), reverse=True):
        text = text[: edit.start - offset] + edit.new + text[edit.end - offset :]
    return text


def _indent(edit: Edit) -> int:
    """Of two lines that are added in one place, the deeper goes first."""
    return len(edit.new) - len(edit.new.lstrip())


def without_swap(text: str) -> str:
    return "\n".join(line for line in _INLINE.sub("", text).split("\n") if SWAP not in line)


def line_without_swap(text: str, line: int) -> int:
    return line - sum(SWAP in each for each in _INLINE.sub("", text).split("\n")[:line])
