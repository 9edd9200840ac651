"""Which files of a folder are a program's source, by its language and its assignment."""

import fnmatch
import functools
import itertools
import posixpath
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from grader.languages.descriptor import Read
from grader.languages.table import LANGUAGES
from grader.model.assignment import Wanted
from grader.model.source import Source

_MOST_PATHS = 10_000


def is_source(path: str, wanted: Wanted) -> bool:
    suffixes = LANGUAGES[wanted.language].suffixes or [posixpath.splitext(wanted.file)[1].lower()]
    return path.lower().endswith(tuple(filter(None, suffixes))) or _is_named(path, wanted)


def is_allowed(path: str, wanted: Wanted) -> bool:
    return is_source(path, wanted) if wanted.helpers is None else _is_named(path, wanted)


def patterns(wanted: Wanted) -> list[str]:
    if wanted.helpers is None:
        return [f"*{suffix}" for suffix in LANGUAGES[wanted.language].suffixes]
    return [*wanted.helpers, *([wanted.file] if "*" in wanted.file else [])]


def paths_below(folder: Path, text: str) -> list[str]:
    """The files in an author's folder, and in those of its folders that `text` names."""
    if not folder.is_dir():
        return []
    words = set(re.findall(r"[\w-]+", text))
    inner = (each.rglob("*") for each in folder.iterdir() if each.name in words and each.is_dir())
    found = itertools.islice(itertools.chain(folder.iterdir(), *inner), _MOST_PATHS)
    return [path.relative_to(folder).as_posix() for path in found if path.is_file()]


def authors_program(
    main: str, wanted: Wanted, paths: Iterable[str], read: Read, has_cases: bool = True
) -> Source:
    """An author's folder holds other programs too, so only files that this one names count."""
    read = functools.cache(read)
    unnamed = {path for path in paths if path != main and is_allowed(path, wanted)}
    named = [main]
    if has_cases and not LANGUAGES[wanted.language].names_its_parts:
        named += sorted(path for path in unnamed if "/" not in path)
        unnamed -= set(named)
    for path in named:
        text = read(path) + path
        fresh = sorted(each for each in unnamed if _stem(each) in text)
        named += fresh
        unnamed -= set(fresh)
    return program(main, wanted, named, read)


def program(main: str, wanted: Wanted, paths: Collection[str], read: Read) -> Source:
    parts = LANGUAGES[wanted.language].parts(main, paths, read)
    return Source(main, {path: read(path) for path in parts})


def _is_named(path: str, wanted: Wanted) -> bool:
    names = (path, posixpath.basename(path))
    return any(fnmatch.fnmatchcase(name, each) for name in names for each in patterns(wanted))


def _stem(path: str) -> str:
    return posixpath.basename(posixpath.splitext(path)[0].removesuffix("/__init__"))
