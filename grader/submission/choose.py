"""Decide which uploaded file is the program. Where two could be meant, do not guess."""

import fnmatch
import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.languages.table import LANGUAGES
from grader.model.assignment import Wanted
from grader.model.errors import UploadError
from grader.model.finding import Finding, Reason
from grader.model.source import Source
from grader.submission import tree
from grader.submission.upload import Upload

_MOST_LISTED = 12
_TEST = re.compile(r"(?i:(^|/)(conf)?test[^/]*$|[_. -]tests?\.\w+$)|Tests?\.\w+$")
# What browsers, Canvas and file managers add to the name of a second copy.
_COPY = r"(?:[-_ ()\d]|copy)*"


class Submission(NamedTuple):
    """The program to grade, or why there is none."""

    source: Source | Finding
    notes: Sequence[str] = ()


def likeness(upload: Upload, wanted: Wanted) -> int:
    """2 if a file has the wanted name or a usual variant, 1 if one only contains it, else 0."""
    return 2 if _named(_all_names(upload), wanted) else int(bool(lookalikes(upload, wanted)))


def lookalikes(upload: Upload, wanted: Wanted) -> list[str]:
    """The files whose name contains the wanted one."""
    return _resembling(_all_names(upload), wanted)


def choose(upload: Upload, wanted: Wanted) -> Submission:
    bases = {posixpath.basename(name).casefold() for name in upload.files}
    notes = [text for name, text in wanted.reminders.items() if name.casefold() not in bases]
    try:
        candidates = _candidates(upload, wanted)
        path = _pick(upload, wanted, candidates)
        if isinstance(path, Finding):
            return Submission(path, notes)
        name = _graded_name(wanted, path)
        source, left_out = tree.read(upload, wanted, path, name)
    except UploadError as error:
        return Submission(Finding(Reason.UNREADABLE_UPLOAD, {"why": str(error)}), notes)
    others = " or ".join([name for name in candidates if name != path][:_MOST_LISTED])
    if others or path != source.main:
        renamed = f" as {name}" if posixpath.basename(path) != name else ""
        notes.append(f"We graded {path}{renamed}{f', and not {others}' if others else ''}.")
    return Submission(source, [*notes, *left_out, *upload.faults[:_MOST_LISTED]])


def _all_names(upload: Upload) -> list[str]:
    return [*upload.files, *upload.links]


def _candidates(upload: Upload, wanted: Wanted) -> list[str]:
    names = sorted(upload.files)
    suffix = posixpath.splitext(wanted.file)[1].lower()
    same_kind = [name for name in names if suffix and name.lower().endswith(suffix)]
    named = _named(names, wanted)
    if "*" in wanted.file:
        named = _tests_last(_able_to_start(upload, wanted, named))
    resembling = named or _resembling(names, wanted)
    return resembling or _tests_last(_able_to_start(upload, wanted, same_kind))


def _able_to_start(upload: Upload, wanted: Wanted, names: list[str]) -> list[str]:
    """The others may be parts of the same program."""
    if len(names) > tree.MOST_SOURCES:
        raise UploadError(
            f"The upload has more source files than the limit of {tree.MOST_SOURCES}."
        )
    can_start = LANGUAGES[wanted.language].can_start
    return [name for name in names if len(names) > 1 and can_start(upload.text(name))] or names


def _tests_last(names: list[str]) -> list[str]:
    """A file that is named after its author may only look like a test."""
    return [name for name in names if not _is_test(name)] or names


def _named(names: Sequence[str], wanted: Wanted) -> list[str]:
    if "*" in wanted.file:
        pattern = fnmatch.translate(wanted.file).removesuffix("\\Z").removesuffix("\\z")
    else:
        stem, suffix = map(re.escape, posixpath.splitext(wanted.file))
        pattern = f"{stem}{_COPY}({suffix})+"
    matcher = re.compile(rf"{pattern}(\.txt)?", re.IGNORECASE)
    return [name for name in names if matcher.fullmatch(posixpath.basename(name))]


def _resembling(names: Sequence[str], wanted: Wanted) -> list[str]:
    stem, suffix = posixpath.splitext(wanted.file.lower())
    bases = {name: posixpath.basename(name).lower() for name in names if not _is_test(name)}
    return [name for name, base in bases.items() if stem in base and base.endswith(suffix)]


def _is_test(name: str) -> bool:
    return bool(_TEST.search(name))


def _pick(upload: Upload, wanted: Wanted, candidates: Sequence[str]) -> str | Finding:
    if not candidates:
        return _missing(upload, wanted)
    # A file with the very name that was asked for outranks copies beside it and below it.
    exact = [name for name in candidates if posixpath.basename(name) == wanted.file]
    for name in exact:
        if all(other.startswith(name.removesuffix(wanted.file)) for other in candidates):
            return name
    if len(candidates) <= _MOST_LISTED and len(set(map(upload.text, candidates))) == 1:
        return min(exact or candidates, key=len)
    return Finding(Reason.AMBIGUOUS_UPLOAD, {"file": wanted.file, "uploaded": candidates})


def _missing(upload: Upload, wanted: Wanted) -> Finding:
    found = {"uploaded": sorted(upload.files) or ["(no files)"], "links": sorted(upload.links)}
    return Finding(Reason.MISSING_FILE, {"file": wanted.file, "faults": upload.faults[:3], **found})


def _graded_name(wanted: Wanted, path: str) -> str:
    name = posixpath.basename(path)
    if "*" not in wanted.file:
        return wanted.file
    if wanted.file.endswith(".txt"):
        return name
    # The name goes on command lines and into compiler messages.
    return re.sub(r"[^\w .()+-]|^[-.]", "_", name.removesuffix(".txt"))[-100:]
