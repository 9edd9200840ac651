"""The files of a folder, a zip or a single file, without what editors and tools leave behind."""

import contextlib
import functools
import io
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from grader.model.errors import GraderError, UploadError
from grader.model.text import decode

MOST_SOURCE_BYTES = 256 << 10
_MOST_FILES = 10_000
_MOST_DEPTH = 20
_MOST_ZIP_NESTING = 3
_MOST_INNER_ZIP_BYTES = 32 << 20
_MOST_ZIPS = 20
_MOST_VENVS = 20
VENV_FILE = "pyvenv.cfg"
_LEFTOVER = re.compile(
    r"(^|/)(\.[^/]*|__MACOSX|__pycache__|cmake-build-[^/]*|CMakeFiles|node_modules|site-packages"
    r"|venv|tempCodeRunnerFile[^/]*|~\$[^/]*|#[^/]*#|[^/]*~)(/|$)|\.(bak|swp|orig|pyc)$"
)


class Upload:
    """Use it in a `with`. Reading is lazy, so an unwanted file costs nothing."""

    def __init__(self, path: Path) -> None:
        if not os.path.exists(path):
            raise GraderError(f"There is no file or folder named {path}.")
        self.path = path
        self.files: dict[str, Callable[[int], bytes]] = {}
        self.links: list[str] = []
        # Paths on this machine that are the grader's or the course's, should they lie inside.
        self.private: set[str] = set()
        # Why a zip, or the whole upload, could not be opened.
        self.faults: list[str] = []
        self._open = contextlib.ExitStack()
        self._entries = self._zips = self._unzipped = 0
        try:
            if path.is_dir():
                self._add_folder(path, "")
            else:
                self._add_file(path.name, path)
        except UploadError as error:
            self.files.clear()
            self.faults.append(str(error))

    def __enter__(self) -> "Upload":
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def is_private(self, name: str) -> bool:
        return os.path.abspath(self.path / name) in self.private

    def text(self, name: str) -> str:
        # Room for UTF-16; the limit is on the text.
        data = self.files[name](2 * MOST_SOURCE_BYTES + 4)
        text = decode(data)
        if len(text) > MOST_SOURCE_BYTES or len(data) > 2 * MOST_SOURCE_BYTES + 2:
            raise UploadError(f"{name} is larger than the limit of {MOST_SOURCE_BYTES >> 10} KB.")
        return text

    def _add_folder(self, folder: Path, prefix: str) -> None:
        with _reading(), os.scandir(folder) as listing:
            for entry in listing:
                name = prefix + entry.name
                if not self._admit(name):
                    continue
                if entry.is_symlink():
                    self.links.append(name)
                elif not entry.is_dir():
                    self._add_file(name, Path(entry))
                elif not os.path.exists(os.path.join(entry, VENV_FILE)):
                    self._add_folder(Path(entry), f"{name}/")

    def _add_file(self, name: str, path: Path) -> None:
        if not path.is_file():
            return
        if name.lower().endswith(".zip"):
            with _reading():
                self._add_zip(name, lambda: self._open.enter_context(path.open("rb")), nesting=1)
        else:
            self.files[name] = functools.partial(_read_file, path)

    def _add_zip(self, name: str, opener: Callable[[], IO[bytes]], nesting: int) -> None:
        from grader.submission.archive import Archive

        self._zips += 1
        if nesting > _MOST_ZIP_NESTING or self._zips > _MOST_ZIPS:
            limits = f"{_MOST_ZIPS} zips, or zips nested over {_MOST_ZIP_NESTING} deep"
            raise UploadError(f"The upload has more than {limits}. Upload the files themselves.")
        try:
            archive = Archive(opener(), name)
            archive.require_sound()
        except UploadError as error:
            self.faults.append(str(error))
            return
        self.links += ["/".join([name, *m.parts]) for m in archive.listing if m.kind == "link"]
        marked = (member.rpartition(f"/{VENV_FILE}") for member in archive.files)
        venvs = tuple(f"{folder}/" for folder, _, rest in marked if folder and not rest)
        for member in archive.files:
            read = functools.partial(archive.read, member)
            if member.startswith(venvs[:_MOST_VENVS]) or not self._admit(member):
                continue
            if member.lower().endswith(".zip"):
                inner = functools.partial(self._inner_zip, read)
                self._add_zip(f"{name}/{member}", inner, nesting + 1)
            else:
                self.files[f"{name}/{member}"] = read

    def _inner_zip(self, read: Callable[[int], bytes]) -> IO[bytes]:
        data = read(_MOST_INNER_ZIP_BYTES - self._unzipped + 1)
        if self._unzipped + len(data) > _MOST_INNER_ZIP_BYTES:
            raise UploadError(f"Zips inside zips can be {_MOST_INNER_ZIP_BYTES >> 20} MB in all.")
        self._unzipped += len(data)
        return io.BytesIO(data)

    def _admit(self, name: str) -> bool:
        if _LEFTOVER.search(name):
            return False
        self._entries += 1
        if self._entries > _MOST_FILES:
            raise UploadError(f"The upload has more than {_MOST_FILES:,} files. Upload only yours.")
        if name.count("/") > _MOST_DEPTH:
            raise UploadError(f"The upload has folders nested more than {_MOST_DEPTH} deep.")
        return True


def _read_file(path: Path, most: int) -> bytes:
    with _reading(), path.open("rb") as file:
        return file.read(most)


@contextlib.contextmanager
def _reading() -> Iterator[None]:
    """A file that we may not read is the machine's fault, and no reason for a 0."""
    try:
        yield
    except OSError as error:
        raise GraderError(f"Cannot read {error.filename}: {error.strerror}.") from None
