"""An assignment's YAML to an `Assignment`, or to every error in it at once."""

import os
import shlex
from pathlib import Path

from grader.assignment.case_reader import CaseReader
from grader.assignment.data_files import read_files
from grader.assignment.document import AuthorFiles, YamlNode
from grader.assignment.edits import apply_edits
from grader.assignment.file_names import MAIN_FILE
from grader.assignment.setting import Setting
from grader.languages import parts
from grader.languages.table import LANGUAGES
from grader.model.assignment import Assignment, Language, Mistake, Wanted
from grader.model.checks import Call, Rule
from grader.model.source import Source
from grader.model.text import decode, did_you_mean

_DEADLINE_SECONDS = 240


def load(path: Path, unsaved: bytes | None = None) -> Assignment:
    """`unsaved` is read in place of the file, to try an edit before it is written."""
    author_files = AuthorFiles({} if unsaved is None else {path: unsaved})
    root = author_files.open(path, None)
    name = path.parent.name if path.name == MAIN_FILE else path.stem
    language = _language(root.at("language"))
    language = language._replace(version=root.get("python", ""))
    wanted = _wanted(root)
    reference = read_program(root.at("reference"), wanted) if root.has("reference") else None
    files = read_files(root.at("files"), {})
    setting = Setting(LANGUAGES[language.name], reference)
    if root.has("python"):
        setting.need_key(root.at("python"), "python")
    cases = CaseReader(root, setting, files)
    checks = [
        getattr(t.check, "call", None) or t.check for case in cases.cases for t in case.trials
    ]
    if all(isinstance(c, Call | Rule) for c in checks) and any(isinstance(c, Call) for c in checks):
        language = language._replace(functions_only=True)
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
        author_files.origins,
        {key: str(root.at(key).path) for key in ("samples", "equivalents") if root.at(key).sound},
    )
    assignment = assignment._replace(warnings=sorted(set(author_files.warnings)))
    if not author_files.problems and assignment.total not in (None, assignment.max_score):
        total = assignment.max_score
        root.at("total").complain(f"The points add up to {total:g}, not {assignment.total:g}.")
    author_files.raise_problems()
    return assignment


def load_wanted(path: Path) -> Wanted:
    """Without generating any case's inputs, which can take seconds."""
    author_files = AuthorFiles({})
    wanted = _wanted(author_files.open(path, None))
    author_files.raise_problems()
    return wanted


def _wanted(root: YamlNode) -> Wanted:
    node, language = root.at("submission"), _language(root.at("language"))
    # Which files of another language belong together is not known, so there they must be listed.
    helpers = node.get("helpers", () if language.run else None)
    return Wanted(node.get("file", "*"), helpers, node.get("reminders", {}), language.name)


def read_program(node: YamlNode, wanted: Wanted) -> Source:
    """The file that `node` names, under the name that a student's would have."""
    text = node.read_text() if node.sound else ""
    if not node.sound:
        return Source("", {"": ""})
    folder = node.path.parent
    main = node.path.name if "*" in wanted.file else wanted.file

    def read(path: str) -> str:
        return text if path == main else decode(node.author_files.read(folder / path))

    paths = [path for path in parts.paths_below(folder, text) if folder / path != node.path]
    for inner in {os.path.dirname(path) for path in (main, *paths)}:
        for pattern in parts.patterns(wanted):
            node.author_files.watch(folder / inner / pattern)
    return parts.authors_program(main, wanted, paths, read)


def _language(node: YamlNode) -> Language:
    names = [name for name, each in LANGUAGES.items() if each.suffixes]
    if node.sound and isinstance(node.value, str) and node.value not in names:
        guess = did_you_mean(node.value[:60], names)
        fix = f"Did you mean {guess}?" if guess else f"Use one of: {', '.join(names)}."
        node.complain(f'language cannot be "{node.value[:60]}". {fix}')
    if not node.sound:
        # Any language will do, to find the file's other errors.
        return Language(names[0])
    if isinstance(node.value, str):
        return Language(node.value)
    return Language("commands", _command(node.at("build")), _command(node.at("run")))


def _command(node: YamlNode) -> list[str]:
    if not isinstance(node.value, str):
        return list(node.value or ())
    try:
        words = shlex.split(node.value)
    except ValueError:
        words = []
    if not words or {"&&", "||", "|", "<", ">", ";"} & set(words):
        node.complain('Give one command with its quotes closed. For more, use: sh -c "a && b"')
    return words


def _mistakes(node: YamlNode, reference: Source | None, cases: CaseReader) -> list[Mistake]:
    if not node.sound:
        return []
    if reference is None:
        node.complain("Mistakes are edits of the reference, so name a reference.")
        return []
    mistakes: list[Mistake] = []
    for entry in (
        node.author_files.open(node.path, "mistakes_file", asker=node).at("mistakes").items()
    ):
        if entry.sound and reference.main:
            name = entry.value["name"]
            if any(name == other.name for other in mistakes):
                entry.complain(f'The name "{name}" is taken. Give each mistake its own.')
            source = apply_edits(reference, entry.at("edits"))
            shown_by = cases.resolve(entry.at("shown_by"))
            mistakes.append(Mistake(name, entry.value["hint"].strip(), shown_by, source))
    return mistakes
