"""A private view of the machine: no network, no other processes, and only listed files."""

import contextlib
import os
import struct

from . import kernel
from .scratch import MOST_FILES

SCRATCH = "/scratch"
DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")

_NEW_MOUNT, _NEW_IPC, _NEW_USER, _NEW_PID, _NEW_NET = (1 << bit for bit in (17, 27, 28, 29, 30))
_READ_ONLY, _NO_SUID, _NO_DEV, _NO_EXEC, _REMOUNT = 1, 2, 4, 8, 32
_BIND, _RECURSIVE, _PRIVATE = 1 << 12, 1 << 14, 1 << 18
_DETACH, _MOUNT_SETATTR, _AT_RECURSIVE = 2, 442, 0x8000
_LINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
    "/dev/shm": f"{SCRATCH}/work",
}


def unshare() -> None:
    """Enter new namespaces. The next child of this process is process 1 in them."""
    user, group = os.geteuid(), os.getegid()
    flags = _NEW_MOUNT | _NEW_IPC | _NEW_PID | _NEW_NET
    kernel.call("unshare", flags | (_NEW_USER if user else 0))
    if user:
        maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
        for name, content in maps.items():
            with open(f"/proc/self/{name}", "w") as file:
                file.write(content)


def change_root(root: str, readable: list[str]) -> None:
    """Build a read-only root on the empty folder `root`, and move into it."""
    _mount("none", "/", "", _RECURSIVE | _PRIVATE)
    _mount("tmpfs", root, "tmpfs", _NO_SUID, "mode=755")
    for path in (*readable, *DEVICES):
        _expose(path, root + path)
    for path, target in _LINKS.items():
        os.symlink(target, root + path)
    os.mkdir(root + SCRATCH)
    os.mkdir(f"{root}/proc")
    _mount("proc", f"{root}/proc", "proc", _READ_ONLY | _NO_SUID | _NO_DEV | _NO_EXEC)
    _mount("none", root, "", _REMOUNT | _BIND | _READ_ONLY | _NO_SUID)
    # Since Linux 5.12, the mounts that lie inside an exposed folder can be made read-only too.
    with contextlib.suppress(OSError):
        change = struct.pack("4Q", _READ_ONLY, 0, 0, 0)
        kernel.call("syscall", _MOUNT_SETATTR, 0, os.fsencode(root), _AT_RECURSIVE, change, 32)
    options = f"size=1m,nr_inodes={MOST_FILES},mode=711"
    _mount("tmpfs", root + SCRATCH, "tmpfs", _NO_SUID | _NO_DEV, options)
    os.chroot(root)
    os.chdir("/")


def resize_disk(size: int) -> None:
    _mount("none", SCRATCH, "", _REMOUNT | _NO_SUID | _NO_DEV, f"size={size}")


def release(root: str) -> None:
    kernel.call("umount2", os.fsencode(root), _DETACH)


def _expose(path: str, target: str) -> None:
    if os.path.lexists(target):
        return
    os.makedirs(os.path.dirname(target), exist_ok=True)
    if os.path.islink(path):
        os.symlink(os.readlink(path), target)
        return
    if os.path.isdir(path):
        os.mkdir(target)
    else:
        os.close(os.open(target, os.O_CREAT))
    _mount(path, target, "", _BIND | _RECURSIVE)
    # A user namespace may add restrictions to a mount, but must repeat those that it has.
    locked = os.statvfs(target).f_flag & (_NO_DEV | _NO_EXEC)
    _mount("none", target, "", _REMOUNT | _BIND | _READ_ONLY | _NO_SUID | locked)


def _mount(source: str, target: str, kind: str, flags: int, options: str = "") -> None:
    paths = map(os.fsencode, (source, target, kind))
    kernel.call("mount", *paths, flags, options.encode() or None)
