"""Recognise where a download came from, and account for everything in it."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

from grader.classroom import canvas, gradescope, moodle, store
from grader.classroom.download import Download, Kind, Zip, inside
from grader.classroom.entries import Entry, Roster
from grader.model.errors import GraderError
from grader.reports.marks import Skipped, Student

OTHER_ARCHIVE = re.compile(r"\.(7z|rar|tar|tgz|tar\.(gz|bz2|xz|zst))$", re.IGNORECASE)
_LEFTOVER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*|.*~", re.DOTALL)
_MOST_WRAPPERS = 5


def recognise(download: Download, wanted: Collection[str], out: Path) -> Roster:
    """`wanted` holds the names of the files that the class may have been asked for."""
    folder, skipped = "", list(download.refused)
    children = _listing(download, folder, out, skipped)
    for _ in range(_MOST_WRAPPERS):
        uploads = _uploads(children, wanted)
        if len(uploads) != 1 or children[uploads[0]] != "folder":
            break
        inner, left = inside(folder, uploads[0]), list[Skipped]()
        within = _listing(download, inner, out, left)
        if _platform(download, folder, children, wanted) or not _wraps(download, within, wanted):
            break
        beside = "It lies beside the class's folder."
        skipped += left + [Skipped(inside(folder, n), beside) for n in children if n != uploads[0]]
        folder, children = inner, within
    roster = _platform(download, folder, children, wanted) or _plain(folder, children, wanted)
    if not roster.entries:
        raise GraderError(
            f"There are no submissions in {download.path}. We looked for a folder, a zip or a "
            "program for each student, and for a download from Gradescope, Canvas or Moodle."
        )
    for entry in roster.entries:
        for location in entry.parts.values():
            if out.is_relative_to(download.path / location):
                raise GraderError(f"{out} is inside the submission {location}. Choose another.")
    entries = sorted(roster.entries, key=lambda entry: entry.students[0].key)
    return Roster(roster.layout, entries, sorted([*skipped, *roster.skipped]))


def _listing(download: Download, folder: str, out: Path, skipped: list[Skipped]) -> dict[str, Kind]:
    children = {}
    for name, kind in sorted(download.children(folder).items()):
        location = inside(folder, name)
        if _only_leads_to(download.path / location, out):
            continue
        if _LEFTOVER.fullmatch(name):
            skipped.append(Skipped(location, "It is hidden, or was left by a tool."))
        elif kind == "folder" and store.holds_results(download.path / location):
            skipped.append(Skipped(location, "It holds the results of another run."))
        else:
            children[name] = kind
    return children


def _only_leads_to(path: Path, out: Path) -> bool:
    if not out.is_relative_to(path):
        return False
    return path == out or all(
        _only_leads_to(child, out) or store.holds_results(child) for child in path.iterdir()
    )


def _platform(
    download: Download, folder: str, children: Mapping[str, Kind], wanted: Collection[str]
) -> Roster | None:
    if children.get(gradescope.METADATA) == "file":
        return gradescope.read(download, folder, children)
    for roster in (moodle.read(folder, children), canvas.read(folder, children, wanted)):
        left = {posixpath.basename(each.path) for each in roster.skipped}
        # A few names of that shape, among many of another, are chance.
        strays = [name for name in _uploads(children, wanted) if name in left]
        if len(roster.entries) >= max(1, sum(not canvas.could_name(name) for name in strays)):
            return roster
    return None


def _wraps(download: Download, children: Mapping[str, Kind], wanted: Collection[str]) -> bool:
    """Whether a lone folder with these children holds the class, or one student's work."""
    if gradescope.METADATA in children or moodle.read("", children).entries:
        return True
    if canvas.read("", children, wanted).entries:
        return True
    programs = [name for name in children if _is_program(name, wanted)]
    if any(name in wanted for name in programs):
        return False
    uploads = _uploads(children, wanted)
    if len(uploads) == 1:
        return not programs and isinstance(download, Zip)
    return len(uploads) > 1 and (len(programs) != 1 or len(uploads) > 3)


def _plain(folder: str, children: Mapping[str, Kind], wanted: Collection[str]) -> Roster:
    names = {
        child: child if children[child] == "folder" else _stem(child)
        for child in _uploads(children, wanted)
    }
    uses = Counter(names.values())
    entries = []
    for child, name in names.items():
        shown = name if uses[name] == 1 and (name == child or name not in names) else child
        part = "" if children[child] == "folder" else child
        fault = f"{child} is a link, and links are not followed." * (children[child] == "link")
        entries.append(Entry([Student(shown, shown)], {part: inside(folder, child)}, fault))
    reason = "It is not a folder, a zip or a program."
    skipped = [Skipped(inside(folder, child), reason) for child in children if child not in names]
    return Roster("one upload for each student", entries, skipped)


def _uploads(children: Mapping[str, Kind], wanted: Collection[str]) -> list[str]:
    return [
        name
        for name, kind in children.items()
        if kind != "file"
        or name.lower().endswith(".zip")
        or OTHER_ARCHIVE.search(name)
        or _is_program(name, wanted)
    ]


def _is_program(name: str, wanted: Collection[str]) -> bool:
    suffixes = tuple(posixpath.splitext(file)[1].lower() or file for file in wanted)
    return name.lower().endswith(suffixes) or name.lower().removesuffix(".txt").endswith(suffixes)


def _stem(name: str) -> str:
    bare = OTHER_ARCHIVE.sub("", name)
    return bare if bare != name else os.path.splitext(name.removesuffix(".txt"))[0]
