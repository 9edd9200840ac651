"""What both zips hold: the engine, one frozen assignment, and the notices for its data."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from grader.assignment import catalog
from grader.assignment.file_names import FROZEN_FILE
from grader.model.assignment import Assignment
from grader.packaging import needs
from grader.storage.cache import ENGINE

_TEMPLATES = Path(__file__).with_name("templates")
# `builtin` is where a wheel keeps the built-in assignments, with their solutions.
_NEVER_SHIPPED = {"authoring", "builtin", "classroom", "pytest_plugin", "similarity"}
# Anything else is somebody's stray file, such as a backup or a cache.
_ENGINE_SUFFIXES = {".py", ".h", ".hpp", ".java", ".html", ".css", ".js"}
_NOTICE = re.compile(r"(.*[-_])?(NOTICE|LICEN[CS]E|COPYING)(\.txt|\.md)?")


def engine(without: Collection[str] = ()) -> dict[str, bytes]:
    """`without` names more files and folders of the engine to leave out."""
    return {
        f"grader/{path.relative_to(ENGINE).as_posix()}": path.read_bytes()
        for path in _engine_files(ENGINE, {*_NEVER_SHIPPED, *without})
    }


def frozen(assignment: Assignment) -> dict[str, bytes]:
    portable = assignment._replace(language=needs.by_name(assignment.language))
    return {f"cases/{assignment.name}/{FROZEN_FILE}": catalog.freeze(portable)}


def notices(assignment: Assignment) -> dict[str, bytes]:
    """Licence files that lie beside the assignment's own, such as that of a word list."""
    folders = {Path(path).parent for path in assignment.origins if os.path.isfile(path)}
    texts: dict[str, dict[bytes, None]] = {}
    for path in sorted(path for folder in folders for path in folder.iterdir()):
        if _NOTICE.fullmatch(path.name) and path.is_file() and str(path) not in assignment.origins:
            texts.setdefault(f"licences/{path.name}", {})[path.read_bytes()] = None
    return {name: b"\n".join(found) for name, found in texts.items()}


def template(name: str, values: Mapping[str, str] | None = None) -> bytes:
    """Each @KEY@ is replaced. Line ends are LF, however the template was checked out."""
    text = (_TEMPLATES / name).read_text(encoding="utf-8")
    return re.sub(r"@([A-Z_]+)@", lambda key: (values or {})[key[1]], text).encode()


def _engine_files(folder: Path, without: Collection[str]) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.relative_to(ENGINE).as_posix() in without or path.name.startswith((".", "__pyc")):
            continue
        if path.is_dir():
            yield from _engine_files(path, without)
        elif path.suffix in _ENGINE_SUFFIXES:
            yield path
