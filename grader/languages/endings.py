"""Limits and signals, in words for a beginner."""

import signal
from collections.abc import Iterable

from grader.execution.records import Run, Stop
from grader.model.assignment import Source
from grader.model.grade import Finding, Line
from grader.model.text import did_you_mean

LIMIT_MESSAGES: dict[Stop, str] = {
    "cpu": "It was still running when its time ran out. Look for a loop that never ends.",
    "wall": "It sat waiting until its time ran out. Look for a long pause, or a wait for "
    "something that never comes.",
    "memory": "It used more memory than is allowed. Look for a list or string that keeps growing.",
    "processes": "It started more processes or threads than are allowed.",
    "file": "It wrote a file that is larger than is allowed.",
    "disk": "It used more disk space, or made more files, than is allowed.",
    "output": "It printed more output than is allowed. Look for a loop that prints and never ends.",
    "deadline": "The deadline for the whole grading run passed before this case was finished.",
}
# Said of every runaway after the first. Those get less time, so the limit that they meet varies.
RAN_AWAY_AGAIN = "It did not finish, and was stopped. Look for a loop that never ends."
# The behaviour of a program that one of its own asserts has stopped, in any language.
FAILED_ASSERT = "AssertionError"
_RUNAWAYS = ("cpu", "wall", "memory", "output", "disk", "file", "processes")
# A loop that prints slowly meets the time limit first, but is the same mistake.
_FLOOD = 16_000

_SIGNALS = {
    "SIGSEGV": "It crashed with a segmentation fault: it used memory that is not its own. Look "
    "for an index outside an array, a bad pointer, or a recursion that never ends.",
    "SIGBUS": "It crashed by using memory that is not its own. Look for an index outside an array.",
    "SIGFPE": "It crashed on arithmetic. Look for a division or a remainder by zero.",
    "SIGILL": "It crashed on an illegal instruction. Look for a function that ends without "
    "returning its value.",
    "SIGTRAP": "It crashed at a trap. Look for a function that ends without returning its value.",
    "SIGABRT": "It aborted: a check inside the program or its library failed.",
}
_LEAST_WINDOWS_CRASH = 0xC0000000
# Any other of its crashes is a bad use of memory.
_WINDOWS_CRASHES = {
    0xC000001D: "SIGILL",
    0xC000008E: "SIGFPE",
    0xC0000094: "SIGFPE",
    0xC0000095: "SIGFPE",
    0xC0000374: "SIGABRT",
    0xC0000409: "SIGABRT",
}


def limit(stop: Stop) -> Finding:
    message = LIMIT_MESSAGES[stop]
    runaway = message if stop in _RUNAWAYS else ""
    return Finding(message, behaviour="did not finish", runaway=runaway)


def is_deadline(finding: Finding | None) -> bool:
    """Such a finding says as much about the machine as about the program."""
    return finding is not None and LIMIT_MESSAGES["deadline"] in finding.summary


def stopped(run: Run) -> Finding | None:
    if run.stop == "cpu" and len(run.stdout) + len(run.stderr) > _FLOOD:
        return limit("output")
    return limit(run.stop) if run.stop else None


def killed(run: Run) -> Finding | None:
    if run.status >= _LEAST_WINDOWS_CRASH:
        name = _WINDOWS_CRASHES.get(run.status, "SIGSEGV")
        return Finding(_SIGNALS[name], behaviour=name)
    if run.status >= 0:
        return None
    name = next((known.name for known in signal.Signals if known == -run.status), "a signal")
    if name == "SIGXFSZ":
        return limit("file")
    return Finding(_SIGNALS.get(name, f"It was ended by {name}."), behaviour=name)


def quote(source: Source, file: str, line: int, note: str = "") -> list[Line]:
    """Where in the student's own code, with the code."""
    lines = source.files.get(file, "").split("\n")
    code = [Line("", "    " + lines[line - 1].strip())] if 0 < line <= len(lines) else []
    return [Line("at", f"{file}, line {line}{note}"), *code]


def build_stopped(run: Run) -> Finding | None:
    if run.stop == "deadline":
        return limit(run.stop)
    if run.stop:
        what = {"cpu": "time", "wall": "time", "file": "disk"}.get(run.stop, run.stop)
        return Finding(f"Building your program went past the limit on {what}, and was stopped.")
    return None


def missing_function(name: str, defined: Iterable[str]) -> Finding:
    summary = f"There is no function named {name}."
    if guess := did_you_mean(name, defined):
        summary += f" You have one named {guess}: did you mean {name}? The name must match exactly."
    return Finding(summary, behaviour="missing function")
