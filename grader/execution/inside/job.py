"""Carry out one job in the current process, which ends with it."""

import contextlib
import errno
import functools
import marshal
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from . import python_tasks
from .writing import WATCHED_FILES, write_all

_NOT_STARTED = 127


def lay_out(order: dict[str, Any]) -> None:
    """Fill the working folder and the environment."""
    for name, content in order["files"].items():
        if "/" in name:
            os.makedirs(os.path.dirname(name), exist_ok=True)
        flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)
        file = os.open(name, flags, 0o755)
        write_all(file, content)
        os.close(file)
    for name, value in order["environment"].items():
        os.environ[name] = value


def perform(order: dict[str, Any], replies: int) -> NoReturn:
    command = order["command"]
    status = 1
    try:
        if order["watched"] and hasattr(os, "fork") and (child := os.fork()):
            _watch(child, order, replies)
        if not command:
            status = python_tasks.perform(order["task"], replies)
        elif order["collect"] or os.name == "nt":
            status = _run_and_wait(command)
        else:
            os.execvp(command[0], command)
        if order["collect"] and status == 0:
            _send_files(replies, lambda path, _: f"./{path}".startswith(order["collect"]))
        if order["watched"] and not hasattr(os, "fork"):
            _send_watched(order, replies)
    except OSError as error:
        reason = f"{command[0] if command else 'python'}: {error.strerror}".encode()
        os.write(2, reason + b"\n")
        if command and not _is_a_bad_build(command[0], error):
            os.write(replies, order["refusal_prefix"] + reason)
        status = _NOT_STARTED
    except Exception as error:
        os.write(2, f"{type(error).__name__}: {error}\n".encode())
    finally:
        os._exit(status)


def main() -> NoReturn:
    """The entry point where there is no warden: the job and the replies are files."""
    with open(sys.argv[1], "rb") as file:
        order = marshal.load(file)
    lay_out(order)
    os.environ.update(HOME=os.getcwd(), TMPDIR=os.getcwd(), GRADER_REPLIES=sys.argv[2])
    if sys.platform != "win32":
        import resource

        limits = order["limits"]
        for limit, value in ((resource.RLIMIT_FSIZE, "file"), (resource.RLIMIT_DATA, "memory")):
            # macOS refuses some of these.
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(limit, (limits[value] or -1, limits[value] or -1))
    perform(order, os.open(sys.argv[2], os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)))


def _is_a_bad_build(program: str, error: OSError) -> bool:
    """As against a machine that will not start a good one."""
    unusable = error.errno in (errno.ENOENT, errno.ENOEXEC) or not os.path.isfile(program)
    return unusable and not os.path.isabs(program)


def _run_and_wait(command: list[str]) -> int:
    if sys.platform == "win32":
        import subprocess

        status = subprocess.call(command)
        # A crash is an unsigned 32-bit code, and `os._exit` takes a signed one.
        return status - (1 << 32) if status >= 1 << 31 else status
    child = os.posix_spawnp(command[0], command, os.environ)
    return abs(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def _watch(child: int, order: dict[str, Any], replies: int) -> NoReturn:
    """Send back what the child leaves, and then end as it did."""
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with contextlib.suppress(OSError):
        _send_watched(order, replies)
    if status < 0:
        with contextlib.suppress(OSError):
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status & 0xFF)


def _send_watched(order: dict[str, Any], replies: int) -> None:
    def is_wanted(path: str, read: Callable[[], bytes]) -> bool:
        return path in order["watched"] or (
            "*" in order["watched"] and read() != order["files"].get(path)
        )

    write_all(replies, WATCHED_FILES)
    _send_files(replies, is_wanted)


def _send_files(replies: int, is_wanted: Callable[[str, Callable[[], bytes]], bool]) -> None:
    """Each as a line "SIZE NAME" and its bytes."""
    for parent, _, names in os.walk("."):
        for path in (os.path.join(parent, name).replace(os.sep, "/")[2:] for name in names):
            read = functools.partial(_read, path)
            if os.path.isfile(path) and is_wanted(path, read):
                content = read()
                write_all(replies, b"%d %s\n" % (len(content), os.fsencode(path)))
                write_all(replies, content)


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()
