"""Who handed in what."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.reports.marks import Skipped, Student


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
