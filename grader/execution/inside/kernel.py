"""Linux calls that `os` lacks in Python 3.10."""

import ctypes
import os

_libc = ctypes.CDLL(None, use_errno=True)

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_VERSION_3 = 0x20080522


def call(name: str, *arguments: object) -> int:
    """Call a libc function that returns -1 and sets errno."""
    words = [ctypes.c_ulong(word) if isinstance(word, int) else word for word in arguments]
    result: int = getattr(_libc, name)(*words)
    if result == -1:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}: {os.strerror(code)}")
    return result


def prctl(option: int, first: object, second: object = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def drop_capabilities() -> None:
    call("capset", (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), bytes(24))


def children(pid: int | str) -> list[int]:
    """The direct children of a process, from all of its threads."""
    if not _LISTS_CHILDREN:
        parent = os.getpid() if pid == "self" else int(pid)
        others = filter(str.isdigit, os.listdir("/proc"))
        return [int(other) for other in others if stat_fields(other)[1:2] == [b"%d" % parent]]
    return [
        int(child)
        for thread in threads(pid)
        for child in read_proc(f"{pid}/task/{thread}/children").split()
    ]


def threads(pid: int | str) -> list[str]:
    try:
        return os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []


def stat_fields(pid: int | str) -> list[bytes]:
    """The fields of /proc/PID/stat from the state on, or none if the process is gone."""
    return read_proc(f"{pid}/stat").rpartition(b")")[2].split()


def read_proc(name: str) -> bytes:
    try:
        with open(f"/proc/{name}", "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


_LISTS_CHILDREN = os.path.exists("/proc/thread-self/children")
