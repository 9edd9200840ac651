"""An assignment's YAML to an `Assignment`, or to every error in it at once."""

import os
import re
import shlex
from pathlib import Path

from grader.assignment.case_reader import CaseReader
from grader.assignment.catalog import MAIN_FILE
from grader.assignment.check_reader import CheckReader
from grader.assignment.data_files import read_files
from grader.assignment.document import Desk, Spot
from grader.assignment.edits import apply_edits
from grader.model.assignment import Assignment, Language, Mistake, Signal, Source, Wanted
from grader.model.helpers import with_helpers
from grader.model.text import decode

_DEADLINE_SECONDS = 240


def load(path: Path, unsaved: bytes | None = None) -> Assignment:
    """`unsaved` is read in place of the file, to try an edit before it is written."""
    desk = Desk({} if unsaved is None else {path: unsaved})
    root = desk.open(path, None)
    name = path.parent.name if path.name == MAIN_FILE else path.stem
    language = _language(root.at("language"))
    wanted = _wanted(root.at("submission"))
    reference = read_program(root.at("reference"), wanted) if root.has("reference") else None
    files = read_files(root.at("files"), {})
    cases = CaseReader(root, CheckReader(language.name, reference), files)
    assignment = Assignment(
        name,
        root.get("title", name),
        language,
        wanted,
        files,
        _signals(root.at("signals")),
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
    return _wanted(root.at("submission"))


def _wanted(spot: Spot) -> Wanted:
    return Wanted(spot.get("file", "*"), spot.get("helpers", ()), spot.get("reminders", {}))


def read_program(spot: Spot, wanted: Wanted) -> Source:
    """The file that `spot` names, under the name that a student's would have."""
    text = spot.read_text() if spot.sound else ""
    if not spot.sound:
        return Source("", {"": ""})
    folder = spot.path.parent
    main = spot.path.name if "*" in wanted.file else wanted.file
    for pattern in wanted.helpers:
        spot.desk.watch(folder / pattern)
    siblings = [name for name in os.listdir(folder) if (folder / name).is_file()]
    source = Source(main, {main: text})
    return with_helpers(source, wanted, siblings, lambda n: decode(spot.desk.read(folder / n)))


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


def _signals(spot: Spot) -> list[Signal]:
    signals = []
    for name in spot.value if spot.sound else ():
        for pattern in (spot.at(name).at("regex"), spot.at(name).at("loosely")):
            try:
                if pattern.value and re.compile(pattern.value).search(""):
                    pattern.complain("This regex matches an empty line, so it marks nothing.")
            except (re.error, RecursionError, OverflowError) as error:
                pattern.complain(
                    f"Not a valid regex: {error}. Put \\ before a literal ? * + ( or [."
                )
        signals.append(Signal(name, **spot.value[name]))
    return signals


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
