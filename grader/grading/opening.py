"""A program in a sandbox of its own."""

import contextlib
from collections.abc import Iterator, Sequence

from grader.assignment import catalog
from grader.execution.sandbox import Sandbox
from grader.languages.program import Program
from grader.languages.table import program_class
from grader.model.assignment import Assignment, Case
from grader.model.source import Source


def open_sandbox(assignment: Assignment, cores: int, secrets: Sequence[str] = ()) -> Sandbox:
    """`secrets` are paths to hide, besides the assignment's own files."""
    needs = program_class(assignment.language).needs(assignment.language)
    return Sandbox(needs, [*secrets, *_own_paths(assignment)], cores, assignment.deadline_seconds)


@contextlib.contextmanager
def open_program(
    assignment: Assignment,
    source: Source,
    cases: Sequence[Case],
    cores: int,
    secrets: Sequence[str] = (),
) -> Iterator[Program]:

    language = program_class(assignment.language)
    with open_sandbox(assignment, cores, secrets) as sandbox:
        checks = [trial.check for case in cases for trial in case.trials]
        program = language(assignment.language, source, sandbox, checks)
        with contextlib.ExitStack() as stack:
            stack.callback(program.searcher.close)
            stack.callback(program.hosts.close)

            def reference() -> Program | None:
                solution = assignment.reference
                return solution and stack.enter_context(
                    open_program(assignment, solution, cases, 1)
                )

            program.open_reference = lambda: program.once("reference", reference)
            yield program


def _own_paths(assignment: Assignment) -> list[str]:
    folders = [catalog.home() / name for name in ("cases", "reference", "student_submissions")]
    return [*map(str, folders), *assignment.origins, *assignment.verify_files.values()]
