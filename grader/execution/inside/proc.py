"""What /proc says of a process. One that has gone gives empty answers, not errors."""

import os

_LISTS_CHILDREN = os.path.exists("/proc/thread-self/children")


def children(pid: int | str) -> list[int]:
    """The direct children of a process, from all of its threads."""
    if not _LISTS_CHILDREN:
        parent = os.getpid() if pid == "self" else int(pid)
        others = filter(str.isdigit, os.listdir("/proc"))
        return [int(other) for other in others if stat_fields(other)[1:2] == [b"%d" % parent]]
    return [
        int(child)
        for thread in threads(pid)
        for child in read(f"{pid}/task/{thread}/children").split()
    ]


def threads(pid: int | str) -> list[str]:
    try:
        return os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []


def stat_fields(pid: int | str) -> list[bytes]:
    """The fields of /proc/PID/stat from the state on, or none if the process is gone."""
    return read(f"{pid}/stat").rpartition(b")")[2].split()


def read(name: str) -> bytes:
    try:
        with open(f"/proc/{name}", "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""
