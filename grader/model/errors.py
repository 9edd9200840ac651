"""Why grading could not happen. A student's mistake is a verdict, never one of these."""

from collections.abc import Iterable
from typing import NamedTuple

from grader.model.finding import Finding


class GraderError(Exception):
    """A fault of the command line, the machine or the grader: exit status 2."""


class ToolMissingError(GraderError):
    """A compiler, parser or type checker is not installed."""


class SolutionError(GraderError):
    """The author's own solution did something that stops the command."""

    def __init__(self, sentence: str, finding: Finding) -> None:
        super().__init__(sentence)
        self.finding = finding


class UploadError(Exception):
    """An upload that cannot be opened, or does not say which file to grade."""


class Problem(NamedTuple):
    """One thing wrong with a file that an author wrote."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class AuthorError(GraderError):
    """Everything that is wrong with an assignment's files."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = map(str, self.problems)
        return "\n".join(["The assignment has errors, so nothing was graded.", *lines])
