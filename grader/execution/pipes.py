"""Run a job over plain pipes, where there is no warden: Windows and macOS.

Nothing is confined here. Time is by the clock, so the allowance is longer.
"""

import contextlib
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from grader.execution.interpreter import child_command, child_environment
from grader.execution.records import (
    MB,
    WAIT_NOTICE,
    Job,
    Run,
    Stop,
    as_text,
    require_started,
    with_sent_back,
)
from grader.execution.windows_job import WindowsJob
from grader.model.errors import GraderError

# Starting the interpreter is not charged to the program, unless it takes this long.
_START_UP_SECONDS = 60
_SLOWNESS = 2
# For the program's own loading. A virus scanner holds up a binary that it has not seen.
_PYTHON_LOAD_SECONDS = 0.3
_BINARY_LOAD_SECONDS = 2
_INTERVAL = 0.02
_CLEAR_UP_SECONDS = 5
_INTERRUPTED = "Grading was interrupted."
# A compiled program cannot announce a read, so this much silence is taken for one.
_SILENCE_SECONDS = 0.5


class PipeSlot:
    """Stands in for a `Slot`."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.facts: Mapping[str, Any] = {"layers": [], "lacks": [], "tools_readable": True}
        self.hung_up = False
        # Held from a program's start until nothing of it is left.
        self.busy = threading.Lock()

    def run(self, job: Job) -> Run:
        program = self._start(job, interactive=False)
        try:
            program.listen()
        finally:
            run = program.finish()
        return run

    def converse(self, job: Job) -> "Pipes":
        return self._start(job, interactive=True)

    def hang_up(self) -> None:
        self.hung_up = True

    def close(self) -> None:
        """After Ctrl-C, the thread that runs the program must get to end it before we exit."""
        self.hang_up()
        if self.busy.acquire(timeout=_CLEAR_UP_SECONDS):
            self.busy.release()

    def _start(self, job: Job, interactive: bool) -> "Pipes":
        self.busy.acquire()
        try:
            if self.hung_up:
                raise GraderError(_INTERRUPTED)
            return Pipes(self, job, interactive)
        except BaseException:
            self.busy.release()
            raise


class Pipes:
    def __init__(self, slot: PipeSlot, job: Job, interactive: bool) -> None:
        self._slot, self._job, self._interactive = slot, job, interactive
        self._folder = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        self._work, self._replies = self._folder / "work", self._folder / "replies"
        self._work.mkdir()
        self._replies.touch()
        # The child writes its files in order, so the last one says that the program is starting.
        order = job._replace(files={**job.files, "../started": b""}).order()
        (self._folder / "job").write_bytes(order)
        self._child = subprocess.Popen(
            [*child_command("job"), str(self._folder / "job"), str(self._replies)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if interactive else subprocess.PIPE,
            cwd=self._work,
            env=child_environment(),
            start_new_session=True,
        )
        memory = 0 if job.maps_freely else job.limits.memory_mb * MB
        self._windows_job = WindowsJob(self._child.pid, memory)
        self._loading = _BINARY_LOAD_SECONDS if job.command else _PYTHON_LOAD_SECONDS
        self._has_started = False
        self._started = self._renewed = time.monotonic()
        self._renewals, self._reply_size = job.renewals, 0
        self._stop: Stop | None = None
        self._stdout, self._stderr = bytearray(), bytearray()
        self._position = 0
        self._chunks: queue.Queue[tuple[bytearray, bytes]] = queue.Queue(maxsize=16)
        self._finished = self._killed = False
        self._open_streams = 0
        for stream, output in (
            (self._child.stdout, self._stdout),
            (self._child.stderr, self._stderr),
        ):
            if stream:
                self._open_streams += 1
                threading.Thread(target=self._pump, args=(stream, output), daemon=True).start()
        if not interactive:
            self._write(job.stdin, close=True)

    def listen(self) -> tuple[str, bool]:
        start = searched = self._position
        heard = time.monotonic()
        waiting = False
        while (mark := self._stdout.find(WAIT_NOTICE, searched)) < 0:
            searched = max(start, len(self._stdout) - len(WAIT_NOTICE))
            if self._exceeded():
                break
            if self._take_chunk():
                heard = time.monotonic()
            elif self._child.poll() is not None:
                # A process that it left behind may hold the pipe open.
                self._kill()
                if not self._open_streams or time.monotonic() - heard > _BINARY_LOAD_SECONDS:
                    break
            elif waiting := self._seems_to_wait(heard):
                break
        end = len(self._stdout) if mark < 0 else mark
        self._position = end if mark < 0 else end + len(WAIT_NOTICE)
        return as_text(self._stdout[start:end], str(self._work)), waiting or mark >= 0

    def send(self, line: str | None) -> None:
        self._renewed = time.monotonic()
        self._write(b"" if line is None else line.encode() + b"\n", close=line is None)

    def finish(self) -> Run:
        self._finished = True
        self._kill()
        replies = b""
        # Nothing stops the program from deleting this file.
        with contextlib.suppress(OSError), self._replies.open("rb") as file:
            replies = file.read(self._job.most_sent_back)
        if self._child.stdin:
            with contextlib.suppress(OSError):
                self._child.stdin.close()
        laid_out = self._has_started or (self._folder / "started").exists()
        _remove(self._folder)
        self._slot.busy.release()
        require_started(replies)
        if not laid_out and self._child.returncode == 1 and (self._stderr or self._stdout):
            reason = as_text(self._stderr or self._stdout, str(self._work)).strip().split("\n")[-1]
            raise GraderError(f"A program's folder could not be set up: {reason}")
        run = Run(
            self._child.returncode,
            self._stop,
            as_text(self._stdout.replace(WAIT_NOTICE, b""), str(self._work)),
            as_text(self._stderr, str(self._work)),
            replies,
            time.monotonic() - self._started,
        )
        return with_sent_back(
            run, self._job, self._stdout, json.dumps(f"{self._work}{os.sep}")[1:-1]
        )

    def _seems_to_wait(self, heard: float) -> bool:
        if not (self._interactive and self._job.command and self._has_started):
            return False
        loaded = self._started + (0 if self._stdout else self._loading)
        return time.monotonic() - max(heard, loaded) > _SILENCE_SECONDS

    def _exceeded(self) -> bool:
        if self._slot.hung_up:
            raise GraderError(_INTERRUPTED)
        now, limits = time.monotonic(), self._job.limits
        if not self._has_started and (self._folder / "started").exists():
            self._has_started, self._started, self._renewed = True, now, now
        if not self._has_started and now - self._started > _START_UP_SECONDS:
            raise GraderError(f"Python did not start within {_START_UP_SECONDS} seconds.")
        allowed = self._loading + _SLOWNESS * limits.wall_seconds
        if self._renewals and (size := self._replies.stat().st_size) > self._reply_size:
            self._renewals, self._reply_size, self._renewed = self._renewals - 1, size, now
        if len(self._stdout) + len(self._stderr) > limits.output_kb * 1024:
            self._stop = "output"
        elif now > self._slot.deadline:
            self._stop = "deadline"
        elif self._has_started and now - self._renewed > allowed:
            self._stop = "cpu"
        return self._stop is not None

    def _take_chunk(self) -> bool:
        try:
            output, data = self._chunks.get(timeout=_INTERVAL if self._open_streams else 0.001)
        except queue.Empty:
            return False
        output += data
        self._open_streams -= not data
        return True

    def _pump(self, stream: IO[bytes], output: bytearray) -> None:
        with stream:
            data = b"start"
            while data and not self._finished:
                data = stream.read(1 << 16)
                while not self._finished:
                    with contextlib.suppress(queue.Full):
                        self._chunks.put((output, data), timeout=_INTERVAL)
                        break

    def _write(self, data: bytes, close: bool) -> None:
        """From a thread, because a program that does not read would block us."""

        def write(stream: IO[bytes]) -> None:
            unsent = memoryview(data)
            with contextlib.suppress(OSError, ValueError):
                while unsent:
                    unsent = unsent[stream.write(unsent) :]
                if close:
                    stream.close()

        threading.Thread(target=write, args=(self._child.stdin,), daemon=True).start()

    def _kill(self) -> None:
        if self._killed:
            return
        self._killed = True
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._windows_job.close()
        self._child.kill()
        self._child.wait()


def _remove(folder: Path) -> None:
    """Windows holds on to a folder for a moment after the last process in it has ended."""
    for _ in range(10):
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return
        time.sleep(_INTERVAL)
