"""What the checks may ask of a program, whatever its language."""

import abc
import posixpath
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from grader.execution.host import Hosts
from grader.execution.records import Job, Run
from grader.execution.sandbox import Needs, Sandbox
from grader.execution.searcher import Searcher
from grader.languages import endings
from grader.model.assignment import Language, Limits
from grader.model.checks import Call, Check, Sanitize, call_of
from grader.model.errors import ToolMissingError
from grader.model.finding import Finding, Place, Reason
from grader.model.outline import Outline, TooComplexError
from grader.model.source import Source
from grader.model.text import encode_files

T = TypeVar("T")
P = TypeVar("P", bound="Program")


class Launch(NamedTuple):
    """How to start a program: from the top, or at `call` on `inputs`."""

    interactive: bool = False
    arguments: Sequence[str] = ()
    sanitize: Sanitize = False
    call: Call | None = None
    inputs: str = ""
    # Replies are written after this many calls.
    block: int = 1
    # False switches the program's own asserts off, where the language can.
    asserts: bool = True
    # Whether the program goes on after a test of its own has failed, where the language can.
    past_own_tests: bool = False
    # The date that it sees, if that is fixed.
    today: str = ""
    # Another number gives its random choices another course.
    luck: int = 0


class Program(abc.ABC):
    """Safe to use from several threads. Only `build` may be called if the build fails."""

    # Whether `true` and `1` are the same answer.
    truth_is_a_number = False
    # Whether `Launch.sanitize` makes a difference.
    has_sanitizers = False
    # How its values are written: "python", or "json" for true, false and nothing.
    notation = "json"
    # Added to that of every launch.
    luck = 0

    def __init__(
        self, language: Language, source: Source, sandbox: Sandbox, checks: Sequence[Check]
    ) -> None:
        """`checks` are those that will be run, so that one build can serve them all."""
        # The student's copies of the author's files, which are neither built nor read.
        self.replaced = _copies(source, language.files)
        own = {path: text for path, text in source.files.items() if path not in self.replaced}
        source = source._replace(files=own)
        self.language, self.source, self.sandbox, self.checks = language, source, sandbox, checks
        self.files = encode_files(source.files)
        self.data = encode_files(source.data)
        self.calls = [call for check in checks if (call := call_of(check))]
        self.searcher, self.hosts = Searcher(), Hosts()
        # Whoever opens the program may offer the reference, to judge inputs that are made up.
        self.open_reference: Callable[[], Program | None] = lambda: None
        # If this is a changed copy of a program: that one, which may keep builds for all of them.
        self.original: Program | None = None
        self._locks: dict[object, threading.Lock] = {}
        self._results: dict[object, Any] = {}

    @classmethod
    @abc.abstractmethod
    def needs(cls, language: Language) -> Needs:
        """Raises `ToolMissingError` if programs in this language cannot be run here."""

    @classmethod
    def tool_versions(cls, language: Language) -> str:
        """Changes when the tools that build and run a program do."""
        return ""

    @classmethod
    def tools(cls) -> list[tuple[str, bool, str]]:
        """For `doctor`: what the language needs, whether it is there, and a remark."""
        return []

    @abc.abstractmethod
    def build(self) -> Finding | None:
        """Why the program cannot be run at all, if it cannot."""

    @abc.abstractmethod
    def job(self, launch: Launch) -> Job | Finding:
        """The caller adds the case's files, input and limits."""

    def with_source(
        self: P, source: Source, checks: Sequence[Check] | None = None, is_lenient: bool = False
    ) -> P:
        """A changed program, in the same sandbox. `is_lenient` lets warnings pass in its build."""
        language = self.language.lenient() if is_lenient else self.language
        program = type(self)(language, source, self.sandbox, checks or self.checks)
        program.searcher, program.hosts = self.searcher, self.hosts
        return program

    def limited(self, job: Job, limits: Limits) -> Job:
        """`limits` are for the student's code. What it runs on may need more."""
        return job._replace(limits=limits)

    def slow_preparations(self) -> list[Callable[[], object]]:
        """Work that is worth starting beside the build."""
        return []

    def fill_caches(self) -> None:  # noqa: B027
        """Make what the first student's program would otherwise have to wait for."""

    def retry(self, job: Job, run: Run) -> Job | None:
        """Another way to reach a function, if this job never got as far as calling it."""
        return None

    def crash(self, run: Run) -> Finding | None:
        """What went wrong, if the run did not come to a normal end."""
        return endings.stopped(run) or endings.killed(run)

    def exception(self, reply: Mapping[str, Any]) -> Finding:
        """For a reply that says that a call raised one. It may hold anything."""
        kind, message = str(reply.get("raised")), reply.get("message", "")
        facts = {"kind": kind, "error": f"{kind}: {message}".removesuffix(": ")}
        return Finding(Reason.EXCEPTION, facts, behaviour=kind)

    def is_stub(self, function: str) -> bool:
        try:
            return any(each.is_stub for each in self.outline().named([function]))
        except (ToolMissingError, TooComplexError):
            return False

    def warnings(self) -> list[Place]:
        """What the compiler suspects, to show beside a wrong answer."""
        return []

    def can_call(self, function: str) -> bool:
        return bool(self.outline().named([function]))

    def outline(self, with_spare: bool = False) -> Outline:
        """`with_spare` adds the source that the program does not use, such as its tests."""
        raise NotImplementedError

    def spell(self, statement: str) -> str:
        """A statement in a form that ignores its spacing."""
        raise NotImplementedError

    def lint(self, selection: Sequence[str]) -> Finding | None:
        raise NotImplementedError

    def type_errors(self) -> Finding | None:
        raise NotImplementedError

    def once(self, key: object, compute: Callable[[], T]) -> T:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._results:
                self._results[key] = compute()
            result: T = self._results[key]
            return result


def _copies(source: Source, given: Mapping[str, str]) -> list[str]:
    def name(path: str) -> str:
        # make reads a GNUmakefile in place of a Makefile.
        return posixpath.basename(path).casefold().replace("gnumakefile", "makefile")

    names = set(map(name, given))
    return [path for path in source.files if path != source.main and name(path) in names]
