"""What the whole class is graded against, worked out once."""

import contextlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.assignment import catalog
from grader.classroom.download import Download, Gathered
from grader.classroom.entries import Entry
from grader.grading import detect
from grader.languages.table import program_class
from grader.model.assignment import Assignment, Wanted
from grader.model.errors import GraderError
from grader.model.finding import Finding, Reason
from grader.model.text import printable
from grader.storage import cache
from grader.submission.choose import choose

_MOST_ASKED = 200


class Course(NamedTuple):
    download: Path
    assignments: Sequence[Assignment]
    # Changes with the grader, the assignments and their tools.
    version: str
    secrets: Sequence[str]
    # When the files chose the assignment: what the others ask for, by their names.
    others: Mapping[str, Wanted]


def candidates(named: str | None) -> dict[Path, Wanted]:
    paths = [catalog.locate(named)] if named else catalog.built_in().values()
    return {path: catalog.wanted(path) for path in paths}


def prepare(
    download: Download,
    entries: Sequence[Entry],
    among: Mapping[Path, Wanted],
    out: Path,
    with_answers: Callable[[Path], Assignment],
) -> Course:
    paths = list(among) if len(among) == 1 else _majority(download, entries, among)
    _require_single_students(download, entries, among[paths[0]])
    assignments = list(map(with_answers, paths))
    parts = [cache.engine_digest()]
    for path, each in zip(paths, assignments, strict=True):
        tools = program_class(each.language).tool_versions(each.language)
        parts += [each.name, tools, cache.path_digest(str(path)), *each.origins.values()]
    secrets = [str(download.path), str(out), *(str(path.parent) for path in paths)]
    others = {path.parent.name: wanted for path, wanted in among.items() if path not in paths}
    return Course(download.path, assignments, cache.digest(*parts), secrets, others)


def _require_single_students(download: Download, entries: Sequence[Entry], wanted: Wanted) -> None:
    """A folder of sections, or one that holds only the download, would give a few rows of 0."""

    def holds_many(entry: Entry) -> bool:
        with contextlib.suppress(GraderError), Gathered(download, entry.parts) as upload:
            source = choose(upload, wanted).source
            return isinstance(source, Finding) and source.reason is Reason.AMBIGUOUS_UPLOAD
        return False

    if all(map(holds_many, entries)):
        example = download.path / min(entries[0].parts.values())
        raise GraderError(
            f"Every upload in {download.path} holds several programs. If {printable(str(example))} "
            "is a class or a section, and not one student's work, give that as SOURCE."
        )


def _majority(
    download: Download, entries: Sequence[Entry], among: Mapping[Path, Wanted]
) -> list[Path]:
    """The assignments that most uploads hold work for, of those that hold work for any."""
    votes: Counter[Path] = Counter()
    voters = 0
    for entry in entries[:: len(entries) // _MOST_ASKED + 1]:
        # An upload that cannot be read has no vote. It gets its reason when it is graded.
        with contextlib.suppress(Exception), Gathered(download, entry.parts) as upload:
            votes.update(detect.assignments_for(upload))
            voters += 1
    if chosen := [path for path in among if 2 * votes[path] > voters]:
        return chosen
    found = ", ".join(f"{votes[path]} for {path.parent.name}" for path in among if votes[path])
    names = ", ".join(f"{wanted.file} ({path.parent.name})" for path, wanted in among.items())
    raise GraderError(
        f"Cannot tell which assignment {download.path} is for. "
        + (f"Its submissions are mixed: {found}." if found else f"We looked for {names}.")
        + " Name the assignment with -a."
    )
