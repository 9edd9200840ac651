"""Read a tool's messages: which of the student's lines they name, and what they mean."""

import posixpath
import re
from collections.abc import Mapping, Sequence

from grader.model.source import Source

# Of what a tool or a program printed, only so much is searched.
MOST_SEARCHED = 60_000
MOST_PLACES = 3
# A file and a line, as tools write them.
PLACE = r"([^\s:][^:\n]{0,200}):(\d{1,7})"
_MOST_MESSAGES = 200


def meaning(meanings: Mapping[str, str], message: str) -> str:
    """The words of the first regex that is found. They may hold its groups, as in \\1."""
    for pattern, words in meanings.items():
        if found := re.search(pattern, message):
            return found.expand(words)
    return ""


def own_path(source: Source, written: str) -> str | None:
    """The student's file that the compiler or the program calls `written`."""
    path = posixpath.normpath(written.replace("\\\\", "/").replace("\\", "/"))
    endings = (each for each in source.files if f"/{each}".endswith(f"/{path}"))
    return path if path in source.files else next(endings, None)


def in_own_files(source: Source, found: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """Of matches that start with a file's name, those about the student's, with its path."""
    first = found[:_MOST_MESSAGES]
    return [(path, *rest) for file, *rest in first if (path := own_path(source, file))]
