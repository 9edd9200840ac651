"""A program's files."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.model.finding import Place

Files = Mapping[str, str]


class Source(NamedTuple):
    """A submission as a tree: every key is a path, with slashes."""

    main: str
    # The program: the file that is graded, and those that it imports or is built with.
    files: Files
    # What else lies beside it when it runs.
    data: Files = {}
    # Source that the program does not use, such as its tests. It never runs.
    spare: Files = {}

    @property
    def text(self) -> str:
        return self.files[self.main]

    def with_text(self, text: str) -> "Source":
        return self._replace(files={**self.files, self.main: text})

    def place(self, file: str, line: int, function: str = "", detail: str = "") -> Place:
        lines = self.files.get(file, "").split("\n", max(line, 0))
        code = lines[line - 1].strip() if 0 < line <= len(lines) else ""
        return Place(file, line, function, code, detail)


def overlay(below: Mapping[str, bytes], above: Mapping[str, bytes]) -> dict[str, bytes]:
    """Both trees, without what in `below` clashes with `above` on any file system."""

    def folders(path: str) -> set[str]:
        return {path[:end] for end, letter in enumerate(path) if letter == "/"}

    if not below:
        return dict(above)
    files = {path.casefold() for path in above}
    taken = files.union(*map(folders, files))
    kept = {
        path: content
        for path, content in below.items()
        if path.casefold() not in taken and files.isdisjoint(folders(path.casefold()))
    }
    return {**kept, **above}
