"""Read zip files within limits. Nothing is unpacked to disk."""

import contextlib
import io
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from typing import IO, Literal, NamedTuple

from grader.model.errors import UploadError

MOST_ENTRIES = 50_000
_INDEX_BYTES_AN_ENTRY = 168
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800


class Member(NamedTuple):
    # As it is written in the zip, and in its parts.
    path: str
    parts: Sequence[str]
    kind: Literal["file", "folder", "link"]
    info: zipfile.ZipInfo

    @property
    def is_absolute(self) -> bool:
        return bool(re.match(r"/|[A-Za-z]:/", self.path))


def _member(info: zipfile.ZipInfo) -> Member:
    """Windows tools write backslashes. macOS and `zip` write UTF-8 without saying so."""
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    path = name.replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if stat.S_ISLNK(info.external_attr >> 16):
        return Member(path, parts, "link", info)
    return Member(path, parts, "folder" if path.endswith("/") or not parts else "file", info)


class _Guard(io.RawIOBase):
    """`zipfile` reads an index in one go, however large it claims to be."""

    def __init__(self, file: IO[bytes], most_entries: int, too_many: UploadError) -> None:
        self._file, self._too_many = file, too_many
        self._most_bytes = most_entries * _INDEX_BYTES_AN_ENTRY
        self.opening = True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        if self.opening and size > self._most_bytes:
            raise self._too_many
        return self._file.read(size)


class Archive:
    def __init__(self, file: IO[bytes], name: str, most_entries: int = MOST_ENTRIES) -> None:
        """Raises `UploadError` for a zip that is damaged or too large."""
        self._name = name
        too_many = UploadError(f"{name} holds too many files: the limit is {most_entries:,}.")
        guard = _Guard(file, most_entries, too_many)
        with _faults(name):
            self._zip = zipfile.ZipFile(guard)
        guard.opening = False
        if len(self._zip.infolist()) > most_entries:
            raise too_many
        self.listing = list(map(_member, self._zip.infolist()))
        # The files, by their paths, and those paths that two different files have.
        self.files: dict[str, zipfile.ZipInfo] = {}
        self.doubled: set[str] = set()
        for member in self.listing:
            path = "/".join(member.parts)
            is_inside = not (member.is_absolute or ".." in member.parts)
            is_file = member.kind == "file" and is_inside
            if is_file and self.files.setdefault(path, member.info).CRC != member.info.CRC:
                self.doubled.add(path)

    def require_sound(self) -> None:
        """One student's zip is refused whole if any of it is in doubt."""
        for member in self.listing:
            if member.is_absolute or ".." in member.parts:
                raise UploadError(
                    f"{self._name} holds a path that leads out of it: {member.path[:200]}"
                )
        for path in self.doubled:
            self._require_single(path)

    def read(self, path: str, most: int, called: str = "") -> bytes:
        """At most `most` bytes, whatever size the member claims to have."""
        with self.open(path, called) as member:
            return member.read(most)

    @contextlib.contextmanager
    def open(self, path: str, called: str = "") -> Iterator[IO[bytes]]:
        """An error speaks of `called`, or else of the whole zip."""
        info, name = self.files[path], called or self._name
        self._require_single(path)
        if info.flag_bits & _ENCRYPTED:
            raise UploadError(f"{name} has a password. Zip the files again without one.")
        # The other methods cannot be stopped part of the way through a bomb.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UploadError(f"{name} uses an unusual compression. Make an ordinary zip.")
        with _faults(name), self._zip.open(info) as member:
            yield member

    def _require_single(self, path: str) -> None:
        if path in self.doubled:
            raise UploadError(f"{self._name} holds two different files named {path[:200]}.")


@contextlib.contextmanager
def _faults(name: str) -> Iterator[None]:
    try:
        yield
    except (*_FAULTS, OSError):
        raise UploadError(f"{name} is damaged, or is not a zip. Make it again.") from None
