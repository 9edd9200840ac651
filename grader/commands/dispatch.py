"""Choose the command, and turn whatever ends it into an exit status."""

import atexit
import contextlib
import importlib
import os
import signal
import sys
import threading
from collections.abc import Sequence
from typing import NoReturn

from grader.commands import console
from grader.commands.table import COMMANDS, COULD_NOT_GRADE, is_kit
from grader.execution import launcher
from grader.model.errors import GraderError
from grader.model.text import printable

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line. 0: full marks or success; 1: points lost; 2: could not grade."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    _prepare_process()
    module = COMMANDS[words.pop(0)] if words and words[0] in COMMANDS else "grade"
    try:
        if module not in ("grade", "doctor") and is_kit():
            raise GraderError("That command is for instructors, and is not part of this kit.")
        if module == "grade":
            launcher.start_early()
        return int(importlib.import_module(f"grader.commands.{module}").run(words))
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        print("\nInterrupted.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        from grader.reports.errors import explain

        print(*map(printable, explain(error).split("\n")), sep="\n", file=sys.stderr)
        return COULD_NOT_GRADE


def leave(status: int) -> NoReturn:
    """Exit without taking every object apart, which is a twentieth of a short run."""
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)


def _prepare_process() -> None:
    console.make_unbreakable()
    if threading.current_thread() is threading.main_thread():
        for interruption in (signal.SIGINT, signal.SIGTERM):
            signal.signal(interruption, signal.default_int_handler)
