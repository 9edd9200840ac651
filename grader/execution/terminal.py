"""Talk to a confined program on a real terminal, and know when it waits for input."""

import contextlib
import fcntl
import os
import select
import struct
import termios
from collections.abc import Callable

from grader.execution.inside import proc
from grader.execution.process import CHUNK, Process
from grader.execution.records import WAIT_NOTICE, Run, as_text
from grader.execution.watch import INTERVAL, measure

_END_OF_INPUT = b"\x04"
_FIRST_LOOK = 0.001
# A program that polls its input, as event loops do, shows only as asleep in the poll.
_POLLING_SECONDS = 0.25


class Terminal:
    def __init__(self, start: Callable[[tuple[int, int, int]], Process]) -> None:
        master, slave = os.openpty()
        settings = termios.tcgetattr(slave)
        settings[1] &= ~termios.OPOST
        settings[3] &= ~termios.ECHO
        termios.tcsetattr(slave, termios.TCSANOW, settings)
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        os.set_blocking(master, False)
        self._probe = os.open(os.ttyname(slave), os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
        self._master = master
        self._process = start((slave, slave, slave))
        self._process.poller.register(master, select.POLLIN)
        self._unread = bytearray()
        self._heard = bytearray()

    def listen(self) -> tuple[str, bool]:
        process = self._process
        # Python announces its reads, so for Python the kernel is only asked as a last resort.
        pause = _FIRST_LOOK if process.job.command else INTERVAL
        waiting = WAIT_NOTICE in self._unread
        while not waiting and not process.ended:
            if process.wait(pause):
                waiting = self._read()
            elif not process.ended:
                waiting = self._blocked_on_input()
                pause = min(pause * 1.5, INTERVAL)
                if waiting:
                    self._drain()
        if process.ended:
            self._drain()
        output, _, self._unread = self._unread.partition(WAIT_NOTICE)
        self._heard += output
        return as_text(output, process.folder), waiting and not process.ended

    def send(self, line: str | None) -> None:
        self._process.watch.wake()
        with contextlib.suppress(OSError):
            os.write(self._master, _END_OF_INPUT if line is None else line.encode() + b"\n")

    def finish(self) -> Run:
        try:
            self._process.stop(None)
            while not self._process.ended:
                if self._process.wait(INTERVAL):
                    self._read()
            return self._process.result(self._heard, b"")
        finally:
            os.close(self._master)
            os.close(self._probe)
            self._process.close()

    def _read(self) -> bool:
        """Whether the program has announced a read."""
        start = max(0, len(self._unread) - len(WAIT_NOTICE))
        with contextlib.suppress(OSError):
            self._unread += self._process.allow(os.read(self._master, CHUNK))
        return self._unread.find(WAIT_NOTICE, start) >= 0

    def _drain(self) -> None:
        size = -1
        while size < len(self._unread):
            size = len(self._unread)
            self._read()

    def _blocked_on_input(self) -> bool:
        """A blocked reader holds the terminal's read lock, so an empty read of ours is refused.

        That needs no right to trace the program. The two tests before it rule out a reader that
        has yet to take, or to return with, the line that we sent last.
        """
        unread_input = select.poll()
        unread_input.register(self._probe, select.POLLIN)
        if unread_input.poll(0) or not measure(self._process.warden).asleep:
            return False
        try:
            os.read(self._probe, 0)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return self._process.watch.quiet_seconds > _POLLING_SECONDS and self._is_polling()

    def _is_polling(self) -> bool:
        waits = [proc.read(f"{pid}/wchan") for pid in proc.children(self._process.warden)]
        return bool(self._process.job.command) and any(b"poll" in wait for wait in waits)
