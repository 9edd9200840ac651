"""Recognise where a download came from, and account for everything in it."""

import os
import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

from grader.classroom import blackboard, brightspace, canvas, gradescope, moodle, store
from grader.classroom.download import Download, Kind, inside
from grader.classroom.entries import OTHER_ARCHIVE, Entry, Roster, is_archive, is_program
from grader.model.errors import GraderError
from grader.reports.class_records import Skipped, Student

PLAIN = "one upload for each student"
_LEFTOVER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*|.*~", re.DOTALL)
_MOST_WRAPPERS = 5


def recognise(download: Download, wanted: Collection[str], out: Path) -> Roster:
    """`wanted` holds the names of the files that the class may have been asked for."""
    folder, skipped = "", list(download.refused)
    children = _listing(download, folder, out, skipped)
    while wrapper := _wrapper(download, folder, children, wanted):
        beside = "It lies beside the class's folder."
        skipped += [Skipped(inside(folder, name), beside) for name in children if name != wrapper]
        folder = inside(folder, wrapper)
        children = _listing(download, folder, out, skipped)
    roster = _platform(download, folder, children, wanted) or _plain(folder, children, wanted)
    if not roster.entries:
        raise GraderError(
            f"There are no submissions in {download.path}. We looked for a folder, a zip or a "
            "program for each student, and for a download from Gradescope, Canvas, Moodle, "
            "Blackboard or Brightspace."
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
    # Canvas's names say least, so they come last.
    for roster, could_name in (
        (moodle.read(folder, children), canvas.could_name),
        (blackboard.read(download, folder, children, wanted), blackboard.could_name),
        (brightspace.read(download, folder, children, wanted), brightspace.could_name),
        (canvas.read(folder, children, wanted), canvas.could_name),
    ):
        left = {each.path for each in roster.skipped}
        # A few names of that shape, among many of another, are chance.
        strays = [name for name in _uploads(children, wanted) if inside(folder, name) in left]
        if len(roster.entries) > sum(not could_name(name) for name in strays):
            return roster
    return None


def _wrapper(
    download: Download, folder: str, children: Mapping[str, Kind], wanted: Collection[str]
) -> str | None:
    """The only folder here, if it holds the class and is not one student's work."""
    uploads = _uploads(children, wanted)
    if len(uploads) != 1 or children[uploads[0]] != "folder" or folder.count("/") > _MOST_WRAPPERS:
        return None
    if _is_platforms(children):
        return None
    inner = inside(folder, uploads[0])
    within = {n: kind for n, kind in download.children(inner).items() if not _LEFTOVER.fullmatch(n)}
    wraps = _holds_class(within, wanted) or _wrapper(download, inner, within, wanted)
    return uploads[0] if wraps else None


def _is_platforms(children: Mapping[str, Kind]) -> bool:
    """Whether a name here is one that only a platform gives."""
    named = any(blackboard.could_name(name) or brightspace.could_name(name) for name in children)
    return named or gradescope.METADATA in children or bool(moodle.read("", children).entries)


def _holds_class(children: Mapping[str, Kind], wanted: Collection[str]) -> bool:
    if _is_platforms(children):
        return True
    uploads = _uploads(children, wanted)
    programs = [name for name in uploads if is_program(name, wanted)]
    if uploads and all(map(canvas.could_name, uploads)):
        return True
    if len(programs) == 1 or any(name in wanted for name in programs):
        # A project has a folder or two beside its program. A class has more.
        return len(uploads) - len(programs) > 2
    return len(uploads) > 1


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
        is_link = children[child] == "link"
        fault = f"{child} is a link, and links are not followed." if is_link else ""
        entries.append(Entry([Student(shown, shown)], {part: inside(folder, child)}, fault))
    reason = "It is not a folder, a zip or a program."
    skipped = [Skipped(inside(folder, child), reason) for child in children if child not in names]
    return Roster(PLAIN, entries, skipped)


def _uploads(children: Mapping[str, Kind], wanted: Collection[str]) -> list[str]:
    return [
        name
        for name, kind in children.items()
        if kind != "file" or is_archive(name) or is_program(name, wanted)
    ]


def _stem(name: str) -> str:
    bare = OTHER_ARCHIVE.sub("", name)
    return bare if bare != name else os.path.splitext(name.removesuffix(".txt"))[0]
