"""The grader's line to the one process that forks every warden."""

import atexit
import contextlib
import functools
import marshal
import os
import signal
import socket

from grader.execution.interpreter import Tool, child_command, child_environment
from grader.execution.switches import has_warden
from grader.model.errors import GraderError


def start_early() -> None:
    """Let it get ready on another core while the grader is still loading."""
    if has_warden():
        _line()


def new_warden(plan: bytes, tool: Tool | None) -> socket.socket:
    ours = _fork(_line_with(tool), b"warden")
    ours.send(plan)
    return ours


def _fork(launcher: socket.socket, order: bytes) -> socket.socket:
    ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    with theirs:
        try:
            socket.send_fds(launcher, [order], [theirs.fileno()])
        except ConnectionError:
            ours.close()
            _line.cache_clear()
            _line_with.cache_clear()
            raise GraderError("The process that starts programs ended unexpectedly.") from None
    return ours


@functools.cache
def _line_with(tool: Tool | None) -> socket.socket:
    """A tool is loaded once, however many programs it is to check."""
    if tool is None:
        return _line()
    ours = _fork(_line(), marshal.dumps(tuple(map(list, tool))))
    atexit.register(_dismiss, ours, None, os.getpid())
    return ours


@functools.cache
def _line() -> socket.socket:
    ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    command = child_command("launcher")
    streams = [
        (os.POSIX_SPAWN_DUP2, theirs.fileno(), 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
    ]
    with theirs:
        pid = os.posix_spawn(
            command[0],
            command,
            child_environment(),
            file_actions=streams,
            setsigmask=(),
            setsigdef=(signal.SIGCHLD,),
        )
    atexit.register(_dismiss, ours, pid, os.getpid())
    return ours


def _dismiss(line: socket.socket, pid: int | None, owner: int) -> None:
    if os.getpid() == owner:
        with line, contextlib.suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)
            if pid:
                os.waitpid(pid, 0)
