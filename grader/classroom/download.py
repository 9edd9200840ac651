"""The files of a class, in a folder or a zip. A location is a path inside it, with slashes."""

import functools
import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Literal

from grader.model.errors import GraderError, UploadError
from grader.reports.class_records import Skipped
from grader.submission.archive import Archive, Member
from grader.submission.upload import VENV_FILE, Upload

Kind = Literal["file", "folder", "link"]
_MOST_ENTRIES = 1_000_000
_MOST_DEPTH = 100
_MOST_STUDENT_ZIP_BYTES = 256 << 20


def open_download(path: Path) -> "Download":
    if not os.path.exists(path):
        raise GraderError(f"There is no file or folder named {path}.")
    return Folder(path) if path.is_dir() else Zip(path)


def inside(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.refused: list[Skipped] = []

    def children(self, location: str) -> dict[str, Kind]:
        with os.scandir(self.path / location) as listing:
            return {
                each.name: "link" if each.is_symlink() else "folder" if each.is_dir() else "file"
                for each in listing
            }

    def read(self, location: str, most: int) -> bytes:
        with open(self.path / location, "rb") as file:
            return file.read(most)

    def close(self) -> None:
        """Nothing is held open."""


class Zip:
    """Unlike one student's zip, it is never refused for the sake of one entry."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.refused: list[Skipped] = []
        self._folders: dict[str, dict[str, Kind]] = {"": {}}
        self._file = path.open("rb")
        try:
            self._archive = Archive(self._file, path.name, _MOST_ENTRIES)
        except UploadError as error:
            self.close()
            raise GraderError(f"{error} Or unzip the download, and give its folder.") from None
        for member in self._archive.listing:
            self._index(member)

    def children(self, location: str) -> dict[str, Kind]:
        return dict(self._folders[location])

    def kind(self, location: str) -> Kind:
        folder, _, name = location.rpartition("/")
        return self._folders[folder][name]

    def read(self, location: str, most: int) -> bytes:
        return self._archive.read(location, most, called=location)

    def spool(self, location: str, file: IO[bytes]) -> IO[bytes]:
        """A zip is read by seeking, which is slow inside another zip."""
        if self._archive.files[location].file_size > _MOST_STUDENT_ZIP_BYTES:
            raise UploadError(f"{location} is larger than {_MOST_STUDENT_ZIP_BYTES >> 20} MB.")
        with self._archive.open(location, called=location) as member:
            shutil.copyfileobj(member, file)
        return file

    def close(self) -> None:
        self._file.close()

    def _index(self, member: Member) -> None:
        path, parts, kind, _ = member
        if member.is_absolute:
            self.refused.append(Skipped(path, "Its path leads out of the zip."))
            return
        if ".." in parts:
            self.refused.append(Skipped(path, "Its path leads out of its folder."))
            # The student whose folder it starts in must still be listed.
            parts, kind = parts[: parts.index("..")], "folder"
        if len(parts) > _MOST_DEPTH:
            parts, kind = parts[:_MOST_DEPTH], "folder"
        location = ""
        for depth, part in enumerate(parts, 1):
            siblings, location = self._folders[location], inside(location, part)
            if depth < len(parts) or kind == "folder":
                siblings[part] = "folder"
                self._folders.setdefault(location, {})
            else:
                siblings.setdefault(part, kind)


Download = Folder | Zip


class Gathered(Upload):
    """One student's part of a download, under the limits and rules of any other upload."""

    def __init__(self, download: Download, parts: Mapping[str, str]) -> None:
        """`parts` maps each name in the upload to a location. "" is the upload's own folder."""
        super().__init__(Path(os.devnull))
        try:
            for name, location in parts.items():
                if isinstance(download, Zip):
                    self._add_member(download, name, location)
                else:
                    self._add_path(name, download.path / location)
        except UploadError as error:
            self.files.clear()
            self.faults.append(str(error))

    def _add_path(self, name: str, path: Path) -> None:
        if path.is_symlink():
            self.links.append(name or path.name)
        elif path.is_dir():
            self._add_folder(path, f"{name}/" if name else "")
        else:
            self._add_file(name, path)

    def _add_member(self, download: Zip, name: str, location: str) -> None:
        kind = download.kind(location)
        if kind == "link":
            self.links.append(name)
        elif kind == "folder":
            children = download.children(location)
            if not name or VENV_FILE not in children:
                for child in children:
                    if self._admit(inside(name, child)):
                        self._add_member(download, inside(name, child), inside(location, child))
        elif name.lower().endswith(".zip"):
            self._add_zip(name, self._spooler(download, location), nesting=1)
        else:
            self.files[name] = functools.partial(download.read, location)

    def _spooler(self, download: Zip, location: str) -> Callable[[], IO[bytes]]:
        return lambda: download.spool(location, self._open.enter_context(tempfile.TemporaryFile()))
