"""An assignment's YAML to an `Assignment`, or to every error in it at once."""

import os
import shlex
from pathlib import Path

from grader.assignment.case_reader import CaseReader
from grader.assignment.catalog import MAIN_FILE
from grader.assignment.check_reader import CheckReader
from grader.assignment.data_files import read_files
from grader.assignment.document import Desk, Spot
from grader.assignment.edits import apply_edits
from grader.languages import parts
from grader.model.assignment import Assignment, Language, Mistake, Source, Wanted
from grader.model.text import decode

_DEADLINE_SECONDS = 240


def load(path: Path, unsaved: bytes | None = None) -> Assignment:
    """`unsaved` is read in place of the file, to try an edit before it is written."""
    desk = Desk({} if unsaved is None else {path: unsaved})
    root = desk.open(path, None)
    name = path.parent.name if path.name == MAIN_FILE else path.stem
    language = _language(root.at("language"))
    if root.has("python") and language.name != "python":
        root.at("python").complain("python names the version for language: python.")
    language = language._replace(version=root.get("python", ""))
    wanted = _wanted(root)
    reference = read_program(root.at("reference"), wanted) if root.has("reference") else None
    files = read_files(root.at("files"), {})
    cases = CaseReader(root, CheckReader(language.name, reference), files)
    assignment = Assignment(
        name,
        root.get("title", name),
        language,
        wanted,
        files,
        cases.cases,
        _mistakes(root.at("mistakes"), reference, cases),
        reference,
        root.get("total", None),
        root.get("deadline_seconds", _DEADLINE_SECONDS),
        desk.origins,
        {key: str(root.at(key).path) for key in ("samples", "equivalents") if root.at(key).sound},
    )
    if not desk.problems and assignment.total not in (None, assignment.max_score):
        total = assignment.max_score
        root.at("total").complain(f"The points add up to {total:g}, not {assignment.total:g}.")
    desk.raise_problems()
    return assignment


def load_wanted(path: Path) -> Wanted:
    """Without generating any case's inputs, which can take seconds."""
    desk = Desk({})
    root = desk.open(path, None)
    desk.raise_problems()
    return _wanted(root)


def _wanted(root: Spot) -> Wanted:
    spot, language = root.at("submission"), _language(root.at("language"))
    # Which files of another language belong together is not known, so there they must be listed.
    helpers = spot.get("helpers", () if language.run else None)
    return Wanted(spot.get("file", "*"), helpers, spot.get("reminders", {}), language.name)


def read_program(spot: Spot, wanted: Wanted) -> Source:
    """The file that `spot` names, under the name that a student's would have."""
    text = spot.read_text() if spot.sound else ""
    if not spot.sound:
        return Source("", {"": ""})
    folder = spot.path.parent
    main = spot.path.name if "*" in wanted.file else wanted.file

    def read(path: str) -> str:
        return text if path == main else decode(spot.desk.read(folder / path))

    paths = [path for path in parts.paths_below(folder, text) if folder / path != spot.path]
    for inner in {os.path.dirname(path) for path in (main, *paths)}:
        for pattern in parts.patterns(wanted):
            spot.desk.watch(folder / inner / pattern)
    return parts.authors_program(main, wanted, paths, read)


def _language(spot: Spot) -> Language:
    if not spot.sound:
        return Language("python")
    if isinstance(spot.value, str):
        return Language(spot.value)
    return Language("commands", _command(spot.at("build")), _command(spot.at("run")))


def _command(spot: Spot) -> list[str]:
    if not isinstance(spot.value, str):
        return list(spot.value or ())
    try:
        words = shlex.split(spot.value)
    except ValueError:
        words = []
    if not words or {"&&", "||", "|", "<", ">", ";"} & set(words):
        spot.complain('Give one command with its quotes closed. For more, use: sh -c "a && b"')
    return words


def _mistakes(spot: Spot, reference: Source | None, cases: CaseReader) -> list[Mistake]:
    if not spot.sound:
        return []
    if reference is None:
        spot.complain("Mistakes are edits of the reference, so name a reference.")
        return []
    mistakes: list[Mistake] = []
    for entry in spot.desk.open(spot.path, "mistakes_file", asker=spot).at("mistakes").items():
        if entry.sound and reference.main:
            name = entry.value["name"]
            if any(name == other.name for other in mistakes):
                entry.complain(f'The name "{name}" is taken. Give each mistake its own.')
            source = apply_edits(reference, entry.at("edits"))
            shown_by = cases.resolve(entry.at("shown_by"))
            mistakes.append(Mistake(name, entry.value["hint"].strip(), shown_by, source))
    return mistakes
