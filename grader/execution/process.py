"""One job under a warden, from its start until nothing of it is left."""

import contextlib
import marshal
import os
import select
import socket
import time
from collections.abc import Mapping, Sequence
from typing import Any

from grader.execution.inside.writing import write_all
from grader.execution.records import Job, Run, Stop, as_text, with_sent_back
from grader.execution.watch import Watch
from grader.model.errors import GraderError

CHUNK = 1 << 16


class WardenGoneError(GraderError):
    def __init__(self) -> None:
        super().__init__("The process that confines programs ended unexpectedly.")


def receive(line: socket.socket) -> dict[str, Any]:
    """The warden's next message."""
    try:
        facts: dict[str, Any] = marshal.loads(line.recv(CHUNK))
    except (OSError, EOFError):
        raise WardenGoneError from None
    if "error" in facts:
        raise GraderError(f"A program could not be confined: {facts['error']}")
    return facts


def _nameless_file() -> int:
    # The builds of Python from conda-forge and uv lack the call, and so do some kernels.
    with contextlib.suppress(AttributeError, OSError):
        return os.memfd_create("grader")
    import tempfile

    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


class Process:
    def __init__(
        self,
        line: socket.socket,
        facts: Mapping[str, Any],
        deadline: float,
        job: Job,
        streams: Sequence[int],
    ) -> None:
        """Takes over the descriptors in `streams`."""
        self.job, self._line, self._deadline = job, line, deadline
        self._stop: Stop | None = None
        self._stopping = False
        self._ending: dict[str, Any] = {}
        self._printed = 0
        self._replies, order = _nameless_file(), _nameless_file()
        try:
            write_all(order, job.order())
            socket.send_fds(line, [b"%d" % job.disk_bytes], [*streams, self._replies, order])
        finally:
            for descriptor in {*streams, order}:
                os.close(descriptor)
        self.warden: int = facts["pid"]
        self.folder: str = facts["work"]
        measured = None if "namespaces" in facts["layers"] else self.folder
        self.watch = Watch(job, self.warden, self._replies, measured)
        self.poller = select.poll()
        self.poller.register(line, select.POLLIN)

    @property
    def ended(self) -> bool:
        return bool(self._ending)

    def wait(self, seconds: float) -> list[int]:
        """The descriptors that are ready. Meanwhile, enforce the limits and notice the end."""
        milliseconds = min(seconds, self.watch.pause) * 1000
        ready = [descriptor for descriptor, _ in self.poller.poll(milliseconds)]
        if self._line.fileno() in ready:
            ready.remove(self._line.fileno())
            self._ending = receive(self._line)
        elif not self._stopping:
            late = time.monotonic() > self._deadline
            if reason := "deadline" if late else self.watch.check():
                self.stop(reason)
        return ready

    def allow(self, output: bytes) -> bytes:
        """The part of `output` that is within the limit."""
        room = max(0, self.job.limits.output_kb * 1024 - self._printed)
        self._printed += len(output)
        if len(output) > room:
            self.stop("output")
        return output[:room]

    def stop(self, reason: Stop | None) -> None:
        if not self._stopping:
            self._stop, self._stopping = reason, True
            if not self.ended:
                self._line.send(b"stop")

    def result(self, stdout: bytes | bytearray, stderr: bytes | bytearray) -> Run:
        size = min(os.fstat(self._replies).st_size, self.job.most_sent_back)
        # The watcher can miss a peak that comes between two looks.
        too_large = self._ending["peak_kb"] > self.job.limits.memory_mb * 1024
        run = Run(
            self._ending["status"],
            self._stop or ("memory" if too_large else None),
            as_text(stdout, self.folder),
            as_text(stderr, self.folder),
            os.pread(self._replies, size, 0),
            self._ending["seconds"],
        )
        return with_sent_back(run, self.job, stdout, f"{self.folder}/")

    def close(self) -> None:
        try:
            if not self.ended:
                self.stop(None)
                self._ending = receive(self._line)
        finally:
            os.close(self._replies)
