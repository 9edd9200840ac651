"""What an assignment asks for.

The loader leaves out what the reference is to supply; `grading.answers` fills it in.
Values that go to or come from a function are JSON text, one call to a line.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

VISIBLE = "visible"
# In the order in which students get to see them.
VISIBILITIES = (VISIBLE, "after_due_date", "after_published", "hidden")
Files = Mapping[str, str]


class Limits(NamedTuple):
    """What one run may use."""

    cpu_seconds: float = 2
    wall_seconds: float = 3
    memory_mb: int = 256
    processes: int = 64
    file_mb: int = 16
    disk_mb: int = 64
    output_kb: int = 2048


class Source(NamedTuple):
    """A submission as a tree: every key is a path, with slashes."""

    main: str
    # The program: the file that is graded, and those that it imports or is built with.
    files: Files
    # What else lies beside it when it runs.
    data: Files = {}
    # Source that the program does not use, such as its tests. It never runs.
    spare: Files = {}

    @property
    def text(self) -> str:
        return self.files[self.main]

    def with_text(self, text: str) -> "Source":
        return self._replace(files={**self.files, self.main: text})


class Io(NamedTuple):
    """Feed standard input, compare standard output."""

    stdin: str
    stdout: str | None = None
    not_stdout: Sequence[str] = ()
    arguments: Sequence[str] = ()
    exit_status: int | None = None
    sanitize: bool = False


class Call(NamedTuple):
    """Call one function on each line of `inputs`."""

    function: str
    parameters: Sequence[str]
    inputs: str
    answers: str = ""
    pinned: Sequence[str] = ()
    in_place: bool = False
    stdin: str = ""
    each_of: str = ""
    through: str = ""
    alternatives: Sequence[Source] = ()
    mix: bool = False


class Expect(NamedTuple):
    text: str
    optional: bool = False


class Turn(NamedTuple):
    """A line that is typed (none in the first turn), and what must come back."""

    send: str | None
    expect: Sequence[Expect] = ()
    forbid: Sequence[str] = ()


class Session(NamedTuple):
    """A dialogue with the program, or with one of its functions."""

    turns: Sequence[Turn]
    must_end: bool = False
    call: Call | None = None
    dialogue_only: bool = False


class Rule(NamedTuple):
    """A demand on the source code."""

    name: str
    options: Any


Check = Io | Call | Session | Rule


class Signal(NamedTuple):
    """A kind of output that carries meaning."""

    name: str
    regex: str
    loosely: str = ""
    last_counts: bool = False
    optional: Sequence[str] = ()


class Trial(NamedTuple):
    """One check in a fresh folder. A case passes when all of its trials do."""

    check: Check
    files: Files
    ignore: Sequence[str] = ()
    limits: Limits = Limits()
    signals: Sequence[Signal] = ()
    reference_seconds: float = 0


class Case(NamedTuple):
    """`needs`, `needs_any`, `follows` and `waived_by` hold the names of other cases."""

    name: str
    groups: Sequence[str]
    trials: Sequence[Trial]
    points: float = 0
    deduct: float = 0
    cap: float | None = None
    visibility: str = VISIBLE
    hint: str = ""
    needs: Sequence[str] = ()
    needs_any: Sequence[str] = ()
    follows: Sequence[str] = ()
    waived_by: Sequence[str] = ()
    # Functions. It earns the share of its points that is the share of them which are written.
    scaled_by: Sequence[str] = ()

    @property
    def kind(self) -> str:
        return type(self.trials[0].check).__name__.lower()


class Mistake(NamedTuple):
    """A known wrong program. A kit has only its `behaviours`, keyed by case name."""

    name: str
    hint: str
    shown_by: Sequence[str]
    source: Source | None
    behaviours: Mapping[str, str] | None = None


class Language(NamedTuple):
    """`python`, `cpp`, or `commands` with the two command lines."""

    name: str
    build: Sequence[str] = ()
    run: Sequence[str] = ()
    # Of the Python that grades it on Gradescope, such as "3.12", if that is fixed.
    version: str = ""


class Wanted(NamedTuple):
    """The files to look for in an upload."""

    file: str
    # Patterns of the other source files that are allowed. None allows all.
    helpers: Sequence[str] | None
    reminders: Mapping[str, str]
    language: str


class Assignment(NamedTuple):
    name: str
    title: str
    language: Language
    wanted: Wanted
    files: Files
    cases: Sequence[Case]
    mistakes: Sequence[Mistake]
    reference: Source | None
    total: float | None
    deadline_seconds: float
    # Every file and folder that it was read from, with a digest of each.
    origins: Mapping[str, str]
    # Paths of the files that only `verify` reads, by their key in the YAML.
    verify_files: Mapping[str, str]
    # In a kit: how many cases were left out. A kit shows a check without its tool as unchecked.
    withheld: int | None = None

    @property
    def max_score(self) -> float:
        return add_points([case.points for case in self.cases])

    @property
    def costly_cases(self) -> set[str]:
        """The names of those whose failure can lower a score."""
        needed = {name for case in self.cases for name in case.needs}
        return needed | {c.name for c in self.cases if c.points or c.deduct or c.cap is not None}


def add_points(points: Sequence[float]) -> float:
    """Sum without float noise, which Gradescope would display."""
    return round(float(sum(points)), 6)
