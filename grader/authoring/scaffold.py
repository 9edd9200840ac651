"""Make a working assignment folder out of a solution file."""

import os
import shutil
import string
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.assignment import file_names, loader
from grader.authoring import starters, yaml_text
from grader.languages import parts
from grader.languages.table import LANGUAGES
from grader.model.assignment import Wanted
from grader.model.checks import Call
from grader.model.errors import AuthorError, GraderError
from grader.model.source import Source
from grader.model.text import decode, listed
from grader.storage.atomic import write_atomically

_TEMPLATES = Path(__file__).with_name("templates")


def create(solution: Path, folder: Path, build: str | None, run: str | None) -> list[str]:
    """The names of its first cases. The folder appears whole or not at all."""
    if not solution.is_file():
        raise GraderError(f"There is no file named {solution}. Give your solution's source file.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise GraderError(f"{folder} is already there. Name a new or empty folder with --out.")
    language = _language(solution, build, run)
    wanted = Wanted(solution.name, () if run else None, {}, "commands" if run else language)
    source = _read(solution, wanted)
    fields = {
        "title": yaml_text.quote(solution.stem),
        "language": language,
        "file": yaml_text.quote(source.main),
        "reference": yaml_text.quote(f"reference/{source.main}"),
    }
    folder = Path(os.path.abspath(folder))
    draft = folder.with_name(f".{os.urandom(6).hex()}.part")
    try:
        names = _fill(draft, source, fields)
        if folder.is_dir():
            # It may be where the author's shell stands, so it must stay the same folder.
            for entry in draft.iterdir():
                shutil.move(entry, folder)
        else:
            draft.rename(folder)
    except AuthorError as error:
        raise GraderError("\n".join(problem.message for problem in error.problems)) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return names


def _language(solution: Path, build: str | None, run: str | None) -> str:
    if run:
        commands = (("build", build), ("run", run))
        pairs = ", ".join(f"{key}: {yaml_text.quote(line)}" for key, line in commands if line)
        return f"{{{pairs}}}"
    if build:
        raise GraderError("--build needs --run too, with the command that starts the program.")
    for name, language in LANGUAGES.items():
        if solution.suffix.lower() in language.suffixes:
            return name
    known = listed([each.title for each in LANGUAGES.values() if each.suffixes])
    raise GraderError(
        f"{solution.name} is none of {known}. Say how to run it, such as: "
        '--build "rustc {file} -o program" --run ./program, or --run "perl {file}".'
    )


def _read(solution: Path, wanted: Wanted) -> Source:
    def read(path: str) -> str:
        return decode((solution.parent / path).read_bytes())

    if not (text := read(solution.name)).strip():
        raise GraderError(f"{solution} is empty. Write the solution first.")
    paths = parts.paths_below(solution.parent, text)
    return parts.authors_program(solution.name, wanted, paths, read, has_cases=False)


def _fill(folder: Path, source: Source, fields: Mapping[str, str]) -> list[str]:
    (folder / "reference").mkdir(parents=True)
    for name, text in source.files.items():
        write_atomically(folder / "reference" / name, text.encode())
    # A copy, so that editors find it wherever the folder goes.
    shutil.copyfile(file_names.SCHEMA, folder / file_names.SCHEMA.name)
    for template in _TEMPLATES.glob("*.yaml"):
        shutil.copyfile(template, folder / template.name)
    main = folder / file_names.MAIN_FILE
    outline = string.Template(main.read_text(encoding="utf-8"))

    def write(checks: Mapping[str, Sequence[str]]) -> None:
        cases = [yaml_text.case_lines(name, 1, check) for name, check in checks.items()]
        lines = "".join(f"  {line}\n" for case in cases for line in case)
        # An empty Python file builds, so building earns a point only if nothing else can.
        text = outline.safe_substitute(fields, cases=lines, build_points=0 if cases else 1)
        main.write_bytes(text.encode())

    def read(lines: list[str]) -> Call | None:
        write({"trial": lines})
        try:
            check = loader.load(main).cases[-1].trials[0].check
        except AuthorError:
            return None
        return check if isinstance(check, Call) else None

    write({})
    checks = starters.find(loader.load(main), source, read)
    write(checks)
    return list(checks)
