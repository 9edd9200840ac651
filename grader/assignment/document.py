"""An author's files: read once, remembered for the cache, and blamed by line."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from grader.assignment import validation
from grader.assignment.strict_yaml import StrictYaml, Where
from grader.model.errors import AuthorError, Problem
from grader.model.text import decode, printable, suggestion
from grader.storage import cache

_MOST_YAML_BYTES = 1 << 20
_MOST_DATA_BYTES = 16 << 20
_MOST_MADE_BYTES = 128 << 20


class AuthorFiles:
    """Collects the problems, and the origins, of all the files of one assignment."""

    def __init__(self, unsaved: Mapping[Path, bytes] | None = None) -> None:
        self._unsaved = unsaved or {}
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        # The author's Python, as an `Assignment` holds it.
        self.code: dict[str, str] = {}
        self.suites: dict[str, Mapping[str, str]] = {}
        self.origins: dict[str, str] = {}
        # The size of all that has been repeated or drawn.
        self.made = 0

    def open(
        self, path: Path, definition: str | None, asker: "YamlNode | None" = None
    ) -> "YamlNode":
        """The root of a YAML file. Its value is None if the file cannot be read at all."""
        document = _Document(self, path)
        try:
            text = decode(self.read(path, _MOST_YAML_BYTES))
        except OSError as error:
            (asker or YamlNode(document, (), None)).complain(str(error))
            return YamlNode(document, (), None)
        parsed = StrictYaml(text, document.complain)
        document.lines = parsed.lines
        refused = set(document.faults)
        if () not in refused or parsed.data is not None:
            for where, message in validation.errors(parsed.data, definition):
                if where not in refused:
                    document.complain(document.line(where), where, message)
        return YamlNode(document, (), parsed.data if isinstance(parsed.data, dict) else None)

    def read(self, path: Path, most: int = _MOST_DATA_BYTES) -> bytes:
        """Raises OSError with a message for the author."""
        if not os.path.isfile(path):
            siblings = os.listdir(path.parent) if os.path.isdir(path.parent) else []
            fix = suggestion(
                path.name, set(siblings) - {path.name}, "Paths start at the YAML file's folder."
            )
            raise OSError(f"There is no file {path}. {fix}")
        unsaved = self._unsaved.get(path)
        if (len(unsaved) if unsaved else path.stat().st_size) > most:
            raise OSError(f"{path} is larger than the limit of {most >> 20} MB. Split it up.")
        data = unsaved or path.read_bytes()
        self.origins[str(path)] = cache.digest(data)
        return data

    def list(self, folder: Path) -> list[str]:
        self.watch(folder)
        return sorted(os.listdir(folder))

    def watch(self, path: Path) -> None:
        """The assignment changes if what is at this path, or fits this pattern, does."""
        self.origins[str(path)] = cache.path_digest(str(path))

    def raise_problems(self) -> None:
        if self.problems:
            raise AuthorError(self.problems)


class _Document:
    def __init__(self, author_files: AuthorFiles, path: Path) -> None:
        self.author_files, self.path = author_files, path
        self.lines: dict[Where, int] = {}
        self.faults: list[Where] = []

    def line(self, where: Where) -> int:
        return self.lines.get(where) or (self.line(where[:-1]) if where else 1)

    def complain(self, line: int, where: Where, message: str) -> None:
        self.faults.append(where)
        self.author_files.problems.append(self.problem(line, message))

    def problem(self, line: int, message: str) -> Problem:
        return Problem(str(self.path).removeprefix(os.getcwd() + os.sep), line, printable(message))


class YamlNode(NamedTuple):
    """A value, and where it stands."""

    document: _Document
    where: Where
    value: Any

    @property
    def author_files(self) -> AuthorFiles:
        return self.document.author_files

    @property
    def sound(self) -> bool:
        """Whether it is there, with no problem found in it so far."""
        inside = (fault[: len(self.where)] == self.where for fault in self.document.faults)
        return self.value is not None and not any(inside)

    def at(self, key: str) -> "YamlNode":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return YamlNode(self.document, (*self.where, key), value)

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def get(self, key: str, default: Any) -> Any:
        return self.at(key).value if self.at(key).sound else default

    def items(self) -> Iterator["YamlNode"]:
        """Of a list. A single text counts as a list of one."""
        if isinstance(self.value, str):
            yield self
        for index, item in enumerate(self.value if isinstance(self.value, list) else ()):
            yield YamlNode(self.document, (*self.where, index), item)

    def complain(self, message: str) -> None:
        self.document.complain(self.document.line(self.where), self.where, message)

    def warn(self, message: str) -> None:
        """For what has no effect, and which the format allows all the same."""
        line = self.document.line(self.where)
        self.author_files.warnings.append(self.document.problem(line, message))

    def has_room_for(self, size: int) -> bool:
        """Ask before making this many characters out of a few. It complains if there is none."""
        if size > _MOST_DATA_BYTES:
            self.complain(
                f"This makes {size >> 20:,} MB, and the limit is {_MOST_DATA_BYTES >> 20} MB."
            )
            return False
        self.author_files.made += size
        if self.author_files.made > _MOST_MADE_BYTES:
            self.complain(
                f"The cases make more than the limit of {_MOST_MADE_BYTES >> 20} MB in all."
            )
        return self.author_files.made <= _MOST_MADE_BYTES

    def one_key_of(self, *keys: str) -> str | None:
        present = [key for key in keys if self.has(key)]
        if len(present) != 1:
            found = f"has {' and '.join(present)}" if present else "has none"
            self.complain(f"This needs exactly one of {', '.join(keys)}, and {found}.")
        return present[0] if len(present) == 1 else None

    @property
    def path(self) -> Path:
        return Path(os.path.abspath(self.document.path.parent / self.value))

    def read_bytes(self) -> bytes:
        """Of the file that this names."""
        try:
            return self.author_files.read(self.path)
        except OSError as error:
            self.complain(str(error))
            return b""

    def read_text(self) -> str:
        return decode(self.read_bytes())
