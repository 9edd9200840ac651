"""A warm, clean interpreter that forks one confined child at a time and clears up after it.

It never reads a job, so no child finds an earlier one in its memory. When the grader's end of
the socket closes, for whatever reason, it kills the child and removes the scratch folder.
"""

import contextlib
import errno
import gc
import marshal
import os
import select
import signal
import socket
from typing import Any, NoReturn

from . import job, kernel, namespaces, proc, scratch, signals
from .confinement import Confinement

_MESSAGE_SIZE = 1 << 17
_DESCRIPTORS = 5  # stdin, stdout, stderr, replies, job
_SIGNALS_PYTHON_IGNORES = (signal.SIGPIPE, signal.SIGXFSZ)


def main(grader: socket.socket, system_call_filter: bytes) -> None:
    plan = marshal.loads(grader.recv(_MESSAGE_SIZE))
    plan["filter"] = system_call_filter
    folder = scratch.make(plan["temporary"])
    try:
        if "namespaces" in plan["without"]:
            _Warden(grader, plan, folder, os.getpid(), isolated=False).serve()
        else:
            _serve_in_namespaces(grader, plan, folder)
    finally:
        scratch.empty(folder)
        os.rmdir(folder)


def _serve_in_namespaces(grader: socket.socket, plan: dict[str, Any], folder: str) -> None:
    """A failure here cannot be undone, so the grader starts another warden without them."""
    try:
        namespaces.unshare()
        first_process = os.fork()
    except OSError as error:
        # Running short for a moment is no reason to go on with less protection.
        if error.errno in (errno.ENOMEM, errno.EAGAIN):
            raise
        return
    if first_process:
        os.waitpid(first_process, 0)
        with contextlib.suppress(OSError):
            namespaces.release(folder)
        return
    try:
        kernel.die_with_parent()
        pid_outside = int(os.readlink("/proc/self"))
        namespaces.change_root(folder, plan["readable"])
        _Warden(grader, plan, namespaces.SCRATCH, pid_outside, isolated=True).serve()
    finally:
        os._exit(0)


class _Warden:
    def __init__(
        self, grader: socket.socket, plan: dict[str, Any], folder: str, pid: int, isolated: bool
    ) -> None:
        self._grader = grader
        self._folder = folder
        self._work = f"{folder}/work"
        self._pid = pid
        self._confinement = Confinement(plan, folder, pid, isolated)
        self._child_ended, wakeup = os.pipe2(os.O_NONBLOCK)
        signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.environ.update(HOME=self._work, TMPDIR=self._work)
        # Otherwise a child's first collection touches, and so copies, every page.
        gc.freeze()

    def serve(self) -> None:
        confinement = self._confinement
        with contextlib.suppress(ConnectionError):
            self._say(
                pid=self._pid,
                work=self._work,
                layers=confinement.layers,
                lacks=confinement.lacks,
                tools_readable=confinement.tools_readable,
            )
            while True:
                message, descriptors, _, _ = socket.recv_fds(self._grader, 64, _DESCRIPTORS)
                if not message:
                    return
                # A request to stop carries none, and may arrive after the child has ended.
                if descriptors:
                    self._run(int(message), descriptors)

    def _run(self, disk_bytes: int, descriptors: list[int]) -> None:
        user = self._confinement.user
        if self._confinement.isolated:
            namespaces.resize_disk(disk_bytes)
        os.mkdir(self._work, 0o700)
        if user is not None:
            os.chown(self._work, user, user)
            for stream in descriptors[:3]:
                os.fchown(stream, user, user)
        child = os.fork()
        if child == 0:
            self._become_job(descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        try:
            ending = self._wait(child)
        finally:
            self._kill_all(child)
        self._say(**ending)
        scratch.empty(self._folder)

    def _wait(self, child: int) -> dict[str, float]:
        while True:
            ended, status, usage = os.wait4(child, os.WNOHANG)
            if ended:
                return {
                    "status": os.waitstatus_to_exitcode(status),
                    "seconds": usage.ru_utime + usage.ru_stime,
                    "peak_kb": usage.ru_maxrss,
                }
            grader = self._grader.fileno()
            if grader in select.select([grader, self._child_ended], [], [])[0]:
                return {"status": -signal.SIGKILL.value, "seconds": 0, "peak_kb": 0}
            os.read(self._child_ended, 4096)

    def _kill_all(self, child: int) -> None:
        """Orphans come to us, so this ends only when nothing is left, detached or not."""
        # Where orphans are not adopted, the child's group is all that can be found of them.
        with contextlib.suppress(OSError):
            os.killpg(child, signal.SIGKILL)
        with contextlib.suppress(ChildProcessError):
            while True:
                os.waitpid(-1, os.WNOHANG)
                first = self._confinement.isolated and os.getpid() == 1
                for target in [-1] if first else [-child, *proc.children("self")]:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(target, signal.SIGKILL)
                os.waitpid(-1, 0)

    def _become_job(self, descriptors: list[int]) -> NoReturn:
        try:
            try:
                order = self._confine(descriptors)
            except Exception as error:
                self._say(error=f"{type(error).__name__}: {error}")
                raise
            self._grader.detach()
            for number, descriptor in enumerate(descriptors[:4]):
                os.dup2(descriptor, number)
            os.closerange(4, 4096)
            if order["command"]:
                for ignored in _SIGNALS_PYTHON_IGNORES:
                    signals.handle(ignored, signals.DEFAULT)
            job.perform(order, replies=3)
        finally:
            os._exit(1)

    def _confine(self, descriptors: list[int]) -> dict[str, Any]:
        signal.set_wakeup_fd(-1)
        signals.handle(signal.SIGCHLD, signals.DEFAULT)
        os.setsid()
        os.chdir(self._work)
        source = descriptors[4]
        order: dict[str, Any] = marshal.loads(os.pread(source, os.fstat(source).st_size, 0))
        self._confinement.give_up_privileges()
        job.lay_out(order)
        self._confinement.enter(order["limits"])
        return order

    def _say(self, **facts: object) -> None:
        self._grader.send(marshal.dumps(facts))
