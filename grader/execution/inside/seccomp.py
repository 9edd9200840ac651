"""System calls that confined programs may not make, compiled by libseccomp."""

import ctypes
import errno
import os
import struct

from . import kernel

_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_NOT_EQUAL, _MASKED_EQUAL = 1, 7
_INT = 0xFFFFFFFF
_FILTER_MODE = 2
_OPTIMIZE, _BINARY_TREE = 8, 2

_REFUSED = (
    # The network, and the ring that would make calls behind the filter's back.
    "socket connect bind io_uring_setup",
    # Other processes.
    "ptrace process_vm_readv process_vm_writev pidfd_getfd pidfd_send_signal",
    "setpriority sched_setscheduler sched_setattr ioprio_set",
    # Stores that outlive a process or escape its memory limit.
    "shmget shmat msgget msgsnd semget mq_open add_key keyctl request_key memfd_create",
    # Changes that Landlock does not see.
    "truncate chown lchown fchown fchownat setxattr lsetxattr fsetxattr",
    "removexattr lremovexattr fremovexattr",
    # Kernel surface that no exercise needs.
    "unshare setns mount chroot bpf perf_event_open userfaultfd open_by_handle_at",
)
# Linkers and `shutil.copy` fail if these do, so they succeed and do nothing.
_IGNORED = "chmod fchmod fchmodat utime utimes utimensat futimesat"
# Too new for the libseccomp of Ubuntu 22.04; the numbers are the same everywhere.
_CLONE3, _MEMFD_SECRET, _FCHMODAT2, _SETXATTRAT, _REMOVEXATTRAT = 435, 447, 452, 463, 466
_CLONE_NEWUSER, _F_SETOWN, _F_SETOWN_EX, _TIOCSTI = 0x10000000, 8, 15, 0x5412
_FIOSETOWN, _SIOCSPGRP = 0x8901, 0x8902

# A call, its errno, and optionally (argument, comparison, value, second value).
_Rule = tuple[str | int, int, tuple[int, int, int, int] | None]


def general_filter() -> bytes:
    """Raises OSError where libseccomp is missing."""
    refused: list[str | int] = [
        *" ".join(_REFUSED).split(),
        _MEMFD_SECRET,
        _SETXATTRAT,
        _REMOVEXATTRAT,
    ]
    commands = {"fcntl": (_F_SETOWN, _F_SETOWN_EX), "ioctl": (_TIOCSTI, _FIOSETOWN, _SIOCSPGRP)}
    rules: list[_Rule] = [(name, errno.EPERM, None) for name in refused]
    rules += [(_FCHMODAT2, 0, None), *((name, 0, None) for name in _IGNORED.split())]
    rules += [
        (name, errno.EPERM, (1, _MASKED_EQUAL, _INT, command))
        for name, numbers in commands.items()
        for command in numbers
    ]
    rules += [
        # A filter cannot read clone3's flags; libc falls back to clone.
        (_CLONE3, errno.ENOSYS, None),
        ("clone", errno.EPERM, (0, _MASKED_EQUAL, _CLONE_NEWUSER, _CLONE_NEWUSER)),
        ("prlimit64", errno.EPERM, (0, _NOT_EQUAL, 0, 0)),
        ("sched_setaffinity", errno.EPERM, (0, _NOT_EQUAL, 0, 0)),
        # A datagram pair can send to any named socket.
        ("socketpair", errno.EPERM, (1, _MASKED_EQUAL, 0b110, 0b010)),
    ]
    return _compile(rules)


def own_signals_filter() -> bytes:
    """For machines where nothing else keeps this process from signalling the grader."""
    calls = ["kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"]
    return _compile([(name, errno.EPERM, (0, _NOT_EQUAL, os.getpid(), 0)) for name in calls])


def load(program: bytes) -> None:
    address = ctypes.cast(program, ctypes.c_void_p).value  # type: ignore[arg-type]
    header = struct.pack("HP", len(program) // 8, address)
    kernel.prctl(kernel.PR_SET_SECCOMP, _FILTER_MODE, header)


def _compile(rules: list[_Rule]) -> bytes:
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_ALLOW))
    # The kernel tries the filter on every call as it loads it, which a tree makes twice as quick.
    library.seccomp_attr_set(context, _OPTIMIZE, _BINARY_TREE)
    for call, code, condition in rules:
        named = isinstance(call, str)
        number = library.seccomp_syscall_resolve_name(str(call).encode()) if named else call
        test = struct.pack("IIQQ", *condition) if condition else None
        if library.seccomp_rule_add_array(context, _FAIL_WITH | code, number, bool(test), test):
            raise OSError(f"libseccomp refused the rule for {call}")
    source, sink = os.pipe()
    failed = library.seccomp_export_bpf(context, sink)
    os.close(sink)
    with open(source, "rb") as file:
        if failed:
            raise OSError("libseccomp could not compile the filter")
        return file.read()
