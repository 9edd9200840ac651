"""Fork a warden for each socket that the grader sends. It sees no plan, job or program itself."""

import contextlib
import importlib
import marshal
import os
import socket
import sys

from . import confinement, warden


def main() -> None:
    # In a session of its own, Ctrl-C does not reach a warden before it has cleared up.
    os.setsid()
    os.closerange(3, 65536)
    os.chdir("/")
    os.umask(0o022)
    with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "w") as file:
        file.write("500")
    grader = socket.socket(fileno=0)
    system_call_filter = confinement.working_filter()
    with contextlib.suppress(ConnectionError):
        while (order := socket.recv_fds(grader, 1 << 16, 1))[1]:
            message, (line,), _, _ = order
            is_new = os.fork() == 0
            if is_new:
                os.dup2(line, 0)
            os.close(line)
            if is_new and message == b"warden":
                _become_warden(grader, system_call_filter)
            elif is_new:
                # It goes on as a launcher, whose wardens all start with a tool loaded.
                _load(*marshal.loads(message))
            _reap(os.WNOHANG)
    _reap(0)
    os._exit(0)


def _load(path: list[str], modules: list[str]) -> None:
    sys.path += path
    # The job that needs a broken one meets the error anew.
    with contextlib.suppress(Exception):
        for name in modules:
            importlib.import_module(name)


def _become_warden(grader: socket.socket, system_call_filter: bytes) -> None:
    try:
        warden.main(grader, system_call_filter)
    except ConnectionError:
        pass
    except Exception as error:
        grader.send(marshal.dumps({"error": f"{type(error).__name__}: {error}"}))
    finally:
        os._exit(0)


def _reap(options: int) -> None:
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass
