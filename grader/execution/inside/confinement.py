"""Find out which layers this machine offers, and put a forked child inside all of them."""

import os
import resource
from collections.abc import Callable
from typing import Any

from . import kernel, landlock, proc, seccomp

_STACK = 8 << 20
_NO_ADDRESS_RANDOMISATION = 0x0040000
# The watcher stops a program at its limit, with a message. The kernel's limit is behind that.
_SPARE_CPU_SECONDS = 10
_SPARE_PROCESSES = 16
_SPARE_SHARED_PROCESSES = 512


class Confinement:
    def __init__(self, plan: dict[str, Any], scratch: str, pid: int, isolated: bool) -> None:
        self.isolated = isolated
        without = plan["without"]
        # With a fixed layout, reading uninitialised memory gives the same result every time.
        self._fixed_layout = kernel.offers("personality", _NO_ADDRESS_RANDOMISATION)
        # The first process of a namespace adopts orphans without asking.
        adopts = kernel.offers("prctl", kernel.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._adopts_orphans = adopts or isolated
        self.user = None if "user" in without else _spare_user(pid, plan["essential"])
        self.landlock_version = 0 if "landlock" in without else landlock.version()
        if self.landlock_version < landlock.RENAME_VERSION and isolated:
            # It would add nothing to the namespaces, and would refuse a correct program's rename.
            self.landlock_version = 0
        try:
            if self.landlock_version:
                self._rules = landlock.ruleset(plan["readable"], plan["listable"], scratch)
        except OSError:
            self.landlock_version = 0
        self._filter: bytes = b"" if "seccomp" in without else plan["filter"]
        self.tools_readable = self.user is None or isolated or _can_read(self.user, plan["tools"])

    @property
    def layers(self) -> list[str]:
        present = {
            "namespaces": self.isolated,
            "user": self.user is not None,
            "landlock": self.landlock_version,
            "seccomp": self._filter,
        }
        return [name for name, found in present.items() if found]

    @property
    def lacks(self) -> list[str]:
        """The smaller features of a kernel that this one does not have."""
        present = {
            "fixed layout": self._fixed_layout,
            "adoption": self._adopts_orphans,
            "rename": not 0 < self.landlock_version < landlock.RENAME_VERSION,
        }
        return [name for name, found in present.items() if not found]

    def give_up_privileges(self) -> None:
        if self.user is not None:
            _become(self.user)
            # Changing user makes /proc/self, and so /dev/stdin, belong to root.
            kernel.offers("prctl", kernel.PR_SET_DUMPABLE, 1, 0, 0, 0)
        kernel.drop_capabilities()
        kernel.die_with_parent()
        kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)

    def enter(self, limits: dict[str, int]) -> None:
        if self.landlock_version:
            landlock.restrict(self._rules)
        if self._filter:
            scoped = self.landlock_version >= landlock.SIGNAL_VERSION
            if not (self.isolated or self.user is not None or scoped):
                seccomp.load(seccomp.own_signals_filter())
            seccomp.load(self._filter)
        _lower(resource.RLIMIT_CORE, 0)
        _lower(resource.RLIMIT_NOFILE, 256)
        _lower(resource.RLIMIT_STACK, _STACK)
        _lower(resource.RLIMIT_CPU, limits["cpu"] + _SPARE_CPU_SECONDS)
        _lower(resource.RLIMIT_FSIZE, limits["file"])
        _lower(resource.RLIMIT_NPROC, limits["processes"] + self._other_processes())
        if limits["memory"]:
            # This counts memory that is only reserved, such as each thread's stack.
            _lower(resource.RLIMIT_DATA, 2 * limits["memory"] + limits["processes"] * _STACK)

    def _other_processes(self) -> int:
        """RLIMIT_NPROC counts all of a user's threads, so a shared user needs room for them."""
        if self.user is not None or (self.isolated and _COUNTS_BY_NAMESPACE):
            return _SPARE_PROCESSES
        on_the_machine = proc.read("loadavg").partition(b"/")[2].split()
        return int(on_the_machine[0] if on_the_machine else 0) + _SPARE_SHARED_PROCESSES


def _lower(limit: int, value: int) -> None:
    ceiling = resource.getrlimit(limit)[1]
    value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
    resource.setrlimit(limit, (value, value))


def _become(user: int) -> None:
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)


def _spare_user(pid: int, essential: list[str]) -> int | None:
    """A user id that no account and no other run has, if we can take it and still work."""
    if os.geteuid() != 0:
        return None
    # The second is for containers that map only 65,536 ids.
    candidates = (0x7000_0000 + pid, 30_000 + pid % 30_000)
    return next((user for user in candidates if _can_read(user, essential)), None)


def _can_read(user: int, paths: list[str]) -> bool:
    def attempt() -> bool:
        _become(user)
        return all(os.access(path, os.R_OK) for path in paths)

    return _succeeds_in_child(attempt)


def working_filter() -> bytes:
    """Empty where seccomp cannot be used."""
    try:
        kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
        program = seccomp.general_filter()
    except OSError:
        return b""

    def attempt() -> bool:
        seccomp.load(program)
        return True

    return program if _succeeds_in_child(attempt) else b""


def _succeeds_in_child(attempt: Callable[[], bool]) -> bool:
    child = os.fork()
    if child == 0:
        try:
            os._exit(0 if attempt() else 1)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


_COUNTS_BY_NAMESPACE = [
    int(part) if part.isdigit() else 0 for part in os.uname().release.split(".")[:2]
] >= [5, 14]
