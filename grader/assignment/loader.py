"""An assignment's YAML to an `Assignment`, or to every error in it at once."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from grader.assignment.build_reader import read_build
from grader.assignment.case_reader import CaseReader
from grader.assignment.data_files import read_files
from grader.assignment.document import AuthorFiles, YamlNode
from grader.assignment.edits import apply_edits
from grader.assignment.file_names import MAIN_FILE
from grader.assignment.setting import Setting
from grader.languages import parts
from grader.languages.table import LANGUAGES
from grader.model.assignment import Assignment, Case, Language, Mistake, Wanted, add_points
from grader.model.checks import Call, Faulty, Rule, StudentTests, Suite, call_of
from grader.model.source import Source
from grader.model.text import decode, suggestion

_DEADLINE_SECONDS = 240


def load(path: Path, unsaved: bytes | None = None) -> Assignment:
    """`unsaved` is read in place of the file, to try an edit before it is written."""
    author_files = AuthorFiles({} if unsaved is None else {path: unsaved})
    root = author_files.open(path, None)
    name = path.parent.name if path.name == MAIN_FILE else path.stem
    language = _language(root.at("language"))
    language = language._replace(version=root.get("python", ""), packages=root.get("packages", ()))
    wanted = _wanted(root)
    language = read_build(root, language, wanted)
    reference = read_program(root.at("reference"), wanted) if root.has("reference") else None
    files = read_files(root.at("files"), {})
    known = _mistakes(root.at("mistakes"), reference)
    setting = Setting(
        language, wanted, reference, [Faulty(m.name, m.source) for m, _ in known if m.source]
    )
    for key in filter(root.has, ("python", "packages")):
        setting.need_key(root.at(key), key)
    cases = CaseReader(root, setting, files)
    reference = reference and _with_own_tests(reference, root.at("reference"), cases.cases)
    checks = [call_of(t.check) or t.check for case in cases.cases for t in case.trials]
    called = [check for check in checks if not isinstance(check, Rule)]
    if called and all(isinstance(check, Call | Suite) for check in called):
        language = language._replace(functions_only=True)
    assignment = Assignment(
        name,
        root.get("title", name),
        language,
        wanted,
        files,
        cases.cases,
        [mistake._replace(shown_by=cases.resolve(shown_by)) for mistake, shown_by in known],
        reference,
        root.get("total", None),
        root.get("deadline_seconds", _DEADLINE_SECONDS),
        author_files.origins,
        {key: str(root.at(key).path) for key in ("samples", "equivalents") if root.at(key).sound},
        warnings=sorted(set(author_files.warnings)),
        code=author_files.code,
        suites=author_files.suites,
        shared=_shared(root.at("share")),
        diagnosis=root.get("diagnosis", "line"),
        manual=cases.manual,
    )
    total = add_points([assignment.max_score, *(case.points for case in cases.manual)])
    if not author_files.problems and assignment.total not in (None, total):
        root.at("total").complain(f"The points add up to {total:g}, not {assignment.total:g}.")
    author_files.raise_problems()
    return assignment


def load_wanted(path: Path) -> Wanted:
    """Without generating any case's inputs, which can take seconds."""
    author_files = AuthorFiles()
    wanted = _wanted(author_files.open(path, None))
    author_files.raise_problems()
    return wanted


def _wanted(root: YamlNode) -> Wanted:
    node, language = root.at("submission"), _language(root.at("language"))
    # Which files of another language belong together is not known, so there they must be listed.
    file = node.get("file", "*")
    takes_all = any("{files}" in word for word in (*language.build, *language.run))
    alike = [f"*{os.path.splitext(file)[1]}"] if takes_all else []
    helpers = node.get("helpers", alike if language.run else None)
    return Wanted(file, helpers, node.get("reminders", {}), language.name)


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
        fix = suggestion(node.value, names, f"Use one of: {', '.join(names)}.")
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


def _with_own_tests(reference: Source, node: YamlNode, cases: Sequence[Case]) -> Source:
    """The author's tests lie beside the reference, as a student's do beside their program."""
    names = {t.check.file for c in cases for t in c.trials if isinstance(t.check, StudentTests)}
    folder = os.path.dirname(node.value) if node.sound else ""
    beside = {
        name: node._replace(value=os.path.join(folder, name)) for name in names - {*reference.files}
    }
    for file in beside.values():
        node.author_files.watch(file.path)
    spare = {name: file.read_text() for name, file in beside.items() if file.path.is_file()}
    return reference._replace(spare=spare)


def _shared(node: YamlNode) -> list[str]:
    suites = node.author_files.suites.values()
    known = {*node.author_files.code, *(name for files in suites for name in files)}
    names = {os.path.basename(each.value): each for each in (node.items() if node.sound else ())}
    for name, each in names.items():
        if name not in known and not node.author_files.problems:
            each.complain(f"No script, checker or suite uses {name}.")
    return list(names)


def _mistakes(node: YamlNode, reference: Source | None) -> list[tuple[Mistake, YamlNode]]:
    """Each with its `shown_by`, whose names mean nothing until the cases are read."""
    if not node.sound:
        return []
    if reference is None:
        node.complain("Mistakes are edits of the reference, so name a reference.")
        return []
    mistakes: list[tuple[Mistake, YamlNode]] = []
    root = node.author_files.open(node.path, "mistakes_file", asker=node)
    for entry in root.at("mistakes").items():
        if entry.sound and reference.main:
            name = entry.value["name"]
            if any(name == other.name for other, _ in mistakes):
                entry.complain(f'The name "{name}" is taken. Give each mistake its own.')
            source = apply_edits(reference, entry.at("edits"))
            mistake = Mistake(name, entry.value["hint"].strip(), (), source)
            mistakes.append((mistake, entry.at("shown_by")))
    return mistakes
