"""Read zip files within limits. Nothing is unpacked to disk."""

import contextlib
import io
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from grader.model.errors import UploadError

MOST_ENTRIES = 50_000
_MOST_INDEX_BYTES = 8 << 20
FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)
_UTF8_NAME = 0x800


def member_name(info: zipfile.ZipInfo) -> str:
    """Windows tools write backslashes. macOS and `zip` write UTF-8 without saying so."""
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")


class _Guard(io.RawIOBase):
    """`zipfile` reads an index in one go, however large it claims to be."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file, self._name = file, name
        self.opening = True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        if self.opening and size > _MOST_INDEX_BYTES:
            raise UploadError(f"{self._name} holds too many files: the limit is {MOST_ENTRIES:,}.")
        return self._file.read(size)


class Archive:
    def __init__(self, file: IO[bytes], name: str) -> None:
        """Raises `UploadError` for a zip that is damaged, too large, or reaches outside itself."""
        self._name = name
        guard = _Guard(file, name)
        with self._faults():
            self._zip = zipfile.ZipFile(guard)
        guard.opening = False
        if len(self._zip.infolist()) > MOST_ENTRIES:
            raise UploadError(f"{name} holds too many files: the limit is {MOST_ENTRIES:,}.")
        self.members: dict[str, zipfile.ZipInfo] = {}
        self.links: list[str] = []
        for info in self._zip.infolist():
            path = member_name(info)
            if re.match(r"/|[A-Za-z]:", path) or ".." in path.split("/"):
                raise UploadError(f"{name} holds a path that leads out of it: {path[:200]}")
            clean = "/".join(part for part in path.split("/") if part not in ("", "."))
            if stat.S_ISLNK(info.external_attr >> 16):
                self.links.append(clean)
            elif clean and not path.endswith("/"):
                if clean in self.members and self.members[clean].CRC != info.CRC:
                    raise UploadError(f"{name} holds two different files named {clean[:200]}.")
                self.members[clean] = info

    def read(self, path: str, most: int) -> bytes:
        """At most `most` bytes, whatever size the member claims to have."""
        info = self.members[path]
        if info.flag_bits & 1:
            raise UploadError(f"{self._name} has a password. Zip the files again without one.")
        # The other methods cannot be stopped part of the way through a bomb.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UploadError(f"{self._name} uses an unusual compression. Make an ordinary zip.")
        with self._faults(), self._zip.open(info) as member:
            return member.read(most)

    @contextlib.contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (*FAULTS, OSError):
            raise UploadError(f"{self._name} is damaged, or is not a zip. Make it again.") from None
