"""What an assignment asks for.

The loader leaves out what the reference is to supply; `grading.answers` fills it in.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.model.checks import Check, Rule, StudentTests
from grader.model.diagnosis import Depth
from grader.model.errors import Problem
from grader.model.source import Files, Source

VISIBLE = "visible"
# In the order in which students get to see them.
VISIBILITIES = (VISIBLE, "after_due_date", "after_published", "hidden")


class Limits(NamedTuple):
    """What one run may use."""

    cpu_seconds: float = 2
    wall_seconds: float = 3
    memory_mb: int = 256
    processes: int = 64
    file_mb: int = 16
    disk_mb: int = 64
    output_kb: int = 2048


class Signal(NamedTuple):
    """A kind of output that carries meaning."""

    name: str
    regex: str
    loosely: str = ""
    last_counts: bool = False
    optional: Sequence[str] = ()
    # Whether the grader made its regexes, so that they cannot be slow.
    is_linear: bool = False
    # For `verify`: lines, each with what it says, or with None if it is not this signal.
    examples: Mapping[str, str | None] = {}


class Tolerance(NamedTuple):
    """A number passes if it is within either."""

    absolute: float = 0
    relative: float = 0


class Trial(NamedTuple):
    """One check in a fresh folder. A case passes when all of its trials do."""

    check: Check
    files: Files
    ignore: Sequence[str] = ()
    limits: Limits = Limits()
    signals: Sequence[Signal] = ()
    tolerance: Tolerance | None = None
    exact: bool = False
    # Whether what passes of it earns its share of the points.
    partial: bool = False
    # The date that the program sees, if it is fixed.
    today: str = ""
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
    # Of each of these lists, one case must pass.
    needs_any: Sequence[Sequence[str]] = ()
    follows: Sequence[str] = ()
    waived_by: Sequence[str] = ()
    # Functions. It earns the share of its points that is the share of them which are written.
    scaled_by: Sequence[str] = ()
    # Gradescope's label for it, if that is not its position.
    number: str = ""

    @property
    def size(self) -> int:
        """How many characters of input its calls have."""
        return sum(len(getattr(trial.check, "inputs", "")) for trial in self.trials)

    @property
    def is_behaviour(self) -> bool:
        """Whether it runs the student's program."""
        return any(not isinstance(trial.check, Rule | StudentTests) for trial in self.trials)

    @property
    def kind(self) -> str:
        return type(self.trials[0].check).__name__.lower().removeprefix("student")


class ManualCase(NamedTuple):
    """A person gives its points. It is in no total but that of a class."""

    name: str
    points: float
    visibility: str = VISIBLE


class Mistake(NamedTuple):
    """A known wrong program. A kit has only its `behaviours`, keyed by case name."""

    name: str
    hint: str
    shown_by: Sequence[str]
    source: Source | None
    behaviours: Mapping[str, str] | None = None
    # In a kit: of the functions that cases call, those that it lies in.
    functions: Sequence[str] = ()


class Language(NamedTuple):
    """A row of `languages.table`, and how the course uses it. `commands` has two command lines."""

    name: str
    build: Sequence[str] = ()
    run: Sequence[str] = ()
    # Of the Python that grades it on Gradescope, such as "3.12", if that is fixed.
    version: str = ""
    # Whether no case starts the whole program, so that it needs no entry point.
    functions_only: bool = False
    # From PyPI.
    packages: Sequence[str] = ()
    # Whether they are taken from the running Python, as in a kit, and never installed.
    uses_own_packages: bool = False
    # For the compiler.
    standard: str = ""
    flags: Sequence[str] = ()
    # The author's own, which are built with the student's and replace any of the same name.
    files: Files = {}

    def lenient(self) -> "Language":
        """For a program with our own code in it, which the course's warnings are not about."""
        return self._replace(flags=[f for f in self.flags if not f.startswith(("-W", "-pedantic"))])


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
    # Keys that have no effect.
    warnings: Sequence[Problem] = ()
    # The author's scripts and checkers, and what they import.
    code: Files = {}
    # The files of each suite, once for each visibility, without the tests that are shown later.
    suites: Mapping[str, Files] = {}
    # The names of those of both that a kit may hold.
    shared: Sequence[str] = ()
    # How much a student is told of where a fault is.
    diagnosis: Depth = "line"
    manual: Sequence[ManualCase] = ()

    @property
    def max_score(self) -> float:
        return add_points([case.points for case in self.cases])

    @property
    def costly_cases(self) -> set[str]:
        """The names of those whose failure can lower a score."""
        needed = {name for case in self.cases for name in case.needs}
        return needed | {c.name for c in self.cases if c.points or c.deduct or c.cap is not None}

    def cases_that_show(self, mistake: str) -> Sequence[str]:
        return next((each.shown_by for each in self.mistakes if each.name == mistake), ())


def add_points(points: Sequence[float]) -> float:
    """Sum without float noise, which Gradescope would display."""
    return round(float(sum(points)), 6)
