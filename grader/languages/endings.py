"""How a run came to a bad end, in any language."""

import signal
from collections.abc import Iterable

from grader.execution.records import Run, Stop
from grader.model.finding import Finding, Reason
from grader.model.text import did_you_mean

# A loop that prints slowly meets the time limit first, but is the same mistake.
_FLOOD = 16_000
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
    return (
        Finding(Reason.DEADLINE) if stop == "deadline" else Finding(Reason.LIMIT, {"limit": stop})
    )


def is_deadline(finding: Finding | None) -> bool:
    """Such a finding says as much about the machine as about the program."""
    return finding is not None and finding.reason is Reason.DEADLINE


def stopped(run: Run) -> Finding | None:
    if run.stop == "cpu" and len(run.stdout) + len(run.stderr) > _FLOOD:
        return limit("output")
    return limit(run.stop) if run.stop else None


def killed(run: Run) -> Finding | None:
    if run.status >= _LEAST_WINDOWS_CRASH:
        name = _WINDOWS_CRASHES.get(run.status, "SIGSEGV")
    elif run.status < 0:
        name = next((known.name for known in signal.Signals if known == -run.status), "a signal")
    else:
        return None
    return limit("file") if name == "SIGXFSZ" else Finding(Reason.SIGNAL, {"kind": name}, (), name)


def build_stopped(run: Run) -> Finding | None:
    if run.stop == "deadline":
        return limit(run.stop)
    return Finding(Reason.BUILD_STOPPED, {"limit": run.stop}) if run.stop else None


def missing_function(name: str, defined: Iterable[str]) -> Finding:
    return Finding(Reason.NO_FUNCTION, {"function": name, "similar": did_you_mean(name, defined)})
