"""Threads that keep every slot of a sandbox busy."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from grader.languages.program import Program
from grader.model.assignment import Case
from grader.model.errors import GraderError

T = TypeVar("T")
_GRACE_SECONDS = 5


class OverdueError(GraderError):
    pass


def slowness(case: Case) -> int:
    """By the size of the input, not by a timing: the order must be the same on every machine."""
    return case.size // 100_000


@contextlib.contextmanager
def in_background(
    program: Program, tasks: Sequence[Callable[[], object]]
) -> Iterator[threading.Thread]:
    """Work whose result the program keeps. Whoever needs one that failed meets the error anew."""

    def work() -> None:
        for task in tasks:
            with contextlib.suppress(Exception):
                task()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        thread.join(0.01)
        if thread.is_alive():
            program.sandbox.hang_up()
            thread.join(2)


def in_parallel(program: Program, tasks: Sequence[Callable[[], T]]) -> list[T]:
    """Tasks start in order. The first error, or Ctrl-C, ends all that are running.

    Raises `OverdueError` if a task that is not held by the sandbox outlasts the deadline.
    """
    results: dict[int, T] = {}
    errors: list[BaseException] = []
    pending = iter(list(enumerate(tasks)))

    def work() -> None:
        try:
            for index, task in pending:
                if errors:
                    return
                results[index] = task()
        except BaseException as error:
            errors.append(error)
            program.sandbox.hang_up()

    threads = [threading.Thread(target=work, daemon=True) for _ in range(program.sandbox.size)]
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            # Windows delivers Ctrl-C only between waits.
            while thread.is_alive():
                thread.join(0.1)
                if time.monotonic() > program.sandbox.deadline + _GRACE_SECONDS:
                    raise OverdueError("The deadline for the whole run has passed.")
    except BaseException as error:
        errors.insert(0, error)
        program.sandbox.hang_up()
        for thread in threads:
            if thread.ident:
                thread.join(2)
    if errors:
        raise errors[0]
    return [results[index] for index in range(len(tasks))]
