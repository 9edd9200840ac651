"""Brightspace's download: `userid-folderid - Name - Mar 29, 2018 1205 PM`, as folders or flat."""

import re
from collections.abc import Collection, Mapping
from datetime import datetime

from grader.classroom import attempts
from grader.classroom.attempts import Item
from grader.classroom.download import Download, Kind, inside
from grader.classroom.entries import Roster
from grader.model.errors import GraderError
from grader.reports.class_records import Skipped, Student

LAYOUT = "Brightspace download"
_NAME = re.compile(r"(\d+)-\d+ - (.+?) ?- ([^-]*\d{4}[^-]*?\d{3,4}[^-]*?)(?: - (.+))?", re.DOTALL)
_TIME = re.compile(
    r"(?:(?P<month>[a-z]{3})[a-z]*\.? (?P<day>\d\d?)"
    r"|(?P<day_first>\d\d?) (?P<month_second>[a-z]{3})[a-z]*\.?)"
    r",? (?P<year>\d{4}) (?P<hour>\d\d?)(?P<minute>\d\d)(?:\s?(?P<half>[ap])\.?m\.?)?"
)
# Not `strptime`, whose months follow the machine's language.
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()


def read(
    download: Download, folder: str, children: Mapping[str, Kind], wanted: Collection[str]
) -> Roster:
    items: dict[str, list[Item]] = {}
    students: dict[str, Student] = {}
    skipped = []
    for child, kind in children.items():
        location = inside(folder, child)
        found = _NAME.fullmatch(child)
        if not found or not (found[4] or kind == "folder"):
            index = child.lower() == "index.html"
            why = "is Brightspace's own list" if index else "has no name that Brightspace gives"
            skipped.append(Skipped(location, f"It {why}."))
            continue
        user, name, time = found[1], found[2], _time(found[3], child)
        students[user] = Student(name, f"brightspace {user}", id=user)
        files = items.setdefault(user, [])
        if found[4]:
            files.append(Item(time, found[4], location, kind))
        else:
            within = sorted(download.children(location).items())
            files += [Item(time, file, inside(location, file), each) for file, each in within]
    uploads = ((students[user], files) for user, files in items.items())
    return attempts.roster(LAYOUT, uploads, wanted, skipped)


def could_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def _time(text: str, name: str) -> datetime:
    """Without it, nothing says which attempt is the latest."""
    try:
        if not (found := _TIME.fullmatch(text.lower())):
            raise ValueError
        hour, half = int(found["hour"]), found["half"]
        return datetime(
            int(found["year"]),
            _MONTHS.index(found["month"] or found["month_second"]) + 1,
            int(found["day"] or found["day_first"]),
            hour % 12 + (12 if half == "p" else 0) if half else hour,
            int(found["minute"]),
        )
    except ValueError:
        raise GraderError(
            f"Cannot read the time in {name}. Set Brightspace to English, and download again."
        ) from None
