"""The files that a person grades, which an assignment names under `reminders`."""

import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from grader.model.errors import UploadError
from grader.reports.class_records import Attachment
from grader.submission.tree import DOCUMENTS
from grader.submission.upload import Upload

_FOLDER = "handed-in"
_MOST_BYTES = 50 << 20


class Found(NamedTuple):
    attachments: list[Attachment]
    # By their paths in the student's folder.
    copies: dict[str, bytes]


def find(upload: Upload, names: Iterable[str]) -> Found:
    found = Found([], {})
    names = list(dict.fromkeys(names))
    for name in names:
        path = _pick(upload, name, names)
        try:
            data = upload.files[path](_MOST_BYTES + 1) if path else None
        except UploadError:
            data = None
        # Under the author's name for it, so that no student chooses a path or a kind of file.
        copy = f"{_FOLDER}/{posixpath.basename(name)}"
        if data is not None and len(data) <= _MOST_BYTES:
            found.copies[copy] = data
        found.attachments.append(Attachment(name, path, copy if copy in found.copies else ""))
    return found


def _pick(upload: Upload, name: str, names: Iterable[str]) -> str:
    """The one with that name, or else with a name that holds it, or else the only such file."""
    stem, suffix = posixpath.splitext(name.casefold())
    others = {each.casefold() for each in names} - {name.casefold()}
    bases = {path: posixpath.basename(path).casefold() for path in sorted(upload.files, key=_depth)}
    alike = [path for path, base in bases.items() if base.endswith(suffix) and base not in others]
    exact = [path for path in alike if bases[path] == stem + suffix]
    close = exact or [path for path in alike if stem in bases[path]]
    # A lone text file is more likely to be the program's data.
    is_lone = len(alike) == 1 and suffix in DOCUMENTS
    return close[0] if close else alike[0] if is_lone else ""


def _depth(path: str) -> tuple[int, str]:
    return path.count("/"), path
