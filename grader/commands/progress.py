"""Say what is going on while an assignment is used for the first time."""

import sys
import threading
from pathlib import Path

from grader.commands import options
from grader.grading import answers
from grader.model.assignment import Assignment
from grader.model.text import printable, shorten

# A log hears only of a wait that is longer than this.
_PATIENCE_SECONDS = 0.8


def prepare(path: Path) -> Assignment:
    is_screen = sys.stderr.isatty()
    heading = f"Preparing {shorten(printable(path.parent.name), 25)}, only this once"
    line = ""
    waited = threading.Event()

    def show() -> None:
        waited.set()
        print(line, file=sys.stderr, flush=True)

    timer = threading.Timer(_PATIENCE_SECONDS, show)

    def tell(step: str) -> None:
        nonlocal line
        earlier, line = line, f"{heading}: {step}..."
        if is_screen:
            print(f"\r{line:{len(earlier) + 1}}", end="", file=sys.stderr, flush=True)
        elif waited.is_set():
            show()
        elif not earlier:
            timer.start()

    try:
        return answers.prepare(path, options.cores_for_one(), tell)
    finally:
        timer.cancel()
        if is_screen and line:
            print(f"\r{'':{len(line)}}\r", end="", file=sys.stderr, flush=True)
