"""Tell from its files which of the built-in assignments an upload is for."""

from pathlib import Path

from grader.assignment import catalog
from grader.model.errors import GraderError
from grader.model.text import printable
from grader.submission.choose import likeness
from grader.submission.upload import Upload


def assignments_for(upload: Upload) -> list[Path]:
    known = list(catalog.built_in().values())
    if len(known) == 1:
        return known
    wanted = {path: catalog.wanted(path) for path in known}
    scores = {path: likeness(upload, files) for path, files in wanted.items()}
    if best := max(scores.values(), default=0):
        return [path for path in known if scores[path] == best]
    looked_for = ", ".join(f"{files.file} ({path.parent.name})" for path, files in wanted.items())
    sentences = [
        f"Cannot tell which assignment {upload.path} is for.",
        *upload.faults[:3],
        f"We looked for {looked_for}. Rename the file, or name the assignment with -a.",
    ]
    raise GraderError(printable(" ".join(sentences)))
