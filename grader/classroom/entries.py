"""Who handed in what."""

import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from grader.reports.class_records import Skipped, Student

OTHER_ARCHIVE = re.compile(r"\.(7z|rar|tar|tgz|tar\.(gz|bz2|xz|zst))$", re.IGNORECASE)


class Entry(NamedTuple):
    """One upload, and the student or group whose it is."""

    students: Sequence[Student]
    # Locations in the download, by their names in the upload. "" is the upload's own folder.
    parts: Mapping[str, str]
    # Why it cannot be graded, where the download alone shows that.
    fault: str = ""


class Roster(NamedTuple):
    layout: str
    entries: Sequence[Entry]
    skipped: Sequence[Skipped]


def is_archive(name: str) -> bool:
    return name.lower().endswith(".zip") or bool(OTHER_ARCHIVE.search(name))


def is_program(name: str, wanted: Collection[str]) -> bool:
    suffixes = tuple(posixpath.splitext(file)[1].lower() or file for file in wanted)
    return name.lower().endswith(suffixes) or name.lower().removesuffix(".txt").endswith(suffixes)
