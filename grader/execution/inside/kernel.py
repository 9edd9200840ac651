"""Linux calls that `os` lacks in Python 3.10."""

import ctypes
import os
import signal

_libc = ctypes.CDLL(None, use_errno=True)

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_HEADER = (ctypes.c_uint32 * 2)(0x20080522, 0)
# Looked up once here, and not again in every child.
_FUNCTIONS = {
    name: getattr(_libc, name)
    for name in "capset mount personality prctl syscall umount2 unshare".split()
}


def call(name: str, *arguments: object) -> int:
    """Call a libc function that returns -1 and sets errno."""
    words = [ctypes.c_ulong(word) if isinstance(word, int) else word for word in arguments]
    result: int = _FUNCTIONS[name](*words)
    if result == -1:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}: {os.strerror(code)}")
    return result


def prctl(option: int, first: object, second: object = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def offers(name: str, *arguments: object) -> bool:
    """Make a call that some kernels and containers refuse, and say whether it worked."""
    try:
        call(name, *arguments)
    except OSError:
        return False
    return True


def die_with_parent() -> None:
    """Only a second line of defence: a warden also ends its child when the grader hangs up."""
    offers("prctl", PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def drop_capabilities() -> None:
    call("capset", _CAPABILITY_HEADER, bytes(24))
