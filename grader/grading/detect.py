"""Tell from its files which of the built-in assignments an upload is for."""

from collections.abc import Mapping
from pathlib import Path

from grader.assignment import catalog
from grader.model.assignment import Wanted
from grader.model.errors import GraderError
from grader.model.text import printable
from grader.submission.choose import likeness, lookalikes
from grader.submission.upload import Upload


def assignments_for(upload: Upload) -> list[Path]:
    known = list(catalog.built_in().values())
    if len(known) == 1:
        return known
    wanted = {path: catalog.wanted(path) for path in known}
    scores = {path: likeness(upload, files) for path, files in wanted.items()}
    if best := max(scores.values(), default=0):
        found = [path for path in known if scores[path] == best]
        if best == 1:
            _require_own_files(upload, {path: wanted[path] for path in found})
        return found
    looked_for = ", ".join(f"{files.file} ({path.parent.name})" for path, files in wanted.items())
    sentences = [
        f"Cannot tell which assignment {upload.path} is for.",
        *upload.faults[:3],
        f"We looked for {looked_for}. Rename the file, or name the assignment with -a.",
    ]
    raise GraderError(printable(" ".join(sentences)))


def _require_own_files(upload: Upload, among: Mapping[Path, Wanted]) -> None:
    """One file is never work for two assignments."""
    claimed: dict[str, Path] = {}
    for path, wanted in among.items():
        for name in lookalikes(upload, wanted):
            if (first := claimed.setdefault(name, path)) != path:
                raise GraderError(
                    f"{printable(name)} could be for {first.parent.name} or {path.parent.name}. "
                    "Name the assignment with -a."
                )
