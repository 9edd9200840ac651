"""Which files make one program, and which of those are compiled, judged from their text."""

import re
from collections.abc import Collection, Sequence

from grader.languages import braces
from grader.languages.descriptor import Read
from grader.model.source import Source

COMPILED = (".exe", ".gch", ".o", ".obj", ".pch", ".pdb")
_INCLUDED = re.compile(
    r'^[ \t]*#[ \t]*(?:include|define[ \t]+\w+)[ \t]*[<"]([^>"\n]+)', re.MULTILINE
)


_DEFINITION = re.compile(r"\b(\w{1,200})\s*\([^(){};]*\)[^(){};]{0,80}\{")


def parts(units: Sequence[str], main: str, paths: Collection[str], read: Read) -> list[str]:
    others = [p for p in sorted(paths) if p != main and p.lower().endswith(tuple(units))]
    # An upload's "part-1.c" is also here as "part.c", and the two would define everything twice.
    distinct = {read(path): path for path in others if not has_main(read(path))}
    return _with_includes([main, *sorted(distinct.values())], paths, read)


def has_main(text: str) -> bool:
    return defines(text, "main")


def defines(text: str, function: str) -> bool:
    return function in function_names(text)


def function_names(text: str) -> set[str]:
    code = " ".join(braces.code_of(text).split())
    return set(_DEFINITION.findall(code)) - {"catch", "for", "if", "switch", "while"}


def unit_choices(source: Source, units: Sequence[str], given: Collection[str]) -> list[list[str]]:
    """What to compile: every file, and if that fails, fewer, since one may be a stray draft."""
    included = {name for text in source.files.values() for name in _included(text)}
    others = [
        path
        for path in source.files
        if path.lower().endswith(tuple(units)) and _name(path) not in included
    ]
    # The author's driver may include the student's file, so that it is not compiled alone.
    by_author = {name for path in given for name in _included(source.files[path])}
    needed = [source.main] if _name(source.main) not in by_author else []
    needed += [path for path in others if path in given]
    others = [path for path in others if path not in needed]
    headers = {name.rpartition(".")[0] for name in included}
    paired = [path for path in others if _name(path).rpartition(".")[0] in headers]
    choices = dict.fromkeys((*needed, *rest) for rest in (others, paired, []))
    return [list(choice) for choice in choices]


def search_options(source: Source) -> list[str]:
    """As a project file would give them. No header of the student's hides one of the library's."""
    inner = {path[:end] for path in source.files for end, c in enumerate(path) if c == "/"}
    folders = [f"./{folder}" for folder in sorted({"", *inner})]
    return [word for folder in folders for word in ("-iquote", folder, "-idirafter", folder)]


def _with_includes(units: Sequence[str], paths: Collection[str], read: Read) -> list[str]:
    by_name: dict[str, list[str]] = {}
    for path in sorted(set(paths) - set(units)):
        by_name.setdefault(_name(path), []).append(path)
    found = list(units)
    for path in found:
        found += [each for name in _included(read(path)) for each in by_name.pop(name, ())]
    return found


def _included(text: str) -> list[str]:
    return [_name(path) for path in _INCLUDED.findall(text)]


def _name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]
