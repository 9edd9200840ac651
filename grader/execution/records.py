"""What to run, and what came of it."""

import marshal
import os
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple, Protocol

from grader.execution.inside.writing import WATCHED_FILES
from grader.model.assignment import Limits
from grader.model.errors import GraderError

MB = 1 << 20
Stop = Literal["cpu", "wall", "memory", "processes", "file", "disk", "output", "deadline"]

# For the compiler and mypy. The memory leaves room for the grader in Gradescope's 768 MB.
TOOL_LIMITS = Limits(cpu_seconds=15, wall_seconds=20, memory_mb=550, file_mb=128, disk_mb=256)
# A Python child prints this when it is about to read. It is an escape that terminals ignore.
WAIT_NOTICE = b"\x1b_waiting " + os.urandom(8).hex().encode() + b"\x1b\\"
# The reply of a job whose command the machine would not start. No command gets to see it.
_REFUSAL_PREFIX = os.urandom(16)


# In a call's output, this comes before what each call prints.
NEXT_CALL = "\x1b_next call\x1b\\"


class Job(NamedTuple):
    """A command, or a task for `inside.python_tasks`, to run in a folder that holds `files`."""

    files: Mapping[str, bytes]
    command: Sequence[str] = ()
    task: Mapping[str, object] = MappingProxyType({})
    stdin: bytes = b""
    limits: Limits = TOOL_LIMITS
    environment: Mapping[str, str] = MappingProxyType({})
    # Files whose path starts with this come back if the job succeeds. "./" is all of them.
    collect: str = ""
    # Sanitizers and virtual machines map far more memory than they use.
    maps_freely: bool = False
    # How many times new replies restart the clocks, for jobs that make many calls.
    renewals: int = 0
    reply_bytes: int = 2 * MB
    # These files come back however it ends. "*" stands for all that it made or changed.
    watched: Sequence[str] = ()

    @property
    def most_sent_back(self) -> int:
        return self.reply_bytes + (self.limits.file_mb * MB if self.watched else 0)

    def order(self) -> bytes:
        """The job as the child reads it."""
        limits = self.limits
        return marshal.dumps(
            {
                "files": dict(self.files),
                "command": list(self.command),
                "task": dict(self.task),
                "environment": dict(self.environment),
                "collect": self.collect,
                "watched": list(self.watched),
                "refusal_prefix": _REFUSAL_PREFIX if self.command else b"",
                "limits": {
                    "memory": 0 if self.maps_freely else limits.memory_mb * MB,
                    "file": max(limits.file_mb * MB, self.reply_bytes if self.renewals else 0),
                    "processes": limits.processes,
                    "cpu": int(limits.cpu_seconds * (1 + self.renewals)),
                },
            }
        )

    @property
    def disk_bytes(self) -> int:
        """The files that we put there do not count against the program."""
        return self.limits.disk_mb * MB + sum(len(data) + 4096 for data in self.files.values())


class Run(NamedTuple):
    """`status` is the exit status, or minus the number of the signal that ended it."""

    status: int
    stop: Stop | None
    stdout: str
    stderr: str
    replies: bytes
    seconds: float
    exact_stdout: bytes = b""
    # The watched files that it left.
    left: Mapping[str, bytes] = MappingProxyType({})

    @property
    def succeeded(self) -> bool:
        return self.status == 0 and self.stop is None

    def collected(self) -> dict[str, bytes]:
        """The files that `Job.collect` asked for."""
        return _files_in(self.replies)


def _files_in(data: bytes) -> dict[str, bytes]:
    files, start = {}, 0
    while (end := data.find(b"\n", start)) > 0:
        size, _, name = data[start:end].partition(b" ")
        if not size.isdigit() or len(size) > 9:
            break
        start = end + 1 + int(size)
        if not {b"", b".."} & set(name.split(b"/")) and b"\0" not in name:
            files[os.fsdecode(name)] = data[end + 1 : start]
    return files


def with_sent_back(run: Run, job: Job, stdout: bytes | bytearray, folder: str) -> Run:
    """`run.replies` is all that the job sent back. `folder` is as JSON would write it."""
    require_started(run.replies)
    replies, _, left = (
        run.replies.partition(WATCHED_FILES) if job.watched else (run.replies, 0, b"")
    )
    replies = replies if job.collect else replies.replace(os.fsencode(folder), b"")
    # On Windows a C program's own library writes CR LF for LF.
    exact = stdout.replace(b"\r\n", b"\n") if os.name == "nt" and job.command else stdout
    return run._replace(replies=replies, exact_stdout=bytes(exact), left=_files_in(left))


class Conversation(Protocol):
    """A running program that is given one line at a time."""

    def listen(self) -> tuple[str, bool]:
        """What it prints until it waits for input or ends, and whether it is waiting."""

    def send(self, line: str | None) -> None:
        """None ends its input."""

    def finish(self) -> Run:
        """Stop it if it is still running."""


def require_started(replies: bytes) -> None:
    if replies.startswith(_REFUSAL_PREFIX):
        reason = replies.removeprefix(_REFUSAL_PREFIX).decode(errors="replace")
        raise GraderError(
            f"This machine would not start {reason}. If it forbids programs in its temporary "
            "folder, set TMPDIR (on Windows, TEMP) to another."
        )


def as_text(output: bytes | bytearray, folder: str) -> str:
    """Output without what differs from one machine or run to the next."""
    text = output.decode("utf-8", "replace").replace("\r\n", "\n")
    return text.replace(folder + os.sep, "").replace(folder, ".")
