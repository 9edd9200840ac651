"""Which files make one C++ program, and which of those are compiled, judged from their text."""

import posixpath
import re
from collections.abc import Collection, Sequence

from grader.languages.descriptor import Read
from grader.model.source import Source

UNITS = (".cpp", ".cc", ".cxx", ".c++")
_COMMENT_OR_TEXT = re.compile(
    r"""//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"""
)
_INCLUDED = re.compile(
    r'^[ \t]*#[ \t]*(?:include|define[ \t]+\w+)[ \t]*[<"]([^>"\n]+)', re.MULTILINE
)


_DEFINITION = re.compile(r"\b(\w{1,200})\s*\([^(){};]*\)[^(){};]{0,80}\{")


def parts(main: str, paths: Collection[str], read: Read) -> list[str]:
    others = [path for path in sorted(paths) if path != main and path.lower().endswith(UNITS)]
    return _with_includes([main, *(p for p in others if not has_main(read(p)))], paths, read)


def has_main(text: str) -> bool:
    return defines(text, "main")


def defines(text: str, function: str) -> bool:
    return function in function_names(text)


def function_names(text: str) -> set[str]:
    code = _COMMENT_OR_TEXT.sub(" ", text)
    return set(_DEFINITION.findall(code)) - {"catch", "for", "if", "switch", "while"}


def own_path(source: Source, written: str) -> str | None:
    """The student's file that the compiler or the program calls `written`."""
    path = posixpath.normpath(written.replace("\\\\", "/").replace("\\", "/"))
    endings = (each for each in source.files if f"/{each}".endswith(f"/{path}"))
    return path if path in source.files else next(endings, None)


def unit_choices(source: Source) -> list[list[str]]:
    """What to compile: every file, and if that fails, fewer, since one may be a stray draft."""
    included = {name for text in source.files.values() for name in _included(text)}
    others = [
        path
        for path in source.files
        if path != source.main and path.lower().endswith(UNITS) and _name(path) not in included
    ]
    headers = {name.rpartition(".")[0] for name in included}
    paired = [path for path in others if _name(path).rpartition(".")[0] in headers]
    choices = dict.fromkeys((source.main, *rest) for rest in (others, paired, []))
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
