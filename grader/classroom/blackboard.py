"""Blackboard's download: flat files named Title_username_attempt_TIME_filename, and receipts."""

import contextlib
import itertools
import re
from collections.abc import Collection, Mapping
from datetime import datetime

from grader.classroom import attempts
from grader.classroom.attempts import Item
from grader.classroom.download import Download, Kind, inside
from grader.classroom.entries import Roster
from grader.model.errors import UploadError
from grader.model.text import decode
from grader.reports.class_records import Skipped, Student

LAYOUT = "Blackboard download"
_NAME = re.compile(r"(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)", re.DOTALL)
# The first line of a receipt, as "Name: Full Name (username)", in any language.
_OWNER = re.compile(r"[^:\n]*: *(.*) \(([^()\n]+)\) *$", re.MULTILINE)
_MOST_RECEIPT_BYTES = 2000


def read(
    download: Download, folder: str, children: Mapping[str, Kind], wanted: Collection[str]
) -> Roster:
    items: dict[str, list[Item]] = {}
    owners: dict[str, tuple[str, str]] = {}
    skipped = []
    for child, kind in children.items():
        location = inside(folder, child)
        if not (found := _NAME.fullmatch(child)) or not (time := _time(found[2])):
            skipped.append(Skipped(location, "Its name is not one that Blackboard gives."))
            continue
        files = items.setdefault(found[1], [])
        if found[3]:
            files.append(Item(time, found[3], location, kind))
        elif kind == "file" and (owner := _owner(download, location, found[1])):
            owners[found[1]] = owner
    title = _title(items, owners)
    uploads = []
    for start, files in items.items():
        name, username = owners.get(start) or ("", start[len(title) :])
        uploads.append((Student(name or username, username, id=username), files))
    return attempts.roster(LAYOUT, uploads, wanted, skipped)


def could_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def _time(text: str) -> datetime | None:
    with contextlib.suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    return None


def _owner(download: Download, receipt: str, start: str) -> tuple[str, str] | None:
    with contextlib.suppress(UploadError):
        data = download.read(receipt, _MOST_RECEIPT_BYTES)
        found = _OWNER.match(decode(data.partition(b"\n")[0]))
        if found and start.endswith(f"_{found[2]}"):
            return found[1], found[2]
    return None


def _title(starts: Collection[str], owners: Mapping[str, tuple[str, str]]) -> str:
    """With its underscore. Titles and usernames hold those too, so a receipt decides if it can."""
    titles = [start.removesuffix(username) for start, (_, username) in owners.items()]
    words = zip(*(each.split("_")[:-1] for each in (*titles, *starts)), strict=False)
    return "".join(f"{w[0]}_" for w in itertools.takewhile(lambda w: len(set(w)) == 1, words))
