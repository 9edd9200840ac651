"""A cache that can only cost time: a damaged entry is a miss, and a failed write is ignored."""

import contextlib
import fnmatch
import functools
import hashlib
import os
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

from grader.storage.atomic import write_atomically

ENGINE = Path(__file__).resolve().parent.parent
_MOST_ENTRIES = 400


def folder() -> Path:
    """Inside the virtual environment if there is one, so that deleting it removes everything."""
    if chosen := os.environ.get("GRADER_CACHE"):
        return Path(chosen).resolve()
    if sys.prefix != sys.base_prefix and os.access(sys.prefix, os.W_OK):
        return Path(sys.prefix, "grader-cache").resolve()
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(home or os.path.expanduser("~/.cache"), "run-grader").resolve()


def tools_folder() -> Path:
    """The one part of the cache that confined programs may read. It holds no answers."""
    return folder() / "tools"


def digest(*parts: str | bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode("utf-8", "surrogatepass")
        total.update(b"%d:" % len(data))
        total.update(data)
    return total.hexdigest()[:32]


def path_digest(path: str) -> str:
    """Of a file's content, of the names in a folder, or of those that fit a pattern."""
    try:
        if os.path.isdir(path):
            return digest(*sorted(os.listdir(path)))
        if os.path.exists(path):
            return digest(Path(path).read_bytes())
        folder, pattern = os.path.split(path)
        return digest(*sorted(fnmatch.filter(os.listdir(folder), pattern)))
    except OSError:
        return "unreadable"


def stamp(path: str | Path) -> str:
    """Tells one version of a file from another without reading it."""
    status = os.stat(path)
    # A container image keeps only whole seconds.
    return f"{os.path.realpath(path)} {status.st_size} {int(status.st_mtime)}"


@functools.cache
def engine_digest() -> str:
    """Changes whenever the grader's own files or its interpreter do."""
    paths = []
    for parent, folders, names in os.walk(ENGINE):
        folders[:] = sorted(set(folders) - {"__pycache__", "builtin"})
        paths += [os.path.join(parent, name) for name in sorted(names)]

    def of_contents() -> bytes:
        files = (part for path in map(Path, paths) for part in (path.name, path.read_bytes()))
        return digest(sys.version, *files).encode()

    stamps = [(each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in map(os.stat, paths)]
    return remember(digest("engine", sys.version, ascii([paths, stamps])), of_contents).decode()


def read(key: str) -> bytes | None:
    try:
        stored = (folder() / "private" / key).read_bytes()
    except OSError:
        return None
    data = stored[4:]
    return data if stored[:4] == _checksum(key, data) else None


def write(key: str, data: bytes) -> None:
    with contextlib.suppress(OSError):
        private = folder() / "private"
        private.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(private / key, _checksum(key, data) + data, mode=0o600)
        entries = sorted(os.scandir(private), key=lambda entry: entry.stat().st_mtime)
        for oldest in entries[:-_MOST_ENTRIES]:
            os.unlink(oldest)


def remember(key: str, compute: Callable[[], bytes]) -> bytes:
    data = read(key)
    if data is None:
        data = compute()
        write(key, data)
    return data


def _checksum(key: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(key.encode())).to_bytes(4, "big")
