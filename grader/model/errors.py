"""Why grading could not happen. A student's mistake is a verdict, never one of these."""

import os
from collections.abc import Iterable
from typing import NamedTuple


class GraderError(Exception):
    """A fault of the command line, the machine or the grader: exit status 2."""


class ToolMissingError(GraderError):
    """A compiler, parser or type checker is not installed."""


class UploadError(Exception):
    """An upload that cannot be opened, or does not say which file to grade."""


class Problem(NamedTuple):
    """One thing wrong with a file that an author wrote."""

    file: str
    line: int
    message: str


class AuthorError(GraderError):
    """Everything that is wrong with an assignment's files."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [f"{file}:{line}: {message}" for file, line, message in self.problems]
        return "\n".join(["The assignment has errors, so nothing was graded.", *lines])


def explain(error: Exception, in_one_line: bool = False) -> str:
    """Why grading could not happen, for any error at all."""
    if isinstance(error, GraderError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        what = f"Cannot use {error.filename}" if error.filename else "The system refused"
        return f"{what}: {error.strerror}."
    if isinstance(error, ModuleNotFoundError):
        return f"This needs {error.name}, which is not part of this installation."
    import traceback

    if in_one_line:
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(place.filename)}, line {place.lineno}"
        return f"A fault in the grader, not in the submission: {error!r} at {where}."
    trace = "".join(traceback.format_exception(error))
    return f"{trace}This is a fault in the grader, not in the submission. Please report it."
